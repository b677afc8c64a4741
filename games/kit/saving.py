"""Saves a world and its bot, attribute by attribute, with no code of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ...behaviours.party.simple_body import SimpleBody
from ...engine.contract import Effect, Intent, Job, Marker, Refusal, Sprite
from ...engine.reading import Declaration
from ...engine.saving import Form, Schema, classes_under
from .level import TextMap
from .still import Still

_CONTRACT = (Effect, Intent, Job, Marker, Refusal, SimpleBody, Sprite)


@dataclass(frozen=True)
class Saving:
    """What a save may hold of a game: instances of the classes in `modules`, which are the names
    of modules or packages.

    A load makes the world as it was at the start, and fills it in. An attribute that holds a
    function, or one of the `fixed` classes, stays as it was made. `caches` names the attributes
    of a class that are not saved, each with None, or a function from its owner to a new value.
    """

    modules: Sequence[str]
    _: KW_ONLY
    fixed: Sequence[type] = ()
    caches: Mapping[type, Mapping[str, Callable[[Any], Any] | None]] = field(default_factory=dict)


def schema_of(saving: Saving, world: object, known: Mapping[str, object]) -> Schema:
    """`known` is what the world refers to and does not own, such as the party and the level."""
    from .grid import Grid
    from .paths import DistanceMap, Paths

    fixed = (Declaration, TextMap, *saving.fixed)
    own = {k: v for k, v in getattr(world, "__dict__", {}).items() if isinstance(v, fixed)}
    named = {**own, **known}
    kits = {cls.__name__: cls for cls in (*_CONTRACT, Paths, Still)}

    def refilled(parts: tuple[Any, int], old: Grid | None) -> Grid:
        grid = old or Grid(*parts[0].shape)
        grid.refill(*parts)
        return grid

    return Schema(
        {**classes_under(*saving.modules), **kits},
        {
            Grid: Form(lambda grid: (grid.costs, grid.version), refilled),
            DistanceMap: Form(DistanceMap.parts, lambda parts, _: DistanceMap(*parts)),
        },
        {name: each for root in named.items() for name, each in _with_declarations(*root)},
        fixed=fixed,
        caches={
            Paths: dict.fromkeys(("_version", "_graph", "_cuts", "_maps", "_lost")),
            **saving.caches,
        },
    )


def _with_declarations(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield name, value
    parts = vars(value) if isinstance(value, Declaration) else {}
    for key, part in parts.items():
        inner = part.items() if isinstance(part, dict) else [("", part)]
        for index, each in enumerate(part) if isinstance(part, list) else inner:
            if isinstance(each, Declaration):
                yield from _with_declarations(f"{name}.{key}.{index}".rstrip("."), each)
