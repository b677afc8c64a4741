"""A fighter's body: what its tree may ask of the game, and the carrying out of it."""

import itertools
import math
from collections.abc import Iterator, Sequence
from random import Random

from ....engine.contract import Intent, Job, Place, Refusal, Region
from ...kit.grid import Tile, tile_of
from ..actions import ACTIONS
from ..facts import Facts
from ..facts.tiles import TileFacts
from ..world.board import Point, bearing, turn_between
from ..world.people import Person
from ..world.walking import SLACK
from ..world.world import World
from .combat import Combat

_CHANNELS = {action.name: action.channel for action in ACTIONS}
_DOWN = ("it is knocked out; test 'me.down' first", "down")
_CROUCHING = ("sneak", "duck")
# A place with no enemy on it is shot at as if something this wide stood there.
_PLAIN_RADIUS = 0.5
# It faces the way that it walks unless it has fired within this many seconds.
_KEEPS_AIM = 0.6
_TURN_SHARE = 0.35
_HALF_A_TILE = 0.5


class Task(Job):
    def __init__(self, intent: Intent, now: float) -> None:
        super().__init__(intent)
        self.started, self.shots = now, 0


class Body:
    """A query nearly always asks about whole tiles, so each place is first looked up as it is."""

    def __init__(self, world: World, combat: Combat, person: Person, chance: Random) -> None:
        self._world, self.person = world, person
        self.facts = Facts(world, person)
        self.sees = world.terrain.sees
        self._tiles: dict[Sequence[float], TileFacts] = {}
        self._walked_from: Sequence[float] | None = None
        self._combat, self._chance = combat, chance
        self._tasks: dict[str, Task] = {}

    def places(self, action: str, region: Region | None) -> Iterator[Place]:
        """Enemies in sight for `fire`; else the tiles of a region, or with none the cover first."""
        world, person = self._world, self.person
        if action == "fire":
            points = (enemy.at for enemy in world.survey.targets(person))
        elif region is None:
            cover = sorted(world.rings.cover_spots, key=person.distance_from)
            points = dict.fromkeys(itertools.chain(cover, world.rings.of))
        else:
            points = sorted(world.rings.of, key=lambda tile: math.dist(tile, region.point[:2]))
        return (Place(*point) for point in points if region is None or point in region)

    def can(self, action: str, place: Sequence[float]) -> bool:
        if action == "fire":
            return any(self.places(action, Region.around(place, _HALF_A_TILE)))
        reachable = self._world.board.reachable
        return place in reachable or tile_of(place) in reachable

    def tile(self, place: Sequence[float]) -> TileFacts | None:
        if facts := self._tiles.get(place):
            return facts
        tile = tile_of(place)
        if tile not in self._tiles and tile in self._world.board.grid:
            self._tiles[tile] = TileFacts(self._world, self.person, tile)
        return self._tiles.get(tile)

    def walk(self, a: Sequence[float], b: Sequence[float]) -> float | None:
        """Cover, and the ground by the turret, count for more, as they do in choosing a way."""
        if a is not self._walked_from:
            self._walked_from, self._walks = a, self._world.terrain.walks_from(tile_of(a))
        return self._walks.get(b) or self._walks.get(tile_of(b))  # pyright: ignore[reportArgumentType]

    def start(self, intent: Intent) -> Job | Refusal:
        place = intent.place
        if not self.person.up:
            return Refusal(*_DOWN)
        if place is not None and not math.isfinite(sum(place)):
            return Refusal("that is not a place on the map", "nowhere")
        task = self._tasks[_CHANNELS[intent.action]] = Task(intent, self._world.time)
        return task

    def drop_errands(self) -> None:
        """Its places mean nothing in a new round."""
        for task in self._tasks.values():
            if task.intent.target is not None:
                task.fail("a new round began", "new_round")

    def work(self) -> None:
        person = self.person
        if not person.up:
            for task in self._tasks.values():
                task.fail(*_DOWN)
        person.goal = None
        stance, gun, voice = map(self._running, ("body", "gun", "voice"))
        if stance or gun:
            person.crouched = stance is not None and stance.intent.action in _CROUCHING
        if stance and stance.intent.target is None:
            self._hold(stance, stance.intent.params["seconds"])
        elif stance:
            self._walk(stance)
        if gun:
            self._fire(gun)
        if voice:
            self._mark(voice)

    def _running(self, channel: str) -> Task | None:
        task = self._tasks.get(channel)
        return task if task and task.running else None

    def _hold(self, task: Task, seconds: float) -> None:
        if self._world.time - task.started + SLACK >= seconds:
            task.succeed()

    def _tile(self, task: Task) -> Tile | None:
        place = task.intent.place
        if place is None:
            task.fail("its target has gone", "nowhere")
            return None
        return self._world.survey.standing_room(tile_of(place))

    def _walk(self, task: Task) -> None:
        person = self.person
        person.goal = goal = self._tile(task)
        if goal and person.walk_to(goal, person.speed):
            task.succeed()
        elif goal and self._world.time - person.fired_at > _KEEPS_AIM:
            turn = turn_between(person.angle, bearing((0, 0), person.pace))
            person.angle = (person.angle + _TURN_SHARE * turn) % math.tau

    def _mark(self, task: Task) -> None:
        tile = self._tile(task)
        self._hold(task, self._world.balance.fighters.marking)
        if tile and task.status == "success":
            self.person.point_at(tile)

    def _fire(self, task: Task) -> None:
        person, place, params = self.person, task.intent.place, task.intent.params
        if place is not None and not person.loaded:
            return
        if place is None or not self._world.survey.can_shoot(person.at, (place.x, place.y)):
            if task.shots:
                task.succeed()
            task.fail("there is no clear shot", "no_shot")
            return
        self._combat.fire(person, self._aim((place.x, place.y), params["accuracy"]))
        task.shots += 1
        if task.shots >= params["shots"]:
            task.succeed()

    def _aim(self, point: Point, accuracy: float) -> float:
        """True, allowing for the target's pace; or just wide. The bullet decides the rest."""
        person, gun, radius = self.person, self._world.balance.gun, _PLAIN_RADIUS
        for enemy in self._world.enemies:
            if enemy.at == point:
                point, radius = enemy.ahead(person.distance_to(enemy) / gun.speed), enemy.radius
                break
        angle = bearing(person.at, point)
        if self._chance.random() < accuracy:
            return angle
        wide = radius + self._chance.uniform(*gun.wide_by)
        swerve = math.asin(wide / max(person.distance_from(point), wide))
        return angle + self._chance.choice((-1, 1)) * swerve
