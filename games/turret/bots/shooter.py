"""The one bot, which plays in any of the styles."""

from collections.abc import Sequence
from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..kinds import TICK
from ..rules.lesson import Lesson
from ..rules.step import TurretYard
from ..world.board import along, bearing
from ..world.enemies import Enemy
from ..world.walking import SLACK
from .controls import Controls
from .styles import Style

_THINKS_EVERY = 4
_RETHINKS_POST = (3.0, 6.0)
# It fights back at a raider as near as this, however hurt it is.
_CORNERED = 4
_MINDS_RAIDERS = 8
_KEEPS_NEAR, _KEEPS_APART = 3, 6
_READS_FOR = 1.5
_PATIENCE = 15


class Shooter:
    """`style` may be changed in mid-match."""

    def __init__(self, style: Style, world: TurretYard, party: Party, chance: Random) -> None:
        self.style, self._world, self._party, self._chance = style, world, party, chance
        self._me, self._survey, self._controls = world.player, world.survey, Controls(world.player)
        self._turret = None
        self._asked_at: float | None = None

    def inputs(self) -> Sequence[Input]:
        world, controls = self._world, self._controls
        if world.turret is not self._turret:
            self._begin_round()
        for request in self._party.requests:
            controls.send("answer", request=request.id, answer="yes")
        if world.lesson is None or not self._study(world.lesson):
            has_arrived = self._goal is not None and controls.keys_toward(self._goal) == (0, 0)
            if has_arrived:
                self._goal = None
            has_killed = self._target is not None and self._target.health <= 0
            if has_arrived or has_killed or world.tick % _THINKS_EVERY == 0:
                self._think()
            controls.steer(self._goal)
            if self._target and self._me.loads_in <= TICK + SLACK:
                self._aim(self._target)
        return controls.flush()

    def _begin_round(self) -> None:
        chance, now = self._chance, self._world.time
        self._turret = self._world.turret
        self._sets_off = now + chance.uniform(*self.style.sets_off)
        self._boldness, self._turn = chance.random(), chance.choice((-1, 1))
        self._goal: Tile | None = None
        self._target: Enemy | None = None
        self._recovering = self._bursting = self._alarmed = self._is_fed_up = False
        self._burst_ends = self._reacts_at = self._rethinks_at = self._rested_at = now
        self._controls.hold("trigger", on=False)

    @property
    def _in_the_open(self) -> bool:
        return self._boldness < self.style.in_the_open

    def _think(self) -> None:
        world, me, style = self._world, self._me, self.style
        self._recovering = me.share < (1 if self._recovering else style.recovers_below)
        self._notice_danger()
        self._notice_stalemate()
        is_playing = world.time >= self._sets_off and bool(world.enemies)
        self._goal = self._where_to() if is_playing else None
        self._target = self._what_to_shoot() if is_playing else None
        self._controls.hold("trigger", on=self._target is not None)
        settled = self._goal is None and me.has_cover and (self._recovering or me.has_moved)
        creeping = style.creeps and not self._recovering and not self._alarmed
        self._controls.hold("crouch", on=self._target is None and (settled or creeping))

    def _notice_danger(self) -> None:
        """It sees that it is in danger, or out of it, only after its reaction time."""
        world, me = self._world, self._me
        in_danger = world.turret.threatens(me) or world.missiles.will_shell(me.at)
        if in_danger == self._alarmed:
            self._reacts_at = world.time + self._chance.uniform(*self.style.reaction)
        elif world.time >= self._reacts_at:
            self._alarmed = in_danger

    def _notice_stalemate(self) -> None:
        """On some maps its usual posts have no line of fire. It then shoots from anywhere."""
        world = self._world
        if self._recovering or not world.enemies:
            self._rested_at = world.time
        since = max(self._me.fired_at, self._sets_off, self._rested_at)
        self._is_fed_up |= world.time - since > _PATIENCE

    def _where_to(self) -> Tile | None:
        world, me, survey = self._world, self._me, self._survey
        if self._alarmed and world.missiles.will_shell(self._goal or me.at):
            return survey.safe_cover(me)
        if self._recovering:
            is_bound_for_cover = self._goal in world.board.sheltered
            if me.has_cover and not world.missiles.will_shell(me.at):
                return None
            return self._goal if is_bound_for_cover else survey.safe_cover(me)
        if self._is_fed_up:
            return None if survey.target(me) else self._goal or survey.vantage(me)
        if self.style.follows_marks and (mark := self._mark()):
            self._rethinks_at = world.time + self._chance.uniform(*_RETHINKS_POST) * 2
            return mark
        return self._goal or self._next_post()

    def _mark(self) -> Tile | None:
        return next((each.mark for each in self._world.companions if each.mark), None)

    def _next_post(self) -> Tile | None:
        world, me, survey = self._world, self._me, self._survey
        if world.turret.state == "wrecked" and survey.target(me) is None:
            return survey.vantage(me)
        if self._in_the_open:
            return survey.next_in_circle(me, self._turn)
        if world.time < self._rethinks_at and world.turret.state != "asleep" and me.has_cover:
            return None
        if world.rings.of[me.tile] != "close" or not me.has_cover:
            creep = survey.next_cover(me) if self.style.creeps else None
            return creep or survey.nearest(me, "close", me.tile)
        self._rethinks_at = world.time + self._chance.uniform(*_RETHINKS_POST)
        if survey.target(me) is None:
            return survey.vantage(me)
        return self._for_company() if world.turret.state != "asleep" else None

    def _for_company(self) -> Tile | None:
        me, world = self._me, self._world
        other = min(world.companions, key=me.distance_to, default=None)
        if other and self.style.company == "near" and me.distance_to(other) > _KEEPS_NEAR:
            return self._survey.nearest(me, "close", other.tile)
        if other and self.style.company == "apart" and me.distance_to(other) < _KEEPS_APART:
            return self._survey.nearest(me, "close", world.rings.mirrored(other.tile))
        return None

    def _what_to_shoot(self) -> Enemy | None:
        world, me, style = self._world, self._me, self.style
        raiders = [each for each in world.raiders if me.distance_to(each) < _MINDS_RAIDERS]
        in_sight = (each for each in raiders if self._survey.can_shoot(me.at, each.at))
        target = min(in_sight, key=me.distance_to, default=None) or self._survey.target(me)
        if target is None:
            return None
        if target is not world.turret and me.distance_to(target) < _CORNERED:
            return target
        ring = world.rings.of[me.tile]
        in_place = self._goal is None or (self._in_the_open and ring == "action")
        if self._recovering or (world.turret.state == "asleep" and not in_place):
            return None
        if self._alarmed and self._goal is None and me.has_cover:
            return None
        if world.time >= self._burst_ends:
            self._bursting = not self._bursting
            span = style.burst if self._bursting else style.pause
            self._burst_ends = world.time + self._chance.uniform(*span)
        return target if self._bursting else None

    def _aim(self, target: Enemy) -> None:
        me = self._me
        distance = me.distance_to(target)
        angle = bearing(me.at, target.ahead(distance / self._world.balance.gun.speed))
        angle += self._chance.gauss(0, self.style.aim_error)
        x, y = along(me.at, angle, distance)
        self._controls.hold("aim", x=round(x, 2), y=round(y, 2))

    def _study(self, lesson: Lesson) -> bool:
        """Do as a lesson says. False leaves the tick to ordinary play."""
        controls, step = self._controls, lesson.step
        if lesson.question:
            self._answer(lesson.question)
        elif step.win or (step.alarm and not lesson.goal and not step.do):
            return False
        doing = None if lesson.question or lesson.goal else step.do
        beat = self._world.tick // _THINKS_EVERY % 2 == 0
        is_walking = doing in ("move", "sneak")
        controls.steer(self._survey.aside(self._me) if is_walking else lesson.goal)
        controls.hold("aim", x=self._world.turret.x, y=self._world.turret.y)
        controls.hold("trigger", on=doing == "fire")
        controls.hold("crouch", on=doing in ("duck", "sneak") or (doing == "pop_out" and beat))
        if doing == "mark" and self._me.mark is None and (tile := self._survey.aside(self._me)):
            controls.send("mark", x=tile[0], y=tile[1])
        return True

    def _answer(self, opinion: str) -> None:
        if self._asked_at is None:
            self._asked_at = self._world.time
        if self._world.time - self._asked_at >= _READS_FOR:
            self._asked_at = None
            poles = next(each.poles for each in self._party.opinions if each.name == opinion)
            liked = [pole for pole in poles if pole in self.style.answers]
            self._controls.send("teach", opinion=opinion, pole=self._chance.choice(liked or poles))
            self._controls.send("answered")
