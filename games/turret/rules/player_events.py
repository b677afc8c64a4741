"""Notices how the player plays, and tells the party. What that means is for a tree to say."""

import math
from typing import Any, NamedTuple

from ....engine.contract import Place
from ..kinds import TICKS_PER_SECOND
from ..world.board import Point
from ..world.enemies import Enemy
from ..world.people import Person
from ..world.walking import NEVER, SLACK
from ..world.world import World

_INNER = ("action", "close")
_AT_MARK = 0.5


class Walk(NamedTuple):
    start: Point
    companion: Point
    is_free: bool


class PlayerEvents:
    def __init__(self, world: World) -> None:
        self._world, self._player, self._stats = world, world.player, world.balance.habits
        self.begin_round()

    def begin_round(self) -> None:
        self._began = self._waited_until = self._world.time
        self._walk: Walk | None = None
        self._has_set_off = self._is_entered = False
        self._judged_hit = self._recovered_from = self._killed_at = NEVER
        self._lowest = 1.0

    def step(self) -> None:
        if not self._world.enemies:
            return
        self._watch_first_moves()
        self._watch_marks()
        self._watch_wounds()
        self._watch_company()
        is_due = self._world.tick % TICKS_PER_SECOND == 0
        if is_due and self._player.has_moved and not self._is_resting():
            self._tell("player_spends_time", ring=self._world.rings.of[self._player.tile])

    def opened_fire(self, by: Person) -> None:
        """A first shot that a companion was already in place for was left to the player."""
        turret = self._world.turret
        if by.is_player and min(self._world.people, key=turret.distance_to) is by:
            self._tell("player_acts_first", move="opens_fire")

    def shot_landed(self, by: Person, struck: Enemy | None, flight: float) -> None:
        """A bullet that was in the air when an enemy fell may well have been aimed true."""
        if by.is_player and struck:
            self._tell("player_hits", enemy=struck.kind)
        elif by.is_player and self._world.time - self._killed_at > flight:
            self._tell("player_misses")

    def killed(self, enemy: Enemy, by: Person) -> None:
        self._killed_at, place = self._world.time, Place(*enemy.at)
        self._tell("enemy_killed", enemy=enemy.kind, by=by.name, harm=enemy.harm, place=place)

    def _tell(self, event: str, **fields: Any) -> None:
        # In a lesson the player does as told, and that must not blur the answers.
        if not self._world.level.script:
            self._world.party.event(event, **fields)

    def _is_resting(self) -> bool:
        holds_fire = self._world.time - self._player.fired_at > self._stats.holds_fire
        return holds_fire and self._player.share < 1

    def _watch_first_moves(self) -> None:
        world, now = self._world, self._world.time
        if not self._has_set_off:
            self._has_set_off = self._player.has_moved
            if self._has_set_off and now - self._began <= self._stats.at_once:
                self._tell("player_acts_first", move="sets_off")
            elif now - self._waited_until + SLACK >= self._stats.waiting:
                self._waited_until = now
                self._tell("player_waits")
        if not self._is_entered:
            inside = [each for each in world.people if world.rings.of[each.tile] in _INNER]
            self._is_entered = bool(inside)
            if inside == [self._player]:
                self._tell("player_acts_first", move="goes_in")

    def _watch_marks(self) -> None:
        for companion in self._world.companions:
            if companion.mark and self._player.distance_from(companion.mark) < _AT_MARK:
                companion.mark = None
                self._walk = self._walk and self._walk._replace(is_free=False)
                if self._player.moving:
                    self._tell("player_follows")

    def _watch_wounds(self) -> None:
        player, hit_at = self._player, self._player.hit_at
        if hit_at == self._world.time:
            self._lowest = player.share
        if hit_at > self._judged_hit and player.fired_at - hit_at >= self._stats.fights_on_after:
            self._judged_hit = hit_at
            self._tell("player_fights_on", health=self._lowest)
        if hit_at > self._recovered_from and player.healing:
            self._recovered_from = self._judged_hit = hit_at
            if self._is_resting():
                self._tell("player_recovers", health=self._lowest)

    def _watch_company(self) -> None:
        """Judges each walk in a fight by where it ends, against where the companion stood as it
        began. A flight to cover, or a walk to a companion's mark, shows no preference."""
        world, player, stats = self._world, self._player, self._stats
        if self._walk is None:
            companion = min(world.companions, key=player.distance_to, default=None)
            if companion and player.moving:
                is_free = world.turret.state != "asleep"
                self._walk = Walk(player.at, companion.at, is_free)
        elif world.time - player.moved_at > stats.settles_after:
            walk, self._walk = self._walk, None
            if not walk.is_free or self._is_resting():
                return
            after = player.distance_from(walk.companion)
            change = after - math.dist(walk.start, walk.companion)
            if change < -stats.stride and after < stats.near:
                self._tell("player_closes_in")
            elif change > stats.stride and after > stats.apart:
                self._tell("player_keeps_away")
