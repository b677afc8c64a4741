"""Turns the player's inputs into what the avatar does.

- `{"kind": "walk", "dx": 1, "dy": 0}` holds a direction, until the next; 0 and 0 stops.
- `{"kind": "strike"}` sweeps the blade once.
- `{"kind": "order", "action": A, "x": X, "y": Y}` starts an action or a `knock`, and keeps at it
  until the place is reached, the zombie or spawner dead, or the tree or mine used up. `explore`
  with no place goes on until a zombie is near, or a house or spawner is found.
"""

import math
from collections.abc import Sequence

from ....engine.contract import Input, Intent, Place, Refusal
from ...kit.grid import Tile, heading_in
from ..actions import BY_NAME, KNOCK
from ..kinds import ticks
from ..world.world import World
from .body import Body
from .combat import Combat
from .jobs import Jobs
from .player_events import PlayerEvents
from .tasks import task_for
from .walking import Walking, face

_LOOK_AHEAD = 6
# Keys come and go many times a second, so a pause this short does not end a stretch.
_PAUSE = ticks(1)


class PlayerInputs:
    def __init__(
        self, world: World, walking: Walking, combat: Combat, jobs: Jobs, events: PlayerEvents
    ) -> None:
        self._walking, self._combat, self._jobs, self._events = walking, combat, jobs, events
        self._world, self._expedition = world, world.expedition
        self._player = world.expedition.player
        self._body = Body(world.expedition, jobs, self._player)
        self._heading = (0, 0)
        # While it explores by itself: the houses and spawners that were known when it set out.
        self._known: set[Tile] | None = None
        # For each thing done by key: the ticks when its stretch began, and was last kept up.
        self._stretches: dict[str, tuple[int, int]] = {}

    def advance(self, inputs: Sequence[Input]) -> None:
        for given in inputs:
            if given["kind"] == "walk":
                self._heading = heading_in(given)
                if any(self._heading):
                    self._drop_task()
            elif given["kind"] == "strike":
                self._strike()
            elif given["kind"] == "order":
                self._take_order(given)
        task = self._player.task
        if task and not task.running:
            self._player.task = None
            if task.goes_on:
                self._order(Intent(task.action, task.quarry or task.tile), is_new=False)
            elif task.status == "failure":
                self._refuse(task.reason)
            elif self._known is not None and self._is_uneventful():
                self._order(Intent("explore", self._next_frontier()), is_new=False)
        if any(self._heading) and self._player.task is None:
            self._walk()

    def _take_order(self, given: Input) -> None:
        action, self._known = given["action"], None
        place = Place(given["x"], given["y"]) if "x" in given and "y" in given else None
        if action == "explore" and place is None:
            place, self._known = self._next_frontier(), self._landmarks()
        self._order(Intent(action, place))

    def _next_frontier(self) -> Place:
        return Place(*next(iter(self._expedition.survey.frontiers(self._player)), self._player.at))

    def _landmarks(self) -> set[Tile]:
        known = self._expedition.chart.by_kind
        return known["house"] | known["spawner"]

    def _is_uneventful(self) -> bool:
        zombies = self._expedition.zombies_within(self._world.balance.people.sight, self._player.at)
        return not zombies and self._landmarks() == self._known

    def _order(self, intent: Intent, is_new: bool = True) -> None:
        if intent.action != KNOCK and intent.action not in BY_NAME:
            self._refuse(f"There is no action called {intent.action}")
            return
        task = task_for(self._expedition, self._player, intent)
        if isinstance(task, Refusal):
            if is_new:
                self._refuse(task.reason)
            return
        self._events.starts(self._body, "move" if task.action == KNOCK else task.action, task.tile)
        self._jobs.begin(self._player, task)

    def _strike(self) -> None:
        combat, player = self._combat, self._player
        if not combat.can_strike(player):
            return
        if player.action not in ("move", "explore", "attack", "destroy_spawner"):
            self._drop_task()
        zombies, spawners = combat.in_reach(player)
        if targets := [*spawners, *(zombie.at for zombie in zombies)]:
            action = "destroy_spawner" if spawners else "attack"
            if self._begins_stretch(action) and player.action != action:
                self._events.starts(self._body, action, targets[0])
                player.last_action = action
            face(player, targets[0])
        combat.strike(player)

    def _walk(self) -> None:
        player, (right, down) = self._player, self._heading
        if self._begins_stretch("walk"):
            scale = _LOOK_AHEAD / math.hypot(right, down)
            ahead = player.at[0] + right * scale, player.at[1] + down * scale
            frontier = self._expedition.chart.frontier
            is_new = any(math.dist(tile, ahead) < _LOOK_AHEAD for tile in frontier)
            self._events.starts(self._body, "explore" if is_new else "move", ahead)
            player.last_action = "explore" if is_new else "move"
        self._walking.steer(player, right, down)

    def _begins_stretch(self, name: str) -> bool:
        """Holding a key is one demonstration for each stint, as an order would be."""
        tick, stint = self._expedition.tick, ticks(self._world.balance.jobs.stint)
        began, kept_up = self._stretches.get(name, (-stint, -stint))
        is_new = tick - began >= stint or tick - kept_up > _PAUSE
        self._stretches[name] = (tick if is_new else began, tick)
        return is_new

    def _drop_task(self) -> None:
        if self._player.task:
            self._player.task.cancel()
            self._player.task = None

    def _refuse(self, reason: str) -> None:
        self._world.show("refused", self._player.at, text=reason)
