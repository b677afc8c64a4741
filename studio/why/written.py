"""What a tree's files say that its outline leaves out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ...engine.reading import Document, Entries, Items, LoadError, Report, Source, read_document
from ...engine.reading.document import as_text, folded
from ...engine.reading.words import fold

Nodes = Sequence[Mapping[str, Any]]
_CUT = "…"


class Written:
    """`sources` are the files that a trace holds for one tree, by name."""

    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.sources = [Source(name, data) for name, data in sources.items()]

    def with_whole_labels(self, nodes: Nodes) -> Nodes:
        """An outline cuts a long label short, and with it the end of a `check`'s condition."""
        return [self._whole(node) if node["label"].endswith(_CUT) else node for node in nodes]

    def unused_subtrees(self, file: str, nodes: Nodes) -> list[dict[str, Any]]:
        """The `name`, `first` line and `last` line of each that the outline has no copy of."""
        used = {
            fold(node["label"].removeprefix("subtree: "))
            for node in nodes
            if node["type"] == "subtree"
            and any(nodes[child]["file"] == file for child in node["children"])
        }
        table = folded(self._documents[file]).get("subtrees") if file in self._documents else None
        return [
            {"name": str(name), "first": name.spot.line, "last": _last_line(name, definition)}
            for name, definition in (table.items() if isinstance(table, Entries) else ())
            if fold(name) not in used
        ]

    @cached_property
    def _documents(self) -> dict[str, Document]:
        documents = {}
        for source in self.sources:
            try:
                documents[source.name] = read_document(source, Report())
            except LoadError:
                continue  # The release that recorded it may have read files differently.
        return documents

    def _whole(self, node: Mapping[str, Any]) -> Mapping[str, Any]:
        start = node["label"].removesuffix(_CUT)
        labels = {
            (part.spot.source.name, part.spot.line): label
            for document in self._documents.values()
            for part in _parts(document)
            if (label := f"{node['type']}: {as_text(part)}").startswith(start)
        }
        # It is on the node's line or the nearest below, unless a subtree was given it.
        own = [spot for spot in labels if spot[0] == node["file"] and spot[1] >= node["line"]]
        if not own and len(set(labels.values())) != 1:
            return node
        label = labels[min(own or labels)]
        return {
            **node,
            "label": label,
            "name": label if node["name"] == node["label"] else node["name"],
        }


def _parts(document: Document) -> Iterator[Document]:
    yield document
    if isinstance(document, Entries | Items):
        for part in document.values() if isinstance(document, Entries) else document:
            yield from _parts(part)


def _last_line(name: Document, definition: Document) -> int:
    return max(part.spot.line for part in (name, *_parts(definition)))
