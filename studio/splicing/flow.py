"""Splices inside brackets and braces. Each gives the new text."""

from __future__ import annotations

import re
from dataclasses import replace

from .fragments import Fragment, comments_in, first_of, has_own_lines, last_of, lift, shifted
from .layout import Layout, Piece


def can_hold(layout: Layout, container: Piece, fragment: Fragment) -> bool:
    has_comments = bool(fragment.above or fragment.tail.strip())
    return fragment.inline is not None and (not has_comments or _is_tall(layout, container))


def _is_tall(layout: Layout, container: Piece) -> bool:
    children = container.children if layout.text.startswith(("[", "{"), container.body) else []
    return bool(children) and all(has_own_lines(layout, each) for each in children)


def add(layout: Layout, container: Piece, position: int, label: str, fragment: Fragment) -> str:
    """`label` is the new entry's key and colon, or nothing in a list."""
    text, children = layout.text, container.children
    column = layout.column(children[0].head if children else container.body)
    entry = label + shifted(fragment.inline or "", column - fragment.column)
    is_last = position == len(children)
    if _is_tall(layout, container):
        comma = "" if is_last else ","
        tail = shifted(fragment.tail, column + 2 - fragment.column)
        lines = f"{fragment.comments_at(column)}{' ' * column}{entry}{comma}{tail}\n"
        if not is_last:
            at = first_of(layout, children[position])
            return text[:at] + lines + text[at:]
        end, at = children[-1].end, last_of(layout, children[-1]) + 1
        comma = "" if text[end:at].lstrip().startswith(",") else ","
        return text[:end] + comma + text[end:at] + lines + text[at:]
    at = children[-1].end if is_last and children else container.body + 1
    at = at if is_last else children[position].head
    entry = f", {entry}" if is_last and children else entry if is_last else f"{entry}, "
    if text[container.body] not in "[{":
        start, end = container.body, container.end
        return f"{text[:start]}{{{text[start:at]}{entry}{text[at:end]}}}{text[end:]}"
    return text[:at] + entry + text[at:]


def cut(layout: Layout, piece: Piece) -> str:
    assert piece.parent is not None
    text, siblings = layout.text, piece.parent.children
    if text[piece.parent.body] not in "[{":
        return text[: piece.head] + "{}" + text[piece.end :]
    if has_own_lines(layout, piece):
        start = layout.line_start(piece.head) if piece.key else first_of(layout, piece)
        return text[:start] + text[last_of(layout, piece) + 1 :]
    comma = re.compile(r"[ \t]*,(?:\s+(?=[^\s#]))?").match(text, piece.end)
    start, end = piece.head, comma.end() if comma else piece.end
    if piece.position and piece is siblings[-1]:
        before = siblings[piece.position - 1].end
        start, end = (start, end) if "#" in text[before:start] else (before, piece.end)
    return text[:start] + text[end:]


def unfolded(layout: Layout, container: Piece) -> Fragment:
    """The same value with each entry on a line of its own, as it was written."""
    lines, after = [], container.body
    for child in container.children:
        _keep_comments(layout.text[after : child.head], lines)
        value = replace(lift(layout, child), tail="").at(2)
        lines += comments_in(layout.text[child.key.end : child.start]) if child.key else []
        lines.append(f"{layout.raw(child.key)}: {value}".rstrip() if child.key else f"- {value}")
        after = child.end
    _keep_comments(layout.text[after : container.end], lines)
    above = []
    while lines and lines[0].startswith("#"):
        above.append(lines.pop(0))
    anchor = [f"&{container.anchor}"] if container.anchor else []
    body = "\n".join([*anchor, *lines])
    return Fragment(body, container.meaning(), is_block=bool(lines), above=tuple(above))


def _keep_comments(gap: str, lines: list[str]) -> None:
    same_line, _, below = gap.partition("\n")
    for comment in comments_in(same_line):
        lines.append(f"{lines.pop()}  {comment}" if lines else comment)
    lines += comments_in(below)
