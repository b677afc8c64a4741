"""The edits. Each takes a text and gives a new one, which it has read back to see that it means
what was intended. Otherwise it raises `Refused`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from . import block, flow
from .fragments import Fragment, lift, scalar, shifted, written
from .layout import Address, Layout, Piece, Refused, layout_of

_UNSAFE = "YAML would read the result as something else; make this change in the text"


def put(
    text: str, address: Address, fragment: Fragment, before: str = "", keeps_comments: bool = True
) -> str:
    """Gives a key a value. A new key goes last, or `before` another; so do those above it."""
    above, key = address[:-1], str(address[-1])
    layout = sound(text)
    if above and isinstance(above[-1], str) and layout.at(above) is None:
        return put(put(text, above, written("")), address, fragment, before)
    layout, mapping = _ready(layout, above, "mapping", fragment)
    label = scalar(key).inline or f'"{key}"'
    if old := mapping.child(key):
        new = _overwrite(layout, old, fragment, keeps_comments)
    else:
        later = mapping.child(before)
        new = _add(layout, mapping, later.position if later else None, label, fragment)
    return _checked(text, new, above, dict, lambda entries: entries.update({key: fragment.meaning}))


def overwrite(text: str, address: Address, fragment: Fragment) -> str:
    """Replaces a key's value or a list's item, and leaves the comments around it."""
    if isinstance(position := address[-1], str):
        return put(text, address, fragment)
    layout, _ = _ready(sound(text), address[:-1], "list", fragment)
    new = _overwrite(layout, find(layout, address), fragment, True)
    return _checked(
        text, new, address[:-1], list, lambda items: items.__setitem__(position, fragment.meaning)
    )


def insert(text: str, address: Address, position: int, fragment: Fragment) -> str:
    """Puts an item in a list. A lone value there becomes the first of one."""
    layout = sound(text)
    lone = layout.at(address)
    if lone is None:
        return insert(put(text, address, written("")), address, position, fragment)
    if lone.kind in ("text", "mapping") and not lone.is_blank:
        text = insert(swap(text, address, written("")), address, 0, lift(layout, lone))
        return insert(text, address, position, fragment)
    layout, items = _ready(layout, address, "list", fragment)
    position = min(position, len(items.children))
    new = _add(layout, items, position, "", fragment)
    return _checked(text, new, address, list, lambda each: each.insert(position, fragment.meaning))


def remove(text: str, address: Address) -> str:
    layout = sound(text)
    piece = find(layout, address)
    if piece.parent is None:
        raise Refused("the whole file can't be removed")
    new = (flow if piece.parent.is_flow else block).cut(layout, piece)
    return _checked(text, new, address[:-1], dict, lambda entries: entries.pop(address[-1]))


def swap(text: str, address: Address, fragment: Fragment) -> str:
    """Replaces a value, and with it the comments that `lift` would take."""
    if isinstance(position := address[-1], str):
        return put(text, address, fragment, keeps_comments=False)
    return remove(insert(text, address[:-1], position + 1, fragment), address)


def rename(text: str, address: Address, key: str) -> str:
    layout = sound(text)
    piece = find(layout, address)
    if piece.key is None or piece.parent is None or piece.parent.child(key):
        raise Refused(f"there is a '{key}' here already")
    new = layout.text[: piece.key.body] + scalar(key).body + layout.text[piece.key.end :]
    return _checked(
        text, new, address[:-1], dict, lambda each: each.update({key: each.pop(piece.name)})
    )


def move(text: str, addresses: list[Address], to: Address, position: int) -> tuple[str, Address]:
    """Moves values, given in the file's order, to stand before what is now at `position` in a
    list. Gives the new address of the first."""
    if any(to[: len(each)] == each for each in addresses):
        raise Refused("it can't go inside itself")
    layout, goal = sound(text), [*to, position]
    for *owner, old in reversed(addresses):
        text = remove(text, (*owner, old))
        if goal[: len(owner)] == owner and isinstance(old, int) and int(goal[len(owner)]) > old:
            goal[len(owner)] = int(goal[len(owner)]) - 1
    for address in reversed(addresses):
        text = insert(text, tuple(goal[:-1]), int(goal[-1]), lift(layout, find(layout, address)))
    return text, tuple(goal)


def check_anchors(text: str) -> None:
    """For the end of an edit, since its steps may part an alias from its anchor for a while."""
    layout, seen = sound(text), set()
    for piece in layout.root.walk():
        line = layout.line(piece.start) + 1
        if piece.kind == "alias" and piece.target is None:
            raise Refused(f"'*{piece.text}' on line {line} would have no '&{piece.text}' before it")
        if piece.anchor in seen:
            raise Refused(f"there would be two anchors called '&{piece.anchor}'")
        seen |= {piece.anchor} - {""}


def sound(text: str) -> Layout:
    layout = layout_of(text if text.endswith("\n") or not text else text + "\n")
    if layout.error:
        mark = getattr(layout.error, "problem_mark", None)
        where = f" near line {mark.line + 1}" if mark else ""
        raise Refused(f"the text is not valid YAML{where}; mend that first")
    return layout


def find(layout: Layout, address: Address) -> Piece:
    piece = layout.root
    for step in address:
        _refuse_alias(layout, piece)
        if (piece := piece.child(step)) is None:
            raise Refused(f"'{step}' is not written here")
    return piece


def _refuse_alias(layout: Layout, piece: Piece) -> None:
    if piece.target:
        line = layout.line(piece.target.start) + 1
        raise Refused(f"this is a copy of '&{piece.text}'; change that, on line {line}")


def _ready(layout: Layout, address: Address, kind: str, new: Fragment) -> tuple[Layout, Piece]:
    """The container at `address`, taken out of its brackets if `new` can't go inside them."""
    container = find(layout, address)
    _refuse_alias(layout, container)
    if container.kind != kind and not container.is_blank:
        raise Refused(f"line {layout.line(container.start) + 1} does not hold a {kind}")
    while not flow.can_hold(layout, container, new):
        outermost = next((each for each in container.lineage() if each.is_flow), None)
        if outermost is None:
            break
        layout = sound(block.overwrite(layout, outermost, flow.unfolded(layout, outermost), True))
        container = find(layout, address)
    return layout, container


def _add(layout: Layout, into: Piece, position: int | None, key: str, new: Fragment) -> str:
    position = len(into.children) if position is None else position
    if into.is_flow:
        return flow.add(layout, into, position, key and f"{key}: ", new)
    if into.is_block:
        return block.add(layout, into, position, key, new)
    if key:
        body, inline = f"{key}:{block.after_colon(layout, new, 0)}", f"{{{key}: {new.inline}}}"
        first = Fragment(body, None, inline, is_block=True)
    else:
        first = Fragment(f"- {new.at(2)}", None, f"[{new.inline}]", True, above=new.above)
    if into.parent is None:
        return f"{layout.text[: into.start]}{first.body}\n{layout.text[into.end :]}"
    return _overwrite(layout, into, first, True)


def _overwrite(layout: Layout, old: Piece, new: Fragment, keeps_comments: bool) -> str:
    assert old.parent is not None
    if old.anchor and keeps_comments:
        joint = "\n" + " " * new.column if new.is_block else " "
        new = replace(
            new, body=f"&{old.anchor}{joint}{new.body}", inline=f"&{old.anchor} {new.inline}"
        )
    is_word_for_word = keeps_comments and old.end > old.start and not (old.is_block or new.is_block)
    if old.parent.is_block and not (is_word_for_word and "\n" not in new.body and not new.tail):
        return block.overwrite(layout, old, new, keeps_comments)
    value = new.body if old.parent.is_block else new.inline or ""
    colon = layout.colon(old)
    lead = ": " if old.key and colon is None else " " * (old.end == colon)
    value = shifted(value, layout.column(old.start) - new.column)
    return layout.text[: old.start] + lead + value + layout.text[old.end :]


def _checked(old: str, new: str, at: Address, kind: type, change: Callable[[Any], object]) -> str:
    """`change` makes the same edit to the plain data at `at`, which is a `kind` if it is blank."""
    holder = top = [sound(old).root.meaning()]
    *path, last = (0, *at)
    for step in path:
        holder = holder[step]  # pyright: ignore[reportCallIssue, reportArgumentType]
    entries: Any = holder
    if isinstance(entries[last], str):
        entries[last] = kind()
    change(entries[last])
    new = new if old.endswith("\n") or not old else new.removesuffix("\n")
    result = layout_of(new + "\n" * (not new.endswith("\n")))
    if result.error or _tidied(result.root.meaning()) != _tidied(top[0]):
        raise Refused(_UNSAFE)
    return new


def _tidied(meaning: Any) -> Any:
    """A list or a mapping that has lost its last entry is written as nothing."""
    if isinstance(meaning, dict):
        return {key: _tidied(value) for key, value in meaning.items()} or ""
    if isinstance(meaning, list):
        return list(map(_tidied, meaning)) or ""
    return meaning
