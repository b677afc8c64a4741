"""A text cut into its keys and items, each with its own lines, and put together again."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..splicing import Layout, Piece


class Line(NamedTuple):
    """`indent` counts from its entry's column, and is None for a blank line."""

    indent: int | None
    text: str

    def at(self, column: int) -> str:
        return self.text if self.indent is None else " " * (column + self.indent) + self.text


@dataclass(eq=False)
class Entry:
    """`id` is the same in each version of the text. `above` are its comments and blank lines.
    `step` is how far its children are indented. One that `is_joined` has the first on its line."""

    id: Hashable
    parent: Hashable = None
    above: tuple[Line, ...] = ()
    own: tuple[Line, ...] = ()
    step: int = 0
    is_joined: bool = False
    children: list[Entry] = field(default_factory=list)

    def walk(self) -> Iterator[Entry]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def words(self) -> list[str]:
        """All that it says, however it is laid out."""
        lines = (line for each in self.walk() for line in (*each.above, *each.own))
        return [line.text for line in lines if line.indent is not None]

    def lines(self, column: int = 0) -> tuple[list[str], list[str]]:
        """Those above it, and the rest."""
        above, own = ([line.at(column) for line in part] for part in (self.above, self.own))
        for position, child in enumerate(self.children):
            comments, rest = child.lines(column + self.step)
            if self.is_joined and not position:
                above, own = above + comments, [own[0] + rest[0].lstrip(" "), *rest[1:]]
            else:
                own += comments + rest
        return above, own


def cut(layout: Layout, known: Mapping[Piece, Piece]) -> Entry:
    """`known` gives the id of each value that was in the first version. A new one goes by where it
    is and what it is called, or says. The top entry's own lines are those that end the file."""
    texts, done = layout.text.split("\n"), 0

    def take(end: int, column: int) -> tuple[Line, ...]:
        nonlocal done
        taken, done = texts[done:end], max(done, end)
        bare = (text.lstrip(" ") for text in taken)
        return tuple(
            Line(len(text) - len(rest) - column, rest) if rest else Line(None, text)
            for text, rest in zip(taken, bare, strict=True)
        )

    def children(owner: Piece, id_: Hashable) -> Iterator[Entry]:
        news: list[Hashable] = []
        for piece in owner.children:
            news.append(piece.name or repr(piece.meaning()) if piece not in known else None)
            entry = Entry(known.get(piece) or (id_, news[-1], news.count(news[-1])), id_)
            line, column = layout.line(piece.head), layout.column(piece.head)
            entry.above = take(line, column)
            # The dash of the item that it is the first of is that item's.
            texts[line] = " " * column + texts[line][column:]
            first = piece.children[0].head if piece.is_block else None
            if first is None:
                entry.own = take(layout.line(piece.end) + 1, column)
            else:
                entry.step = layout.column(first) - column
                entry.is_joined = layout.line(first) == line
                dash = (Line(0, layout.text[piece.head : first]),)
                entry.own = dash if entry.is_joined else take(line + 1, column)
                entry.children = list(children(piece, entry.id))
            yield entry

    top = Entry("top", children=list(children(layout.root, "top")) if layout.root.is_block else [])
    top.own = take(len(texts), 0)
    return top


def joined(top: Entry) -> str:
    lines = [line for each in top.children for part in each.lines() for line in part]
    return "\n".join([*lines, *(line.at(0) for line in top.own)])
