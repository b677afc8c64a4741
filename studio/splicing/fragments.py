"""A value's text with its comments, lifted out of one place or newly written, to go in another."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from .layout import Layout, Piece, Refused

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_REST_OF_LINE = re.compile(r"[ \t]*,?([ \t]*(?:#.*)?)(?=\n|\Z)")
_COMMENT_BELOW = re.compile(r"\n( *)#.*")
_UNSAFE_IN_FLOW = re.compile(r"[,\[\]{}?\n]")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_LONGEST_INLINE = 80


@dataclass(frozen=True)
class Fragment:
    """The later lines of `body` are indented to suit a value that starts at `column`. `above`
    are the comments over it, and `tail` those after it. `inline` is its form inside brackets."""

    body: str
    meaning: Any
    inline: str | None = None
    is_block: bool = False
    column: int = 0
    above: tuple[str, ...] = ()
    tail: str = ""

    def at(self, column: int) -> str:
        return shifted(self.body + self.tail, column - self.column)

    def comments_at(self, column: int) -> str:
        return "".join(f"{' ' * column}{comment}\n" for comment in self.above)


def shifted(text: str, by: int) -> str:
    """With each line after the first indented by that much more."""
    if by < 0:
        return re.sub(rf"\n {{1,{-by}}}", "\n", text)
    return re.sub(r"\n(?=.)", "\n" + " " * by, text)


def comments_in(gap: str) -> list[str]:
    """`gap` lies between values, so each '#' in it starts a comment."""
    return _COMMENT.findall(gap)


def has_own_lines(layout: Layout, piece: Piece) -> bool:
    before = layout.text[layout.line_start(piece.head) : piece.head]
    return not before.strip() and bool(_REST_OF_LINE.match(layout.text, piece.end))


def last_of(layout: Layout, piece: Piece) -> int:
    """The end of an entry's last line, counting comments below that are indented into it."""
    end, column = layout.line_end(piece.end), layout.column(piece.head)
    while (below := _COMMENT_BELOW.match(layout.text, end)) and len(below[1]) > column:
        end = below.end()
    return end


def first_of(layout: Layout, piece: Piece) -> int:
    """The start of an entry that has its own lines, counting the comments directly above it."""
    assert piece.parent is not None
    start = layout.line_start(piece.head)
    floor = last_of(layout, piece.parent.children[piece.position - 1]) if piece.position else 0
    while start - 1 > floor:
        above = layout.line_start(start - 1)
        if not layout.text[above:start].lstrip().startswith("#"):
            break
        start = above
    return start


def lift(layout: Layout, piece: Piece) -> Fragment:
    text, parent = layout.text, piece.parent
    body, above, tail = layout.raw(piece), [], ""
    if parent and (parent.is_block or has_own_lines(layout, piece)):
        is_item = piece.key is None and has_own_lines(layout, piece)
        start = first_of(layout, piece) if is_item else piece.key.end if piece.key else piece.head
        above = comments_in(text[start : piece.start])
        tail = re.sub(r"^[ \t]*,", "", text[piece.end : last_of(layout, piece)])
    if piece.is_block:
        column = layout.column(piece.children[0].head)
    else:
        indents = map(len, re.findall(r"\n( *)\S", body))
        column = min([layout.column(piece.head) + 2, *indents])
    is_pair = piece.kind == "mapping" and not piece.is_block and text[piece.body] != "{"
    if is_pair and "\n" in body:
        body, is_pair = f"{{{body}}}", False
    inline = f"{{{body}}}" if is_pair else _inline(layout, piece)
    return Fragment(
        body, piece.meaning(), inline, piece.is_block or is_pair, column, tuple(above), tail
    )


def _inline(layout: Layout, piece: Piece) -> str | None:
    raw = layout.raw(piece)
    if piece.kind == "text":
        is_safe = piece.style in ("'", '"') or not (piece.style or _UNSAFE_IN_FLOW.search(raw))
        return raw if is_safe else None
    if not piece.is_block:
        return raw
    if piece.anchor or "#" in raw:
        return None
    parts = []
    for child in piece.children:
        value, key = _inline(layout, child), child.key and _inline(layout, child.key)
        if value is None or (child.key and key is None) or not (key or value):
            return None
        parts.append(f"{key}: {value}" if key else value)
    inline = ("[{}]" if piece.kind == "list" else "{{{}}}").format(", ".join(parts))
    return inline if len(inline) <= _LONGEST_INLINE and "\n" not in inline else None


def written(yaml: str) -> Fragment:
    """Raises `Refused` unless it is one sound YAML value."""
    layout = Layout(yaml)
    if layout.error:
        raise Refused("this is not valid YAML")
    whole = lift(layout, layout.root)
    return replace(whole, tail=yaml[layout.root.end :].rstrip())


def is_plain(text: str) -> bool:
    """Whether YAML would read it as it stands, after a key on a line of its own."""
    layout = Layout(f"k: {text}")
    value = None if layout.error else layout.at(("k",))
    return bool(value and value.kind == "text" and not value.style and value.text == text)


def scalar(text: str) -> Fragment:
    if is_plain(text):
        return Fragment(text, text, None if _UNSAFE_IN_FLOW.search(text) else text)
    quoted = json.dumps(text, ensure_ascii=bool(_UNPRINTABLE.search(text)))
    return Fragment(quoted, text, quoted)


def typed(text: str, may_be_mapping: bool = False) -> Fragment:
    """What was typed in a form. It is text, unless all of it is in brackets or in quotes."""
    layout = Layout(text)
    whole = layout.root
    is_whole = not layout.error and (whole.body, whole.end) == (0, len(text)) and "\n" not in text
    if is_whole and text.startswith(("[", "'", '"', *"{" * may_be_mapping)):
        return lift(layout, whole)
    return scalar(text)


def without_anchors(layout: Layout, piece: Piece) -> Fragment:
    """A copy of a value, which may stand in the same file."""
    text = layout.text
    for each in reversed([each for each in piece.walk() if each.anchor]):
        anchor = re.compile(r"&[^\s,\]}]+ *(?:\n +)?" if each.key is None else r"&[^\s,\]}]+ *")
        text = text[: each.start] + anchor.sub("", text[each.start :], count=1)
    bare = Layout(text)
    copy = None if bare.error else bare.at(piece.address)
    if copy is None or copy.meaning() != piece.meaning():
        raise Refused("its anchors can't be left out of a copy")
    return lift(bare, copy)
