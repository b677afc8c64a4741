"""Reads a tree file's top-level keys, and merges in those of the files that it includes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..reading import (
    Document,
    Entries,
    LoadError,
    Report,
    Scalar,
    Source,
    did_you_mean,
    fold,
    read_document,
)
from ..reading.converting import report_repeat
from ..reading.declaration import describe
from ..reading.document import as_list, as_text, folded, is_blank
from ..reading.formats import check_format
from ..reading.mistakes import attempt
from ..reading.words import nearest
from .file_keys import file_keys
from .files import Library
from .vocabulary import Vocabulary

TREE_FORMAT = 1
MAX_FILES = 64
_LISTS = ("events", "background")
# A key that gives away another kind of file, and how that kind is used.
_OTHER_FILES = {
    "map": ("a level", "give it with --level, beside a tree"),
    "tests": ("a tree's tests", "run them with 'pardner test'"),
    "search": ("a search", "run it with 'pardner tune'"),
    "trees": ("a study", "run it with 'pardner study'"),
}
_OTHER_WORDS = {
    "blackboard": "variables",
    "import": "include",
    "name": "description",
    "root": "tree",
    "tick_every": "think_every",
    "tick_rate": "think_every",
    "title": "description",
    "vars": "variables",
}


@dataclass
class Parts:
    """A file and its includes as one. A later entry of the same name replaces an earlier one."""

    tree: Document | None = None
    game: Scalar | None = None
    description: str = ""
    think_every: Document | None = None
    asks_per_tick: Document | None = None
    lists: dict[str, list[Document]] = field(default_factory=dict)
    tables: dict[str, dict[Scalar, Document]] = field(default_factory=dict)
    attachments: dict[str, tuple[Scalar, Source]] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)


class Gatherer:
    def __init__(self, vocabulary: Vocabulary, library: Library, report: Report) -> None:
        self._vocabulary, self._library, self._report = vocabulary, library, report
        keys = file_keys(vocabulary)
        tables = [name for name, key in keys.items() if key.names]
        self._keys = {fold(key): key for key in keys}
        # Each file's own tree, or else that of its last include that has one.
        self._trees: dict[str, Document | None] = {}
        self._parts = Parts(lists={key: [] for key in _LISTS}, tables={key: {} for key in tables})

    def gather(self, source: Source) -> Parts:
        keys = self._merge(source, chain=())
        self._parts.tree = self._trees[source.name]
        self._parts.description = self._text(keys, "description") or ""
        return self._parts

    def _merge(self, source: Source, chain: Sequence[str]) -> dict[str, Document]:
        parts = self._parts
        parts.sources[source.name] = source
        keys = self._top_keys(source)
        if (number := self._text(keys, "format")) is not None:
            attempt(self._report, number.spot, check_format, number, TREE_FORMAT)
        tree = None
        for reference in _without_repeats(as_list(keys.get("include"))):
            included = self._include(reference, source, (*chain, source.name))
            tree = self._trees.get(included or "") or tree
        self._trees[source.name] = keys.get("tree", tree)
        parts.game = self._text(keys, "game") or parts.game
        parts.think_every = keys.get("think_every", parts.think_every)
        parts.asks_per_tick = keys.get("asks_per_tick", parts.asks_per_tick)
        for attachment in self._vocabulary.attachments:
            self._attach(attachment.key, keys, source)
        for key, merged in parts.lists.items():
            merged += as_list(keys.get(key))
        for key, table in parts.tables.items():
            written = keys.get(key)
            if isinstance(written, Entries):
                for name, entry in written.items():
                    table.pop(name, None)  # so that the name's spot is the winning one's
                    table[name] = entry
            elif written is not None and not is_blank(written):
                message = f"'{key}' must be a mapping of names, not {describe(written)}"
                hint = "write 'name: ...' lines below it, with no '- ' before them"
                self._report.error(written.spot, "wrong-type", message, hint)
                self._report.knows_all_names = False
        return keys

    def _top_keys(self, source: Source) -> dict[str, Document]:
        document = read_document(source, self._report)
        if not isinstance(document, Entries) or not document:
            is_empty = not document or is_blank(document)
            message = "this file is empty" if is_empty else "this file has no keys such as 'tree'"
            hint = "start with 'tree:', and indent the root node below it"
            raise self._report.refuse(document.spot, "no-tree", message, hint)
        self._refuse_other_files(document)
        keys: dict[str, Document] = {}
        first: dict[str, Scalar] = {}
        for key in sorted(document, key=lambda key: fold(key) not in self._keys):
            name = self._keys.get(fold(key))
            if name is None:
                self._unknown_key(key, document[key], keys)
            elif name in keys:
                report_repeat(key, first[name], self._report)
            else:
                keys[name], first[name] = document[key], key
        return keys

    def _refuse_other_files(self, document: Entries) -> None:
        written = folded(document)
        if any(isinstance(written.get(key), Entries) for key in ("tree", "trees")):
            return
        for key, (kind, hint) in _OTHER_FILES.items():
            if key in written:
                message = f"this looks like {kind}, not a tree"
                raise self._report.refuse(document.spot, "no-tree", message, hint)

    def _unknown_key(self, key: Scalar, value: Document, keys: dict[str, Document]) -> None:
        """Reads on as if the key were the one meant, so that one slip gives one error."""
        hint = did_you_mean(key, self._keys.values())
        if fold(key) in self._vocabulary.node_types:
            hint = "a node goes under 'tree:', indented"
            if "tree" in keys and is_blank(keys["tree"]):
                del keys["tree"]
        elif fold(key) in _OTHER_WORDS:
            hint = f"did you mean '{_OTHER_WORDS[fold(key)]}'?"
            keys.setdefault(_OTHER_WORDS[fold(key)], value)
        elif meant := nearest(key, self._keys.values()):
            keys.setdefault(meant, value)
        self._report.error(key.spot, "unknown-key", f"unknown key '{key}'", hint)

    def _include(self, reference: Document, origin: Source, chain: Sequence[str]) -> str | None:
        """Gives the name of the file."""
        report = self._report
        if not isinstance(reference, Scalar) or reference.blank:
            message = f"expected a file's name, not {describe(reference)}"
            report.error(reference.spot, "wrong-type", message, "write 'include: [parts.yaml]'")
            return None
        try:
            source = self._library.open_beside(reference, origin)
        except LoadError as error:
            problem = error.problems[0]
            message = f"can't include '{reference}': {problem.message}"
            hint = "list several as [a.yaml, b.yaml]" if "," in reference else problem.hint
            report.error(reference.spot, "include", message, hint)
            report.knows_all_names = False
            return None
        if source.name in chain:
            message = f"this include leads back to itself: {' -> '.join([*chain, source.name])}"
            report.error(reference.spot, "cycle", message, "move what they share to a third file")
        elif source.name not in self._parts.sources:
            if len(self._parts.sources) >= MAX_FILES:
                message = f"a tree can be made of at most {MAX_FILES} files"
                raise report.refuse(reference.spot, "too-large", message, "merge some of them")
            self._merge(source, chain)
        return source.name

    def _attach(self, key: str, keys: dict[str, Document], origin: Source) -> None:
        """`none`, or nothing, does without the file that an include names."""
        reference = self._text(keys, key)
        if key in keys and (reference is None or fold(reference) == "none"):
            self._parts.attachments.pop(key, None)
        elif reference is not None:
            try:
                source = self._library.open_beside(reference, origin)
            except LoadError as error:
                problem = error.problems[0]
                message = f"can't use '{reference}': {problem.message}"
                self._report.error(reference.spot, "unreadable", message, problem.hint)
            else:
                self._parts.attachments[key] = (reference, source)
                # Kept even if a later file names another, so that a replay can open it too.
                self._parts.sources[source.name] = source

    def _text(self, keys: dict[str, Document], key: str) -> Scalar | None:
        written = keys.get(key)
        if isinstance(written, Scalar) or written is None:
            return None if written is None or written.blank else written
        message = f"'{key}' must be text, not {describe(written)}"
        self._report.error(written.spot, "wrong-type", message, "put it in quotes")
        return None


def _without_repeats(references: list[Document]) -> list[Document]:
    return list({as_text(each): each for each in references}.values())
