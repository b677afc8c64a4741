"""Turns a YAML file into a document, within the limits, and reports what YAML would mangle."""

from __future__ import annotations

import contextlib
import functools
import gc
from collections.abc import Iterator

import yaml

from .document import Document, Entries, Items, Scalar
from .problems import MAX_FILE_BYTES, LoadError, Report, Source, Spot
from .syntax import (
    MAX_NESTING,
    MERGE_TAG,
    SET_ASIDE,
    compose,
    nested_too_deeply,
    refuse_no_break_space,
)

# Aliases share memory, so only this many characters stand between a small file and a hang.
MAX_EXPANDED = 2_000_000
# What a value counts for beside its text: the ', ' or ': ' that goes with it.
_SEPARATOR = 2
_LONGEST_REJOINED = 2000
_LARGEST_OF_MANY = 50_000


def read_document(source: Source, report: Report) -> Document:
    """Raises `LoadError` if the file is not YAML; lesser problems go to `report`."""
    if len(source.data) > MAX_FILE_BYTES:
        raise report.refuse(
            Spot(Source(source.name, b"")),
            "too-large",
            "this file is larger than the limit of 1 MB",
            "split it into smaller files",
        )
    kept = (_small if len(source.data) <= _LARGEST_OF_MANY else _large)(source)
    return _read(source, report) if kept is None else kept


def _if_faultless(source: Source) -> Document | None:
    report = Report()
    with contextlib.suppress(LoadError):
        document = _read(source, report)
        return None if report.problems else document
    return None


# An editor reads the same includes after each keystroke, and `check` reads a file to tell its kind
# and then to check it. Nothing changes a document.
_small, _large = (functools.lru_cache(most)(_if_faultless) for most in (16, 1))


@contextlib.contextmanager
def without_sweeps() -> Iterator[None]:
    """Reading makes no garbage, but so much else that looking for some takes half of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@without_sweeps()
def _read(source: Source, report: Report) -> Document:
    root = compose(source, report)
    if root is None:
        return Entries.at(Spot(source))
    return _Converter(source, report).convert(root, 0)


class _Converter:
    def __init__(self, source: Source, report: Report) -> None:
        self._source, self._report = source, report
        self._open: set[yaml.Node] = set()
        # For each YAML node seen: its value, and how many characters and levels it expands to.
        self._done: dict[yaml.Node, tuple[Document, int, int]] = {}
        self._size = 0
        self._deepest = 0

    def convert(self, node: yaml.Node, depth: int) -> Document:
        spot = Spot(self._source, node.start_mark.line + 1, node.start_mark.column + 1)
        if done := self._done.get(node):
            value, size, levels = done
            self._count(spot, size, depth + levels)
            return value
        if isinstance(node, yaml.ScalarNode):  # most are, and none can hold an alias
            self._count(spot, size := _SEPARATOR + len(node.value), depth)
            self._done[node] = (value := self._scalar(node, spot), size, 0)
            return value
        if node in self._open:
            message = "this anchor contains an alias of itself"
            raise self._report.refuse(spot, "cycle", message, "remove the inner alias")
        size_before, deepest_before = self._size, self._deepest
        self._deepest = 0
        self._count(spot, _SEPARATOR, depth)
        self._open.add(node)
        value = self._collection(node, spot, depth)
        self._open.remove(node)
        self._done[node] = (value, self._size - size_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _count(self, spot: Spot, size: int, depth: int) -> None:
        self._size += size
        if depth > self._deepest:
            self._deepest = depth
            if depth > MAX_NESTING:
                raise nested_too_deeply(spot, self._report)
        if self._size > MAX_EXPANDED:
            message = "with its aliases expanded, this file is larger than the limit of 2 MB"
            hint = "each use of an alias makes a copy; use fewer"
            raise self._report.refuse(spot, "too-large", message, hint)

    def _scalar(self, node: yaml.ScalarNode, spot: Spot) -> Scalar:
        if not self._refuse_tag(node, spot):
            return Scalar.at(spot, node.value, node.style)
        # `!alert` is all tag; reading on with `alert` saves a second error for one mistake.
        swallowed = node.tag[1:] if node.tag.startswith("!") else ""
        scalar = Scalar.at(spot, node.value or swallowed, node.style)
        scalar.mangled = True
        return scalar

    def _collection(self, node: yaml.Node, spot: Spot, depth: int) -> Document:
        self._refuse_tag(node, spot)
        if isinstance(node, yaml.SequenceNode):
            items = Items(self.convert(item, depth + 1) for item in node.value)
            items.spot = spot
            return items
        return self._mapping(node, spot, depth)

    def _refuse_tag(self, node: yaml.Node, spot: Spot) -> bool:
        if node.tag == SET_ASIDE:
            return True
        # A lone `!` leaves no mark on the node, so the text is the only witness.
        is_lone = self._source.line(spot.line).startswith("!", spot.column - 1)
        is_tagged = is_lone or not node.tag.startswith("tag:yaml.org,2002:")
        if is_tagged:
            self._report.error(
                spot,
                "tag",
                "YAML reads a leading '!' as a tag, and would drop it",
                "write 'not' for negation, as in 'not alert', or put text in quotes",
            )
        return is_tagged

    def _mapping(self, node: yaml.Node, spot: Spot, depth: int) -> Entries:
        entries = Entries.at(spot)
        entries.flow = bool(getattr(node, "flow_style", False))
        own: dict[str, Scalar] = {}
        last: Scalar | None = None
        for key_node, value_node in node.value:
            key, value = self.convert(key_node, depth + 1), self.convert(value_node, depth + 1)
            if entries.flow and last is not None and self._rejoin(entries, last, key, value):
                continue
            if isinstance(key, Scalar) and not (key.isidentifier() or key.quoted):
                key, value = self._check_key(key, value, entries.flow)
            if key_node.tag == MERGE_TAG:
                self._merge(entries, value)
            elif not isinstance(key, Scalar):
                message = "YAML reads this as a key, but a key must be a word"
                self._report.error(key.spot, "syntax", message, "put text with braces in quotes")
            elif key in own:
                report_repeat(key, own[key], self._report)
            else:
                own[key] = last = key
                entries.pop(key, None)
                entries[key] = value
        return entries

    def _check_key(self, key: Scalar, value: Document, flow: bool) -> tuple[Scalar, Document]:
        """Report spacing that looks right but is not, and give the pair that was meant."""
        refuse_no_break_space(key, key.spot, self._report)
        name, _, rest = key.partition(":")
        if not (flow and rest and value == "" and name.replace(".", "_").isidentifier()):
            return key, value
        message = "YAML needs a space after this colon"
        self._report.error(key.spot, "syntax", message, f"write '{name}: {rest}'")
        meant = Scalar.at(key.spot, rest)
        meant.mangled = True
        return Scalar.at(key.spot, name), meant

    def _rejoin(self, entries: Entries, last: Scalar, key: Document, value: Document) -> bool:
        """Report `{x: max(0, y)}`, which YAML splits at the comma, and put it together again."""
        start = entries[last]
        if not (isinstance(start, Scalar) and isinstance(key, Scalar) and value == ""):
            return False
        if start.quoted or start.count("(") <= start.count(")"):
            return False
        self._report.error(
            start.spot,
            "split-at-comma",
            "inside braces, YAML splits this expression at its comma",
            f"write '{last}: ...' on a line of its own without the braces; "
            "or put it in quotes, unless its value is text",
        )
        if len(start) > _LONGEST_REJOINED:
            raise LoadError(self._report.problems)
        entries[last] = Scalar.at(start.spot, f"{start}, {key}")
        return True

    def _merge(self, entries: Entries, merged: Document) -> None:
        for mapping in merged if isinstance(merged, Items) else [merged]:
            if not isinstance(mapping, Entries):
                message = "'<<' merges mappings only"
                self._report.error(mapping.spot, "syntax", message, "give it a mapping's alias")
                continue
            for key, value in mapping.items():
                entries.setdefault(key, value)


def report_repeat(key: Scalar, first: Scalar, report: Report) -> None:
    report.error(
        key.spot,
        "repeated-key",
        f"'{key}' is given twice, on line {first.spot.line} and line {key.spot.line}",
        "remove one; or, if this starts a new list entry, put '- ' before it",
    )
