"""When the waves come, and what is in them. A seed gives the same waves however it is played."""

from collections import Counter, deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ...kit.grid import Tile
from ...kit.setting import Setting
from ..balance import Balance
from ..kinds import EnemyKind, ticks
from ..level import TowersLevel


class _Recruit(NamedTuple):
    delay: int
    kind: EnemyKind
    gate: Tile


class Waves:
    def __init__(
        self, world: Setting[TowersLevel], balance: Balance, gates: tuple[Tile, ...], random: Random
    ) -> None:
        self._world, self._settings, self._random = world, world.level.waves, random
        self._growth, self._stats, self._gates = balance.waves, balance.enemies, gates
        self.number = 0
        self.first_at = ticks(self._settings.first_after)
        """The tick of the first wave, past or to come."""
        self._marching: deque[_Recruit] = deque()
        self._next = self._muster(1)

    @property
    def started(self) -> bool:
        return self.number > 0

    @property
    def next_in(self) -> float:
        return self._world.until(self._tick_of(self.number + 1))

    @property
    def coming(self) -> dict[EnemyKind, int]:
        counts = Counter(recruit.kind for recruit in self._next)
        return {kind: counts[kind] for kind in self._stats if counts[kind]}

    def start_now(self) -> None:
        if not self.started:
            self.first_at = self._world.tick

    def arrivals(self) -> Iterator[tuple[EnemyKind, Tile, float, float]]:
        """This tick's enemies: each one's kind, gate, toughness and ferocity."""
        world = self._world
        if world.tick >= self._tick_of(self.number + 1):
            self.number += 1
            self._marching, self._next = deque(self._next), self._muster(self.number + 1)
            world.show("wave", self._gates[0], text=str(self.number))
            world.party.event("wave_starts", wave=self.number)
        while self._marching and self._tick_of(self.number) + self._marching[0].delay <= world.tick:
            recruit, before, growth = self._marching.popleft(), self.number - 1, self._growth
            toughness = (1 + growth.health_rise * before) * growth.health_growth**before
            ferocity = 1 + growth.damage_rise * before
            yield recruit.kind, recruit.gate, toughness * self._settings.strength, ferocity

    def _tick_of(self, wave: int) -> int:
        return self.first_at + (wave - 1) * ticks(self._growth.every)

    def _muster(self, wave: int) -> list[_Recruit]:
        growth, stats = self._growth, self._stats
        count = min(growth.most, int(growth.first_count + growth.more_each_wave * (wave - 1)))
        due: list[EnemyKind] = [kind for kind in stats if stats[kind].from_wave <= wave]
        known = self._settings.kinds or due
        shares = [stats[kind].share for kind in known]
        kinds: list[EnemyKind] = self._random.choices(known, shares, k=count)
        # A kind's first wave always has one, so that the player meets them one at a time.
        for kind in known:
            if stats[kind].from_wave == wave:
                kinds[-1] = kind
        spread, gates = ticks(growth.spread_over), self._gates
        return [
            _Recruit(index * spread // count, kind, self._random.choice(gates))
            for index, kind in enumerate(kinds)
        ]
