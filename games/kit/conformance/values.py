"""Reads a game's values against their declared types."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterator
from typing import Any

from ....behaviours.plugins.errors import described, summary, users_frames
from ....engine.contract import Scene
from ....engine.contract.facts import Type

_MOST_ITEMS_READ = 4
_LONGEST_SHOWN = 60
_COORDINATES = (2, 3)

# Told the subject of a problem, and the problem.
Complain = Callable[[str, str], None]


def readings(
    name: str, value: Any, declared: Type, complain: Complain, inside: tuple[Type, ...] = ()
) -> Iterator[tuple[str, Any]]:
    """Each plain value in `value` by its dotted name. A class is not opened inside itself."""
    if value is None:
        yield name, None
    elif not _fits(value, declared):
        wanted = f"one of {', '.join(declared.choices)}" if declared.choices else declared
        shown = f"{repr(value)[:_LONGEST_SHOWN]} ({type(value).__name__})"
        complain(name, f"{name} is declared as {wanted}, but was {shown}")
    elif declared.item is not None:
        yield f"len({name})", len(value)
        for item in value[:_MOST_ITEMS_READ]:
            yield from readings(f"{name}[]", item, declared.item, complain, inside)
    elif declared.kind not in ("entity", "group"):
        yield name, tuple(value) if declared.kind == "place" else value
    elif declared not in inside:
        for member, fact in declared.fields.items():
            path = f"{name}.{member}" if name else member
            part = _member(value, member, path, complain)
            yield from readings(path, part, fact.type, complain, (*inside, declared))


def check_scene(scene: Scene, complain: Complain) -> None:
    if len({sprite.id for sprite in scene.sprites}) < len(scene.sprites):
        complain("sprites", "two sprites of one scene have the same id")
    if unknown := sorted(set("".join(scene.tiles)) - set(scene.legend)):
        complain("legend", f"the scene's legend lacks the tile {unknown[0]!r}")


def _member(owner: Any, member: str, path: str, complain: Complain) -> Any:
    try:
        return getattr(owner, member)
    except Exception as error:
        where = "".join(f" at {described(*each)}" for each in users_frames(error)[-1:])
        complain(path, f"reading {path} raised {summary(error)}{where}")
        return None


def _fits(value: Any, declared: Type) -> bool:
    if getattr(value, "shape", None) == ():  # a numpy scalar
        value = value.item()
    match declared.kind:
        case "number":
            return _is_number(value)
        case "boolean":
            return isinstance(value, bool)
        case "text" if declared.enum:
            return isinstance(value, declared.enum)
        case "text":
            return isinstance(value, str) and (not declared.choices or value in declared.choices)
        case "place":
            is_point = isinstance(value, tuple) and len(value) in _COORDINATES
            return is_point and all(map(_is_number, value))
        case "list":
            return isinstance(value, list | tuple)
        case _:
            return not isinstance(value, numbers.Number | str)


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
