"""Splices among entries that have lines of their own. Each gives the new text."""

from __future__ import annotations

import itertools
import re

from .fragments import Fragment, first_of, has_own_lines, last_of
from .layout import Layout, Piece

_BLANK_LINES = re.compile(r"(?: *\n)*")


def step_of(layout: Layout) -> int:
    """How far this file indents."""
    nested = (each for each in layout.root.children if each.is_block and each.kind == "mapping")
    steps = (layout.column(each.children[0].head) - layout.column(each.head) for each in nested)
    return next(steps, 2)


def after_colon(layout: Layout, fragment: Fragment, column: int, remark: str = "") -> str:
    """What follows the colon of a key at `column`. `remark` is a comment to keep on its line."""
    inner = column + step_of(layout)
    if not (fragment.is_block or fragment.above):
        return f" {fragment.at(inner)}".rstrip(" ") + remark
    value = fragment.at(inner)
    anchor = re.match(r"(&\S+)\n *", value) if fragment.is_block else None
    lead, value = (f" {anchor[1]}", value[anchor.end() :]) if anchor else ("", value)
    return f"{lead}{remark}\n{fragment.comments_at(inner)}{' ' * inner}{value}"


def add(layout: Layout, container: Piece, position: int, key: str, fragment: Fragment) -> str:
    """In a list, `key` is empty."""
    text, children = layout.text, container.children
    first = children[0]
    column = layout.column(first.head)
    if key:
        above, entry = "", f"{key}:{after_colon(layout, fragment, column)}"
    else:
        dash = re.compile(r"- +(?=[^\s#])").match(text, first.head)
        lead = dash[0] if dash else "- "
        above, entry = fragment.comments_at(column), lead + fragment.at(column + len(lead))
    lines = f"{above}{' ' * column}{entry.rstrip(' ')}\n"
    gap = "\n" * _is_spaced(layout, container)
    if position:
        at = last_of(layout, children[position - 1]) + 1
        return text[:at] + gap + lines + text[at:]
    if not has_own_lines(layout, first):
        return text[: first.head] + lines.lstrip(" ") + " " * column + text[first.head :]
    at = layout.line_start(first.head) if key else first_of(layout, first)
    return text[:at] + lines + gap + text[at:]


def _is_spaced(layout: Layout, container: Piece) -> bool:
    """Whether blank lines part most of its entries."""
    pairs = itertools.pairwise(container.children)
    gaps = ["\n\n" in layout.text[one.end : other.head] for one, other in pairs]
    return sum(gaps) * 2 > len(gaps)


def cut(layout: Layout, piece: Piece) -> str:
    """A list's item takes the comments above it. Those above a key stay."""
    assert piece.parent is not None
    text, end = layout.text, last_of(layout, piece) + 1
    is_last = piece is piece.parent.children[-1]
    if not has_own_lines(layout, piece):
        if is_last:
            return text[: piece.head].rstrip(" ") + text[end - 1 :]
        return text[: piece.head] + text[end:].lstrip(" \n")
    start = layout.line_start(piece.head) if piece.key else first_of(layout, piece)
    before, blank = text[:start], _BLANK_LINES.match(text, end)
    if is_last and piece.position:
        before = before.rstrip("\n") + "\n"
    elif blank and not is_last and (not piece.position or before.endswith("\n\n")):
        end = blank.end()
    return before + text[end:]


def overwrite(layout: Layout, piece: Piece, fragment: Fragment, keeps_comments: bool) -> str:
    text, last = layout.text, last_of(layout, piece)
    remark = text[piece.end : last] if keeps_comments and not piece.is_block else ""
    if colon := layout.colon(piece):
        if keeps_comments and "#" in text[colon : piece.start]:
            remark = text[colon : layout.line_start(piece.start) - 1] + remark
        new = after_colon(layout, fragment, layout.column(piece.head), remark)
        return text[:colon] + new + text[last:]
    column = layout.column(piece.start)
    first, newline, rest = fragment.at(column).partition("\n")
    above = "".join(f"{comment}\n{' ' * column}" for comment in fragment.above)
    space = " " * (piece.parent is not None and text[piece.start - 1] == "-")
    return text[: piece.start] + space + above + first + remark + newline + rest + text[last:]
