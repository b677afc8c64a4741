"""The one way from the true cave to the party's chart: what is in sight is copied across."""

import itertools
from functools import cache

import numpy as np
import tcod.constants
import tcod.map

from ....engine.contract import Place
from ...kit.grid import Tile, tile_of
from ..world.chart import Sighting
from ..world.narrows import Narrows
from ..world.people import BUILDINGS
from ..world.world import World
from .player_events import PlayerEvents


class Lookout:
    """Only rock blocks sight, so the view from a tile never changes and is worked out once."""

    def __init__(self, world: World, events: PlayerEvents) -> None:
        self._events = events
        layout = world.layout
        self._world, self._chart, self._floor = world, world.expedition.chart, layout.floor
        self._size = layout.width, layout.height
        clear = np.zeros(self._size, dtype=bool)
        clear[tuple(zip(*layout.floor, strict=True))] = True
        # Rock all round, so that a view from the map's edge is like any other.
        sights = [each.sight for each in world.balance.things.values()]
        self._margin = max(world.balance.people.sight, *sights)
        self._clear = np.pad(clear, self._margin)
        self._narrows = Narrows(layout.floor)
        self._views: dict[tuple[Tile, int], frozenset[Tile]] = {}
        self._eyes: list[tuple[Tile, int]] = []
        self.lit_by_buildings: frozenset[Tile] = frozenset()
        self.stale: set[Tile] = set(layout.things)
        """The tiles whose things have changed since the party last saw them."""

    def view(self, tile: Tile, radius: int) -> frozenset[Tile]:
        if (tile, radius) not in self._views:
            self._views[tile, radius] = self._compute_view(tile, radius)
        return self._views[tile, radius]

    def relight(self) -> None:
        """Call when a building has gone up or come down."""
        stats, things = self._world.balance.things, self._world.things.values()
        lamps = [(each.tile, stats[each.kind].sight) for each in things if each.kind in BUILDINGS]
        self.lit_by_buildings = frozenset().union(*(self.view(*lamp) for lamp in lamps))
        self._eyes = []

    def look(self) -> None:
        world, chart = self._world, self._chart
        sight = world.balance.people.sight
        eyes = [(person.tile, sight) for person in world.expedition.living]
        if eyes != self._eyes:
            self._eyes = eyes
            views = [self.view(*eye) for eye in eyes]
            if views and world.expedition.player.alive:
                self._events.lit_up(len(views[0] & chart.unseen & self._floor))
            chart.lit = self.lit_by_buildings.union(*views)
            self._reveal(chart.lit & chart.unseen)
        for tile in sorted(self.stale & chart.lit):
            self.copy(tile)
        lit, chart.zombies = chart.lit, []
        for zombie in world.horde.zombies:
            at = zombie.at
            zombie.in_sight = (at if at == zombie.tile else tile_of(at)) in lit
            if zombie.in_sight:
                chart.zombies.append(zombie)

    def copy(self, tile: Tile) -> None:
        world, thing = self._world, self._world.things.get(tile)
        self.stale.discard(tile)
        if thing is None:
            self._chart.note(tile, None)
            return
        vacant = thing.kind == "house" and not thing.dweller
        if thing.kind in ("spawner", "house") and not vacant and tile not in self._chart.things:
            world.party.event(f"{thing.kind}_found", place=Place(*tile))
            world.show(f"{thing.kind}_found", tile)
        self._chart.note(tile, Sighting(thing.kind, thing.health / thing.full_health, vacant))

    def _reveal(self, new: frozenset[Tile]) -> None:
        if not new:
            return
        chart = self._chart
        chart.reveal(new & self._floor, new - self._floor)
        self._world.expedition.discovered_at = self._world.expedition.tick
        for span in self._narrows.proved(new, chart.unseen):
            chart.add_choke(span)

    def _compute_view(self, tile: Tile, radius: int) -> frozenset[Tile]:
        left, top = (part + self._margin - radius for part in tile)
        square = slice(left, left + 2 * radius + 1), slice(top, top + 2 * radius + 1)
        seen = tcod.map.compute_fov(
            self._clear[square], (radius, radius), algorithm=tcod.constants.FOV_PERMISSIVE_8
        )
        tiles = _tiles(self._size, self._margin)[square]
        return frozenset(
            filter(None, tiles[seen & _disc(radius)[: len(seen), : len(seen.T)]].tolist())
        )


@cache
def _disc(radius: int) -> np.ndarray:
    steps = np.arange(-radius, radius + 1) ** 2
    return steps[:, None] + steps <= radius * (radius + 1)


@cache
def _tiles(size: tuple[int, int], margin: int) -> np.ndarray:
    """Each tile as a tuple, made once, and None in the margin."""
    every = itertools.product(*map(range, size))
    return np.pad(np.fromiter(every, object).reshape(size), margin, constant_values=None)  # pyright: ignore[reportCallIssue, reportArgumentType]
