"""Gives a key a new value by changing as little of the old one as it can."""

from __future__ import annotations

import difflib
import re

from .fragments import Fragment, lift
from .layout import Address, Layout, Piece
from .splices import find, insert, move, overwrite, put, remove, sound

_WORD = re.compile(r"(\s*)(\S+)")


def rewrite(text: str, address: Address, fragment: Fragment) -> str:
    """A list or a mapping keeps the comments on its entries, and a long text keeps its lines."""
    layout = sound(text)
    old, new = find(layout, address), Layout(fragment.body)
    if old.meaning() == fragment.meaning:
        return text
    if old.kind == new.root.kind != "text" and old.children and new.root.children:
        return (_items if old.kind == "list" else _entries)(text, address, new)
    is_long = old.style in ("|", ">") or (old.kind == "text" and "\n" in layout.raw(old))
    if is_long and isinstance(fragment.meaning, str):
        reworded = _reworded(layout, old, fragment.meaning)
        result = Layout(reworded)
        value = None if result.error else result.at(address)
        if value and value.text.split() == fragment.meaning.split() and value.style == old.style:
            return reworded if text.endswith("\n") else reworded.removesuffix("\n")
    return overwrite(text, address, fragment)


def _items(text: str, address: Address, new: Layout) -> str:
    wanted = [lift(new, each) for each in new.root.children]
    for position, item in enumerate(wanted):
        rest = [each.meaning() for each in find(sound(text), address).children[position:]]
        if item.meaning in rest[1:] and item.meaning != rest[0]:
            later = (*address, position + rest.index(item.meaning))
            text = move(text, [later], address, position)[0]
        elif rest and (item.meaning == rest[0] or rest[0] not in [w.meaning for w in wanted]):
            text = rewrite(text, (*address, position), item)
        else:
            text = insert(text, address, position, item)
    while len(find(sound(text), address).children) > len(wanted):
        text = remove(text, (*address, len(wanted)))
    return text


def _entries(text: str, address: Address, new: Layout) -> str:
    old = find(sound(text), address)
    for entry in new.root.children:
        change = rewrite if old.child(entry.name) else put
        text = change(text, (*address, entry.name), lift(new, entry))
    for entry in (each for each in old.children if not new.root.child(each.name)):
        text = remove(text, entry.address)
    return text


def _reworded(layout: Layout, old: Piece, value: str) -> str:
    """Each line begins with the same word as before, or with the one that took its place."""
    is_block = old.style in ("|", ">")
    start = layout.line_end(old.body) if is_block else old.inner
    end = old.end - (bool(old.style) and not is_block)
    olds, news = _WORD.findall(layout.text, start, end), _WORD.findall(value)
    gaps = [gap for gap, _ in news]
    words = ([word for _, word in each] for each in (olds, news))
    for _, a, b, c, d in difflib.SequenceMatcher(None, *words, autojunk=False).get_opcodes():
        for position in range(a, b):
            at = min(c + position - a, max(c, d - 1))
            if "\n" in olds[position][0] and at < len(gaps) and (at or not position):
                gaps[at] = olds[position][0]
    gaps[:1] = [gap for gap, _ in olds[:1]] or [" "]
    body = "".join(gap + word for gap, (_, word) in zip(gaps, news, strict=False))
    return layout.text[:start] + body + layout.text[end:]
