"""Renames a declaration in every file near the tree that uses it."""

from __future__ import annotations

import re
from pathlib import Path

from ...engine.reading import Source, fold
from ..assist.project import Project
from ..assist.sheet import Sheet
from ..folders import neighbours
from ..splicing import Address, Refused, rename
from ..splicing.splices import find
from .drafts import Drafts
from .operations import slot_at, words_of


def renamed(drafts: Drafts, sheet: Sheet, address: Address, name: str) -> dict[str, str]:
    """The new text of each file that changes."""
    key = find(sheet.layout, address).key
    if key is None:
        raise Refused("that is not a name that can be changed")
    olds, news = (words_of(each, slot_at(sheet, address[:-1])) for each in (key.text, name))
    changed = [n for n, (old, new) in enumerate(zip(olds, news, strict=False)) if old != new]
    # A define has gained or lost a parameter, which only the designer can follow through.
    if not changed or (len(olds) != len(news) and olds[0] == news[0]):
        return {sheet.name: rename(sheet.layout.text, address, name)}
    if len(olds) != len(news) or len(changed) > 1:
        raise Refused("names are changed one at a time")
    starts = [
        each.start() for each in re.compile(r"\w+").finditer(sheet.layout.text, key.body, key.end)
    ]
    others = [drafts.name, *map(drafts.named, neighbours(_folders(drafts)))]
    project = Project(sheet.grammar, drafts.contents, lambda: others)
    mention = project.mention_at(sheet.name, starts[changed[0]]) if starts else None
    if mention is None:
        raise Refused("that is not a name that can be changed")
    return project.renamed(project.renaming(mention, news[changed[0]]), news[changed[0]])


def state_renamed(drafts: Drafts, sheet: Sheet, address: Address, name: str) -> dict[str, str]:
    """Nothing, unless that is the name of a state that something refers to."""
    piece = sheet.layout.at(address)
    if not (piece and name and name != piece.text and fold(piece.name) == "name"):
        return {}
    project = Project(sheet.grammar, drafts.contents, lambda: [drafts.name])
    mention = project.mention_at(sheet.name, piece.inner)
    if not (mention and mention.symbol.kind == "state" and project.references(mention)[1:]):
        return {}
    return project.renamed(project.renaming(mention, name), name)


def _folders(drafts: Drafts) -> list[Path]:
    own = (Path(each).resolve().parent for each in drafts.files if not Source(each, b"").is_shipped)
    return sorted({Path.cwd() if each.is_relative_to(Path.cwd()) else each for each in own})
