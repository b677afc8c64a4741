"""A scene as what has changed since the last one, and back again."""

from __future__ import annotations

from numbers import Real
from typing import Any

from ..contract import Effect, Marker, Scene, Sprite

_DECIMALS = 2
_MOST_KEPT = 20_000
_WHOLE_PARTS = ("legend", "markers", "stats")


class _Rounded(dict[Any, Any]):
    """Looking a number up is ten times as quick as rounding it, and the same few recur."""

    def __missing__(self, value: Any) -> Any:
        if len(self) >= _MOST_KEPT:
            self.clear()
        short = round(float(value), _DECIMALS) if isinstance(value, Real) else value
        # 3 and 3.0 are one key, so they must give one answer.
        self[value] = int(short) if isinstance(short, float) and short.is_integer() else short
        return self[value]


_short = _Rounded().__getitem__


def _rounded(values: tuple[Any, ...]) -> list[Any]:
    """For a marker or an effect."""
    return [values[0], *map(_short, values[1:-1]), values[-1]]


def _sprite(sprite: Sprite) -> tuple[Any, ...]:
    id, kind, x, y, health, angle, state, label = sprite
    return id, kind, _short(x), _short(y), _short(health), _short(angle), state, label


class SceneEncoder:
    """The first scene is given whole, so a new encoder makes a keyframe."""

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._sprites: dict[int | str, Sprite] = {}
        self._parts: dict[str, Any] = {}

    def changes(self, scene: Scene) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        rows = list(scene.tiles)
        if len(rows) != len(self._rows):
            changes["tiles"] = rows
        elif rows != self._rows:
            changes["rows"] = [[y, row] for y, row in enumerate(rows) if row != self._rows[y]]
        sprites = {sprite.id: sprite for sprite in scene.sprites}
        before = self._sprites
        parts = {
            "legend": dict(scene.legend),
            "markers": [_rounded(marker) for marker in scene.markers],
            "stats": dict(scene.stats),
        }
        lists = {
            "sprites": [_sprite(each) for each in scene.sprites if before.get(each.id) != each],
            "gone": [key for key in before if key not in sprites],
            "effects": [_rounded(effect) for effect in scene.effects],
        }
        changes |= {name: part for name, part in parts.items() if part != self._parts.get(name)}
        changes |= {name: entries for name, entries in lists.items() if entries}
        self._rows, self._sprites, self._parts = rows, sprites, parts
        return changes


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
