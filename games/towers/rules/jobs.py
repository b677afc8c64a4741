"""Carries the workers' tasks out, a tick at a time: the walk, the work and what comes of it."""

from ....engine.contract import Refusal
from ...kit.grid import Tile
from ..actions import BUILDS, REPAIRS, UPGRADES, WORKS
from ..kinds import TICKS_PER_SECOND, ticks
from ..world.legality import OUT_OF_REACH
from ..world.people import Person, Task
from ..world.world import World

_STATES = {"mine": "mining", "heal": "healing", "move": "idle", "wait": "idle"}


class Jobs:
    def __init__(self, world: World) -> None:
        self._world, self._board, self._balance = world, world.board, world.balance
        self.stride = world.balance.workers.speed / TICKS_PER_SECOND

    def begin(self, person: Person, task: Task) -> None:
        """For a task that the laws allow."""
        task.set_aside(self._world.price(task.action, task.tile))
        if rival := self._world.legality.rival(person, task.action, task.tile):
            assert rival.task
            rival.task.fail("The player took the job over", "occupied")
        person.take(task)

    def advance(self, person: Person) -> None:
        if person.down_ticks:
            self._lie(person)
            return
        task = person.task
        if task and task.action in WORKS:
            person.worked_at = self._world.time
        if task and task.route_version != self._board.version:
            self._find_route(person, task)
        route = task.route if task and task.running else []
        if person.walk(self.stride, lambda _: route.pop() if route else None):
            person.state = "walking"
        elif task and task.running:
            person.state = _STATES.get(task.action, "working")
            person.face(*task.tile)
            self._work(person, task)
        else:
            person.state = "idle"
            self._make_room(person)

    def _make_room(self, person: Person) -> None:
        """An idle companion doesn't stand on top of someone else, where neither could be seen."""
        taken = [other.footing for other in self._world.people if other is not person]
        if person.is_player or person.tile not in taken:
            return
        steps = (step for step, _ in self._board.ground.steps(person.tile))
        person.heading = next((step for step in steps if step not in taken), None)

    def _lie(self, person: Person) -> None:
        person.down_ticks -= 1
        if not person.down_ticks:
            person.health, person.state = person.max_health, "idle"
            person.put(self._board.spring)
            self._world.show("revived", person.tile)

    def _find_route(self, person: Person, task: Task) -> None:
        """Also the moment to notice that a change on the board has spoilt the task."""
        legality = self._world.legality
        task.route_version = self._board.version
        if task.action == "wait":
            return
        if task.action in REPAIRS and task.tile in self._board.buildings:
            refusal = None
        else:
            refusal = legality.wrong_tile(task.action, task.tile)
        stand = None if refusal else legality.stand(person, task.action, task.tile)
        if stand is None:
            self._give_up(person, task, refusal or OUT_OF_REACH)
        else:
            task.route = self._board.paths.to(person.footing).route(stand)[:-1]

    def _work(self, person: Person, task: Task) -> None:
        task.worked += 1
        needed = max(1, ticks(self._balance.seconds[task.action]))
        task.progress = min(1.0, task.worked / needed)
        done = task.worked >= needed
        if task.action in REPAIRS:
            done = self._repair(task, needed) or done
        elif task.action == "heal":
            done = self._heal(person, task) and done
        elif task.action == "mine":
            self._mine(person, task)
            done = done and (not person.is_player or bool(self._world.orders))
        elif done and task.action in BUILDS:
            done = self._build(person, task, task.worked - needed)
        elif done and task.action in UPGRADES:
            tower = self._board.buildings[task.tile]
            tower.spent += task.price
            self._board.upgrade(tower, task.action)
            self._world.show("upgraded", task.tile, text=task.action)
        elif done and task.action == "delete_tower":
            self._demolish(task.tile)
        if done:
            self.finish(person, task)

    def finish(self, person: Person, task: Task) -> None:
        task.succeed()
        self._world.purse.account(task.price, person.is_player)
        person.remember(task.action)
        if task.action in WORKS:
            person.last_site = task.tile
            if person.is_player:
                self._world.party.event("player_finishes", action=task.action, place=task.tile)
            jobs = "player_jobs" if person.is_player else "companion_jobs"
            self._board.counts.add(task.tile, jobs)
        if task.action == "heal":
            self._world.show("healed", person.tile)

    def _repair(self, task: Task, needed: int) -> bool:
        building = self._board.buildings[task.tile]
        if building.weak:
            self._board.change_health(building, building.max_health / needed)
            if not building.weak:
                self._world.show("repaired", task.tile, text=building.kind)
        task.progress = building.share
        return not building.weak

    def _heal(self, person: Person, task: Task) -> bool:
        """True when healed. Under attack that may never be, so it also ends after a while."""
        healing = self._balance.workers.healing / TICKS_PER_SECOND
        person.health = min(person.max_health, person.health + healing)
        task.progress = person.share
        return person.share == 1 or task.worked >= ticks(self._balance.workers.longest_rest)

    def _mine(self, person: Person, task: Task) -> None:
        if task.worked % TICKS_PER_SECOND == 0:
            gold = self._balance.workers.mining
            self._world.purse.earn(gold)
            self._world.purse.player_savings += gold * person.is_player
            self._world.show("gold", task.tile, text=f"+{gold}")

    def _build(self, person: Person, task: Task, overdue: int) -> bool:
        world, tile = self._world, task.tile
        if not self._clear(tile):
            if overdue >= ticks(self._balance.building.waits_for_tile):
                self._give_up(person, task, Refusal("Someone is standing there", "occupied"))
            return False
        # Others have built since this task began, so only a test made now can be trusted.
        if blockade := world.legality.blockade(person, tile):
            self._give_up(person, task, blockade)
            return False
        if self._board.would_shut(tile):
            world.show("way_shut", tile)
        kind = BUILDS[task.action]
        self._board.build(world.new_id(), kind, tile, person.name)
        world.show("built", tile, text=kind)
        return True

    def _clear(self, tile: Tile) -> bool:
        """Whether nobody is on `tile`. A worker who is standing there is asked to step aside."""
        standing = [each for each in self._world.people if each.up and each.covers(tile)]
        for person in standing:
            if person.heading is None:
                self._step_aside(person)
        return not standing and not any(enemy.covers(tile) for enemy in self._world.enemies)

    def _step_aside(self, person: Person) -> None:
        board, tile = self._board, person.tile
        steps = [step for step, _ in board.ground.steps(tile)]
        steps.sort(key=lambda step: board.paths.cuts_off(tile, [step], board.town))
        if steps and not (person.task and person.task.route):
            person.heading = steps[0]

    def _demolish(self, tile: Tile) -> None:
        building = self._board.buildings[tile]
        refund = int(building.spent * self._balance.building.refund)
        self._board.remove(building)
        self._world.purse.gold += refund
        self._world.show("demolished", tile, text=building.kind)
        self._world.show("gold", tile, text=f"+{refund}")

    def _give_up(self, person: Person, task: Task, refusal: Refusal) -> None:
        task.fail(refusal.reason, refusal.word)
        if person.is_player:
            self._world.show("refused", task.tile, text=refusal.reason)
