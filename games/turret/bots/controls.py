"""A bot's keyboard and mouse: it has eight directions, and sends only what changes."""

from typing import Any

from ....engine.contract import Input
from ...kit.grid import Tile
from ..world.people import Person

# A little more than half of a tick's step, or it would hop to and fro over the middle of a tile.
_NEAR_ENOUGH = 0.12


class Controls:
    def __init__(self, player: Person) -> None:
        self._player = player
        self._held: dict[str, dict[str, Any]] = {}
        self._inputs: list[Input] = []

    def send(self, kind: str, **fields: Any) -> None:
        self._inputs.append({"kind": kind, **fields})

    def hold(self, kind: str, **fields: Any) -> None:
        if self._held.get(kind) != fields:
            self._held[kind] = fields
            self.send(kind, **fields)

    def keys_toward(self, goal: Tile) -> tuple[int, int]:
        player = self._player
        x, y = player.board.paths.to(goal).step(player.tile) or goal
        return _key(x - player.x), _key(y - player.y)

    def steer(self, goal: Tile | None) -> None:
        dx, dy = self.keys_toward(goal) if goal else (0, 0)
        self.hold("walk", dx=dx, dy=dy)

    def flush(self) -> list[Input]:
        inputs, self._inputs = self._inputs, []
        return inputs


def _key(offset: float) -> int:
    return (offset > _NEAR_ENOUGH) - (offset < -_NEAR_ENOUGH)
