"""Saves a world and its bot, attribute by attribute, with no code of their own."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ...behaviours.party.simple_body import SimpleBody
from ...engine.contract import Effect, Intent, Job, Marker, Refusal, Sprite
from ...engine.reading import Declaration
from ...engine.saving import Decoder, Encoder, Form, Migration, SaveError, Schema, classes_under
from ...engine.saving.envelope import as_text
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


class WorldCodec:
    """`known` is what a world refers to and does not own, such as the party and the level."""

    def __init__(self, saving: Saving, world: object, known: Mapping[str, object]) -> None:
        from .grid import Grid
        from .paths import DistanceMap, Paths

        fixed = (Declaration, TextMap, *saving.fixed)
        own = {k: v for k, v in getattr(world, "__dict__", {}).items() if isinstance(v, fixed)}
        named = {**own, **known}
        kits = {cls.__name__: cls for cls in (*_CONTRACT, Paths, Still)}
        self._schema = Schema(
            {**classes_under(*saving.modules), **kits},
            {
                Grid: Form(lambda grid: (grid.costs, grid.version), _refilled),
                DistanceMap: Form(DistanceMap.parts, lambda parts, _: DistanceMap(*parts)),
            },
            {name: each for root in named.items() for name, each in _with_declarations(*root)},
            fixed=fixed,
            caches={
                Paths: dict.fromkeys(("_version", "_graph", "_maps")),
                **saving.caches,
            },
        )

    def encode(self, **parts: Any) -> str:
        encoder = Encoder(self._schema, _unknown)
        try:
            encoded = {key: encoder.encode(each) for key, each in parts.items()}
        except RecursionError:
            hint = "keep a long chain of objects in a list instead"
            raise SaveError("this game's objects are nested too deeply to be saved", hint) from None
        return as_text([encoded, encoder.table])

    def decode(self, save: Mapping[str, Any], *wanted: str, **made: Any) -> dict[str, Any]:
        """The parts that are `made` already are filled in, and those `wanted` are made anew."""
        parts, table = json.loads(save["world"])
        migration = Migration(save, save["game"])
        decoder = Decoder(self._schema, migration.table(table))
        decoder.reuse([parts[key] for key in made], tuple(made.values()))
        decoded = {key: decoder.decode(parts[key]) for key in (*made, *wanted)}
        decoder.make_caches()
        return migration.state(decoded)


def _with_declarations(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield name, value
    parts = vars(value) if isinstance(value, Declaration) else {}
    for key, part in parts.items():
        inner = part.items() if isinstance(part, dict) else [("", part)]
        for index, each in enumerate(part) if isinstance(part, list) else inner:
            if isinstance(each, Declaration):
                yield from _with_declarations(f"{name}.{key}.{index}".rstrip("."), each)


def _refilled(parts: tuple[Any, int], grid: Any) -> Any:
    from .grid import Grid

    costs, version = parts
    grid = grid or Grid(*costs.shape)
    grid.refill(costs, version)
    return grid


def _unknown(value: object) -> None:
    kind = type(value)
    hint = f"list '{kind.__module__}' in the game's Saving, or what holds it among its caches"
    raise SaveError(f"this game holds a {kind.__name__}, which can't be saved", hint)
