"""A scene as what has changed since the last one, and back again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, compress
from numbers import Real
from operator import itemgetter, ne
from typing import Any

from ..contract import Effect, Marker, Scene, Sprite
from .format import encode

_DECIMALS = 2
_MOST_KEPT = 20_000
_WHOLE_PARTS = ("legend", "markers", "stats")


class _Texts(dict[Any, str]):
    """Looking a value up is ten times as quick as rounding and encoding it, and the same recur."""

    def __missing__(self, value: Any) -> str:
        if len(self) >= _MOST_KEPT:
            self.clear()
        short = value
        if isinstance(value, Real):  # 3 and 3.0 are one key, so they must give one answer
            short = int(short) if short % 1 == 0 else round(float(short), _DECIMALS)
        self[value] = text = encode(short)
        return text


_text, _id = _Texts().__getitem__, itemgetter(0)


def _table(rows: Iterable[Sequence[Any]], width: int) -> str:
    """As JSON. It runs for all that moves on every tick, so no loop is left to Python."""
    cells = map(_text, chain.from_iterable(rows))
    text = "],[".join(map(",".join, zip(*[cells] * width, strict=True)))
    return f"[[{text}]]" if text else "[]"


class SceneEncoder:
    """The first scene is given whole, so a new encoder makes a keyframe."""

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._sprites: list[Sprite] = []
        self._ids: list[int | str] = []
        self._legend = self._markers = self._stats = None

    def changes(self, scene: Scene) -> str:
        """The members of a JSON object."""
        changes, rows, sprites = [], list(scene.tiles), list(scene.sprites)
        if len(rows) != len(self._rows):
            changes.append(f'"tiles":{encode(rows)}')
        elif rows != self._rows:
            differing = compress(enumerate(rows), map(ne, rows, self._rows))
            changes.append(f'"rows":{encode(list(differing))}')
        if scene.legend != self._legend:
            self._legend = dict(scene.legend)
            changes.append(f'"legend":{encode(self._legend)}')
        if scene.stats != self._stats:
            self._stats = dict(scene.stats)
            changes.append(f'"stats":{encode(self._stats)}')
        if (markers := list(scene.markers)) != self._markers:
            changes.append(f'"markers":{_table(markers, len(Marker._fields))}')
        if scene.effects:
            changes.append(f'"effects":{_table(scene.effects, len(Effect._fields))}')
        ids, before = list(map(_id, sprites)), self._sprites
        if ids != self._ids:
            by_id = dict(zip(self._ids, before, strict=True))
            before = [by_id.pop(each, None) for each in ids]
            changes += [f'"gone":[{",".join(map(_text, by_id))}]'] if by_id else []
        if moved := list(compress(sprites, map(ne, sprites, before))):
            changes.append(f'"sprites":{_table(moved, len(Sprite._fields))}')
        self._rows, self._sprites, self._ids, self._markers = rows, sprites, ids, markers
        return ",".join(changes)


class SceneDecoder:
    def __init__(self) -> None:
        self._rows: list[str] = []
        self._sprites: dict[int | str, Sprite] = {}
        self._parts: dict[str, Any] = {"legend": {}, "markers": [], "stats": {}}

    def apply(self, changes: dict[str, Any]) -> Scene:
        self._rows = list(changes.get("tiles", self._rows))
        for y, row in changes.get("rows", ()):
            self._rows[y] = row
        for key in changes.get("gone", ()):
            del self._sprites[key]
        self._sprites |= {values[0]: Sprite(*values) for values in changes.get("sprites", ())}
        self._parts |= {name: changes[name] for name in _WHOLE_PARTS if name in changes}
        return Scene(
            tuple(self._rows),
            self._parts["legend"],
            list(self._sprites.values()),
            [Marker(*values) for values in self._parts["markers"]],
            [Effect(*values) for values in changes.get("effects", ())],
            self._parts["stats"],
        )
