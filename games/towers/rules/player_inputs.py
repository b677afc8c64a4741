"""Turns the player's inputs into the avatar's tasks and steps."""

import math

from ....engine.contract import Input, Intent, Place
from ...kit.grid import Tile, heading_in, tile_of
from ..actions import BUILDS, BY_NAME, WORKS
from ..world.people import Task
from ..world.world import World
from .jobs import Jobs
from .player_events import PlayerEvents

_STILL = (0, 0)


class PlayerInputs:
    def __init__(self, world: World, jobs: Jobs, events: PlayerEvents) -> None:
        self._world, self._player = world, world.player
        self._jobs, self._events, self._queue = jobs, events, world.orders
        self._held: Tile = _STILL
        # A key that is pressed and let go within one tick still takes a step.
        self._tapped: Tile = _STILL
        self._walk_start: Tile | None = None

    def obey(self, given: Input) -> None:
        match given.get("kind"):
            case "order":
                self._order(str(given.get("action")), _tile_in(given), bool(given.get("now")))
            case "walk":
                self._steer(heading_in(given))
            case "cancel":
                self.drop(_tile_in(given))
            case "start_waves":
                self._world.waves.start_now()

    def why_not(self, action: str, wanted: Tile | None) -> str | None:
        legality = self._world.legality
        if action not in BY_NAME:
            return f"There is no action called '{action}'"
        tile = legality.tile_for(self._player, action, wanted)
        if tile is None:
            return "Choose a tile for that"
        if len(self._queue) >= self._world.balance.workers.most_orders:
            return "Too many orders are waiting"
        earlier = [
            task for task in self._world.pending() if task.tile == tile and task.action in WORKS
        ]
        if not earlier or action not in WORKS:
            refusal = legality.refusal(self._player, action, tile)
        elif action in BUILDS and earlier[-1].action != "delete_tower":
            return "There is an order for that tile already"
        else:
            # What the tile will be like is not known until its turn comes.
            refusal = legality.too_dear(action, tile)
        return refusal and refusal.reason

    def drop(self, tile: Tile | None = None) -> None:
        for task in self._world.pending():
            if tile in (None, task.tile):
                self._end(task)
        self._queue[:] = [task for task in self._queue if task.running]

    def advance(self) -> None:
        player = self._player
        if (
            player.up
            and (self._held != _STILL or self._tapped != _STILL)
            and not self._world.pending()
        ):
            self._walk_start = self._walk_start or player.tile
            moved = player.walk(self._jobs.stride, self._next_step)
            player.state = "walking" if moved else "idle"
            return
        self._end_walk()
        while self._queue and not player.task:
            self._begin(self._queue.pop(0))
        self._jobs.advance(player)

    def _order(self, action: str, wanted: Tile | None, now: bool) -> None:
        world, player = self._world, self._player
        tile = world.legality.tile_for(player, action, wanted)
        # A slip of the mouse must not cost the player the queue.
        if now and tile and action in BY_NAME and not world.legality.wrong_tile(action, tile):
            self.drop()
        if refusal := self.why_not(action, wanted):
            world.show("refused", tile or player.tile, text=refusal)
            return
        assert tile
        if player.task and player.task.action == "mine" and player.task.worked and not self._queue:
            self._end(player.task)
        task = Task(Intent(action, Place(*tile)), tile, world.purse)
        task.set_aside(world.price(action, tile))
        self._queue.append(task)
        world.show("ordered", tile, text=action)

    def _begin(self, task: Task) -> None:
        world = self._world
        task.set_aside(0)
        if task.action == "wait":
            task.tile = self._player.footing
        if refusal := world.legality.refusal(self._player, task.action, task.tile):
            task.fail(refusal.reason, refusal.word)
            world.show("refused", task.tile, text=refusal.reason)
        else:
            self._events.notice(task.action, task.tile)
            self._jobs.begin(self._player, task)

    def _end(self, task: Task) -> None:
        # Mining has no end of its own, so leaving the quarry is finishing the job.
        if task.action == "mine" and task.worked:
            self._jobs.finish(self._player, task)
        else:
            task.cancel()

    def _steer(self, direction: Tile) -> None:
        self._held = direction
        if direction != _STILL and self._player.up:
            self._tapped = direction
            self.drop()

    def _next_step(self, tile: Tile) -> Tile | None:
        """Where the keys point, sliding along whatever is in the way."""
        dx, dy = self._tapped if self._held == _STILL else self._held
        self._tapped = _STILL
        x, y = tile
        legal = [step for step, _ in self._world.board.ground.steps(tile)]
        wanted = ((x + dx, y + dy), (x + dx, y), (x, y + dy))
        return next((step for step in wanted if step in legal), None)

    def _end_walk(self) -> None:
        """A stretch of walking is one `move`, and only at its end is its place known."""
        player = self._player
        if self._walk_start not in (None, player.footing) and player.up:
            self._events.notice("move", player.footing)
            player.remember("move")
        self._walk_start, self._tapped = None, _STILL


def _tile_in(given: Input) -> Tile | None:
    x, y = given.get("x"), given.get("y")
    if isinstance(x, int | float) and isinstance(y, int | float) and math.isfinite(x + y):
        return tile_of((x, y))
    return None
