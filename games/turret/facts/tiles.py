"""What a tree can ask of one tile, as `tile(place).NAME`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..kinds import Ring, TileKind

if TYPE_CHECKING:
    from ...kit.grid import Tile
    from ..world.people import Person
    from ..world.world import World


class TileFacts:
    kind: Annotated[TileKind, "What stands there."]
    ring: Annotated[Ring | None, "Which part of the map it is; absent if it can't be walked to."]
    cover: Annotated[
        float, "1 beside cover, 0.5 on it, and 0 in the open or too near the turret to hide."
    ]

    def __init__(self, world: World, viewer: Person, tile: Tile) -> None:
        self._world, self._viewer, self._tile = world, viewer, tile
        self.kind, self.ring = world.board.kind_of(tile), world.rings.of.get(tile)
        self.cover = world.terrain.cover.get(tile, 0.0)

    @property
    def traffic(self) -> float:
        """How many of the ways in from the outer ring cross it: 1 for the busiest tile."""
        return self._world.terrain.traffic.get(self._tile, 0.0)

    @property
    def danger(self) -> int:
        """How many enemies could attack somebody who stood there, within a second."""
        return sum(enemy.could_attack(self._tile) for enemy in self._world.enemies)

    @property
    def under_shell(self) -> bool:
        """A mortar's shell is about to land there."""
        return self._world.missiles.will_shell(self._tile)

    @property
    def behind_turret(self) -> bool:
        """As the turret now faces, a shot from there would strike its thin back."""
        return self._world.turret.has_back_to(self._tile)

    @property
    def taken(self) -> bool:
        """Somebody else stands there, or another companion is on the way."""
        return not self._world.survey.is_free(self._viewer, self._tile)
