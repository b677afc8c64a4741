"""Copies a tree with every file that it is made of, so that the copy depends on no other."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..behaviours.shipped import LIBRARY
from ..engine.reading import Source, fold
from ..engine.tree import Tree
from .splicing import Layout, Piece, decoded, swap, typed


def copies(tree: Tree, main: Source, file: Path) -> dict[Path, bytes]:
    """What to write where. The other files go in a folder that is named after `file`."""
    names = {main.name: file.name}
    folder = file.stem if file.suffix else f"{file.name}-parts"
    for name in tree.sources:
        names.setdefault(name, _unused(f"{folder}/{LIBRARY.path(name).name}", names))
    keys = ["include", *(each.key for each in tree.vocabulary.attachments)]
    return {
        file.parent / names[name]: _pointed(source, keys, names)
        for name, source in tree.sources.items()
    }


def _unused(wanted: str, names: Mapping[str, str]) -> str:
    stem, suffix = posixpath.splitext(wanted)
    taken, count = {name.casefold() for name in names.values()}, 1
    while wanted.casefold() in taken:
        count += 1
        wanted = f"{stem}-{count}{suffix}"
    return wanted


def _pointed(source: Source, keys: list[str], names: Mapping[str, str]) -> bytes:
    """The source, with the copies' names in place of the originals'."""
    if LIBRARY.path(source.name).suffix.lower() not in (".yaml", ".yml", ".json", ""):
        return source.data
    text, folder = decoded(source.data), posixpath.dirname(names[source.name]) or "."
    for reference in list(_references(Layout(text), keys)):
        original = LIBRARY.open_beside(reference.text, source).name
        text = swap(text, reference.address, typed(posixpath.relpath(names[original], folder)))
    return text.encode()


def _references(layout: Layout, keys: list[str]) -> Iterator[Piece]:
    entries = layout.root.entries() if layout.root else {}
    for value in filter(None, (entries.get(fold(key)) for key in keys)):
        for piece in value.walk():
            if piece.kind == "text" and not piece.is_blank and fold(piece.text) != "none":
                yield piece
