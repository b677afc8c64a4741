"""Carries each person's job on by one tick."""

import math
from collections.abc import Callable

from ..actions import BUILDS, FIGHTS, GATHERS, KNOCK
from ..kinds import TICK
from ..world.legality import why_not
from ..world.people import Person, Point, Task, Thing
from ..world.world import World
from .buildings import Buildings
from .combat import Combat
from .walking import Walking, face

_ARRIVED = 0.05
_CAUGHT_UP = 1.8
# An explorer who is this near has seen what there was to see.
_CLOSE_LOOK = 3
# Fighters close in a little further than they must, so that one step does not lose the target.
_FOOTWORK = 0.3


class Jobs:
    def __init__(
        self,
        world: World,
        walking: Walking,
        buildings: Buildings,
        combat: Combat,
        open_house: Callable[[Thing], None],
    ) -> None:
        self._walking, self._buildings, self._combat, self._open_house = (
            walking,
            buildings,
            combat,
            open_house,
        )
        self._world, self._expedition, self._rules = world, world.expedition, world.balance.jobs
        self._reach = world.balance.people.reach

    def begin(self, person: Person, task: Task) -> None:
        if person.task:
            person.task.fail("Another job took its place")
        person.task, person.route = task, []

    def advance(self, person: Person) -> None:
        task = person.task
        if task is None or not task.running:
            return
        if task.action in FIGHTS:
            self._fight(person, task)
        elif task.action in ("move", "explore"):
            self._travel(person, task)
        elif task.action == "rest":
            self._rest(person, task)
        elif task.action == "wait":
            if self._toil(task):
                task.succeed()
        else:
            self._work(person, task)
        if task.status == "success" and task.action != KNOCK:
            person.last_action = task.action

    def _fight(self, person: Person, task: Task) -> None:
        target = task.quarry.place if task.quarry else task.tile
        spawners = self._expedition.chart.by_kind["spawner"]
        if target is None or not (task.quarry or task.tile in spawners):
            task.succeed()
            return
        if math.dist(person.at, target) > self._reach - _FOOTWORK:
            self._approach(person, task, target, self._reach - _FOOTWORK)
        if math.dist(person.at, target) <= self._reach:
            face(person, target)
            self._combat.strike(person)
        self._end_stint(task)

    def _travel(self, person: Person, task: Task) -> None:
        goal = task.quarry.place if task.quarry else task.tile
        if goal is None:
            task.fail("It has gone", "nothing")
            return
        reach = _CAUGHT_UP if task.quarry else _ARRIVED
        if task.action == "explore" and task.tile not in self._expedition.chart.frontier:
            reach = _CLOSE_LOOK
        if math.dist(person.at, goal) > reach:
            self._approach(person, task, goal, reach)
        if math.dist(person.at, goal) <= reach:
            task.succeed()
        self._end_stint(task)

    def _rest(self, person: Person, task: Task) -> None:
        healing = self._world.balance.people.healing * TICK
        person.health = min(person.full_health, person.health + healing)
        if person.share == 1:
            self._world.show("healed", person.at)
            task.succeed()

    def _work(self, person: Person, task: Task) -> None:
        if refusal := why_not(self._expedition, task.action, task.tile):
            task.fail(refusal.reason, refusal.word)
        elif math.dist(person.at, task.tile) > self._reach:
            self._approach(person, task, task.tile, self._reach - _FOOTWORK)
            if self._expedition.since(task.started_at) >= self._rules.errand and task.running:
                task.goes_on = True
                task.fail("It is too far for one job", "far")
        else:
            face(person, task.tile)
            if self._toil(task):
                self._finish(task)

    def _finish(self, task: Task) -> None:
        thing = self._world.things.get(task.tile)
        if task.action in BUILDS:
            if not self._buildings.build(BUILDS[task.action], task.tile):
                task.fail("A zombie is in the way", "occupied")
        elif thing is None:
            task.fail("It has gone", "nothing")
        elif task.action in GATHERS:
            self._buildings.gather(thing)
            task.goes_on = thing.health > 0
        elif task.action == KNOCK:
            self._open_house(thing)
        else:
            self._buildings.repair(thing)
        task.succeed()

    def _toil(self, task: Task) -> bool:
        task.progress = min(1, task.progress + TICK / self._rules.seconds[task.action])
        return math.isclose(task.progress, 1)

    def _approach(self, person: Person, task: Task, goal: Point, reach: float) -> None:
        if not self._walking.toward(person, goal, reach):
            task.fail("There is no known way there", "no_way")

    def _end_stint(self, task: Task) -> None:
        if task.running and self._expedition.since(task.started_at) >= self._rules.stint:
            task.goes_on = True
            task.succeed()
