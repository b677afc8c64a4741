"""Where each value of a YAML text starts and ends."""

from __future__ import annotations

import bisect
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from ...engine.reading import fold
from ...engine.reading.syntax import MAX_NESTING, Loader

# The keys and positions that lead from the top of a file to a value.
Address = tuple[str | int, ...]

_BREAK = re.compile("[\n\x85\u2028\u2029]")
_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*+-")
_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*(?:\s|#.*)*+)*")
_COLON = re.compile(r"[ \t]*:")


class Refused(Exception):
    """An edit can't be made safely. The message says why."""


@dataclass(eq=False, repr=False)
class Piece:
    """A value. `start` is before any anchor, and `body` after it. `head` is where its entry
    starts: at its key, or at its dash. An alias's `text` is the name of its `target`."""

    kind: Literal["text", "list", "mapping", "alias"]
    start: int
    end: int
    body: int = 0
    head: int = 0
    text: str = ""
    style: str = ""
    anchor: str = ""
    is_flow: bool = False
    key: Piece | None = None
    parent: Piece | None = None
    target: Piece | None = None
    position: int = 0
    children: list[Piece] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.key.text if self.key else ""

    @property
    def address(self) -> Address:
        if self.parent is None:
            return ()
        return (*self.parent.address, self.name if self.key else self.position)

    @property
    def is_blank(self) -> bool:
        return self.kind == "text" and not self.style and self.text in ("", "~", "null")

    @property
    def is_block(self) -> bool:
        return self.kind in ("list", "mapping") and not self.is_flow

    @property
    def inner(self) -> int:
        """Where its text starts, after any quote."""
        return self.body + bool(self.style)

    @property
    def items(self) -> list[Piece]:
        """A list's. A lone value stands for a list of one."""
        return self.children if self.kind == "list" else [] if self.is_blank else [self]

    def child(self, step: str | int) -> Piece | None:
        if isinstance(step, int):
            is_there = self.kind == "list" and 0 <= step < len(self.children)
            return self.children[step] if is_there else None
        return next((each for each in self.children if each.key and each.name == step), None)

    def entries(self) -> dict[str, Piece]:
        """A mapping's values by their folded keys, through aliases and `<<`."""
        if self.target:
            return self.target.entries()
        own = {fold(each.name): each for each in self.children if each.key}
        merged = own.pop("<<", None)
        for other in merged.items if merged else ():
            own |= {key: each for key, each in other.entries().items() if key not in own}
        return own

    def spelling(self, word: str) -> str:
        """How one of the language's keys is written here."""
        return next((each.name for each in self.children if fold(each.name) == fold(word)), word)

    def own(self, word: str) -> Piece | None:
        """The value of one of the language's keys, if it is written here."""
        return self.child(self.spelling(word))

    def walk(self) -> Iterator[Piece]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> list[Piece]:
        return [*self.parent.lineage(), self] if self.parent else [self]

    def meaning(self) -> Any:
        """As plain data, with each alias left as its name."""
        if self.kind == "list":
            return [each.meaning() for each in self.children]
        if self.kind == "mapping":
            return {each.name: each.meaning() for each in reversed(self.children)}
        return ("*", self.text) if self.kind == "alias" else self.text


@functools.lru_cache(maxsize=16)
def layout_of(text: str) -> Layout:
    """An edit reads the same text several times over. What this gives must not be changed."""
    return Layout(text)


class Layout:
    """If the text is not sound YAML, `error` says why, and `root` has what came before that."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = Piece("text", len(text), len(text), len(text))
        self.error: yaml.YAMLError | None = None
        self._starts = [0, *(each.end() for each in _BREAK.finditer(text))]
        self._open: list[Piece] = []
        self._keys: dict[Piece, Piece] = {}
        self._anchors: dict[str, Piece] = {}
        try:
            self._read()
        except yaml.YAMLError as error:
            self.error = error

    def at(self, address: Address) -> Piece | None:
        piece: Piece | None = self.root
        for step in address:
            piece = piece and piece.child(step)
        return piece

    def pieces(self) -> Iterator[Piece]:
        """Every key and value."""
        return (each for value in self.root.walk() for each in (value.key, value) if each)

    def offset(self, line: int, column: int) -> int:
        """Lines and columns count from 0."""
        is_there = line < len(self._starts)
        return min(self._starts[line] + column, len(self.text)) if is_there else len(self.text)

    def line(self, offset: int) -> int:
        return bisect.bisect_right(self._starts, offset) - 1

    def line_start(self, offset: int) -> int:
        return self._starts[self.line(offset)]

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def column(self, offset: int) -> int:
        return offset - self.line_start(offset)

    def raw(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def colon(self, piece: Piece) -> int | None:
        """Just past the colon before a value. In braces, a key need not have one."""
        found = piece.key and _COLON.match(self.text, piece.key.end)
        return found.end() if found else None

    def _read(self) -> None:
        documents = 0
        for event in yaml.parse(self.text, Loader=Loader):
            documents += isinstance(event, yaml.DocumentStartEvent)
            if documents > 1 or len(self._open) > MAX_NESTING:
                raise yaml.MarkedYAMLError(problem="too much", problem_mark=event.start_mark)
            if isinstance(event, yaml.CollectionEndEvent):
                self._close(self._open.pop(), self._marked(event.end_mark))
            elif isinstance(event, yaml.NodeEvent):
                self._add(self._piece(event))

    def _marked(self, mark: Any) -> int:
        return self.offset(mark.line, mark.column)

    def _piece(self, event: Any) -> Piece:
        start, end = self._marked(event.start_mark), self._marked(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            name = event.anchor or ""
            # An anchor that is still open would hold itself.
            target = self._anchors.get(name)
            target = None if target in self._open else target
            return Piece("alias", start, end, start, text=name, target=target)
        piece = Piece("text", start, end, start, anchor=event.anchor or "")
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(self.text, start)):
            piece.body = min(properties.end(), end)
            self._anchors[piece.anchor] = piece
        if isinstance(event, yaml.ScalarEvent):
            piece.text, piece.style = event.value, event.style or ""
            piece.end = start + len(self.text[start:end].rstrip(" \n"))
        else:
            piece.kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
            piece.is_flow = bool(event.flow_style)
        return piece

    def _add(self, piece: Piece) -> None:
        parent = piece.parent = self._open[-1] if self._open else None
        if piece.kind in ("list", "mapping"):
            self._open.append(piece)
        piece.head = piece.start
        if parent is None:
            self.root = piece
            return
        if parent.kind == "mapping" and parent not in self._keys:
            self._keys[parent] = piece
            return
        if key := self._keys.pop(parent, None):
            piece.key, piece.head = key, key.start
            if piece.start == piece.end and piece.kind == "text":
                colon = self.colon(piece)
                # In brackets, a colon must keep its space.
                space = bool(colon and parent.is_flow and self.text.startswith(" ", colon))
                piece.start = piece.body = piece.end = (colon or key.end) + space
        elif parent.is_block:
            after = parent.children[-1].end if parent.children else parent.start
            dash = _DASH.match(self.text, after)
            piece.head = dash.end() - 1 if dash else piece.start
        piece.position = len(parent.children)
        parent.children.append(piece)

    def _close(self, piece: Piece, end: int) -> None:
        is_bracketed = piece.is_flow and self.text[piece.body : piece.body + 1] in "[{"
        piece.end = end if is_bracketed or not piece.children else piece.children[-1].end
