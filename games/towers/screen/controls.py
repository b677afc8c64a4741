"""Turns a person's keys and clicks into orders."""

import pygame

from ....engine.contract import Input
from ...kit.grid import Tile, tile_of
from ...kit.window import Window
from ...kit.window.keys import Keys
from ...kit.window.palette import RED, lighter
from ..rules.step import Towers
from .tools import REPAIR, TOOLS, Tool

_TOOL_KEYS = {ord(tool.key.lower()): tool for tool in TOOLS}
_URGENT = ("move", "heal")
_LAID_IN_ROWS = ("build_wall", "build_trench", REPAIR.action)


class Controls:
    def __init__(self, window: Window, world: Towers) -> None:
        self._window = window
        self._world = world
        self.tool: Tool | None = None
        self._dragged_over: list[Tile] = []
        self._keys = Keys(window.held, is_at_rest=not window.match.ticks)

    @property
    def active(self) -> bool:
        return not (self._window.watching or self._world.player.gone or self._window.match.over)

    @property
    def tile(self) -> Tile | None:
        """The tile under the mouse."""
        tile = (pointer := self._window.pointer) and tile_of(pointer)
        return tile if tile and tile in self._world.board.ground else None

    def orders(self) -> list[tuple[str, Tile]]:
        """The player's jobs in turn, with those that the next tick has yet to hear of."""
        current = self._world.player.task
        jobs = [(job.action, job.tile) for job in (current, *self._world.orders) if job]
        for given in self._window.pending:
            if given["kind"] == "order" and "x" in given:
                jobs.append((given["action"], (given["x"], given["y"])))
        return jobs

    def _kind_at(self, tile: Tile) -> str | None:
        """What stands on a tile, or is ordered for it."""
        if building := self._world.buildings.get(tile):
            return building.kind
        for action, where in self.orders():
            if where == tile and action.startswith("build_"):
                return action.removeprefix("build_")
        return None

    def action_at(self, tile: Tile) -> str:
        """What a click would order. A second click on a new building repairs it."""
        kind, suggested = self._kind_at(tile), self._world.suggest(tile)
        is_new = kind is not None and tile not in self._world.buildings
        if self.tool is None or suggested in ("mine", "heal"):
            return f"repair_{kind}" if is_new else suggested
        wants_repair = is_new or suggested.startswith("repair_")
        if kind and (
            self.tool is REPAIR or (self.tool.action.startswith("build_") and wants_repair)
        ):
            return f"repair_{kind}"
        return self.tool.action

    def pick(self, tool: Tool) -> None:
        if tool.instant:
            self._order(tool.action, None)
        else:
            self.tool = None if tool is self.tool else tool
            self._window.speaker.play("click")

    def start_waves(self) -> None:
        self._window.send({"kind": "start_waves"})

    def handle(self, event: pygame.event.Event) -> bool:
        if not self.active:
            return False
        if event.type == pygame.KEYDOWN:
            return self._press(event.key)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._click(event.button)
        elif event.type == pygame.MOUSEMOTION and pygame.BUTTON_LEFT in self._window.buttons:
            self._drag()
        return False

    def _press(self, key: int) -> bool:
        if key in _TOOL_KEYS:
            self.pick(_TOOL_KEYS[key])
        elif key == pygame.K_ESCAPE and self.tool:
            self.tool = None
        elif key == pygame.K_SPACE:
            self.start_waves()
        elif key == pygame.K_c:
            self._window.send({"kind": "cancel"})
        else:
            self._keys.tapped.add(key)
            return False
        return True

    def _click(self, button: int) -> None:
        tile = self.tile
        self._dragged_over = []
        if button == pygame.BUTTON_LEFT and tile:
            self._dragged_over = [tile]
            self._order(self.action_at(tile), tile)
        elif button == pygame.BUTTON_RIGHT:
            if tile and any(where == tile for _, where in self.orders()):
                self._window.send({"kind": "cancel", "x": tile[0], "y": tile[1]})
            else:
                self.tool = None

    def _drag(self) -> None:
        """Order each tile on the way to the mouse, so that a quick stroke leaves no gaps."""
        goal = self.tile
        if not (goal and self._dragged_over and self.tool and self.tool.action in _LAID_IN_ROWS):
            return
        x, y = self._dragged_over[-1]
        while (x, y) != goal:
            if abs(goal[0] - x) > abs(goal[1] - y):
                x += 1 if goal[0] > x else -1
            else:
                y += 1 if goal[1] > y else -1
            action = self.action_at((x, y))
            # A stroke passes over sound buildings without complaint.
            is_sound = (x, y) in self._world.buildings and self._world.suggest((x, y)) == "move"
            is_fresh = (x, y) not in self._dragged_over and not is_sound
            if is_fresh and action.startswith(("build", "repair")):
                self._order(action, (x, y))
            self._dragged_over.append((x, y))

    def _order(self, action: str, tile: Tile | None) -> None:
        order: dict[str, object] = {"kind": "order", "action": action}
        if tile is not None:
            # Said at once, so that a click on a paused game gets its answer too.
            is_planned = tile not in self._world.buildings and self._kind_at(tile)
            if not is_planned and (reason := self._world.why_not(action, tile)):
                self._window.hud.notify(reason, lighter(RED))
                self._window.speaker.play("refused")
                return
            order |= {"x": tile[0], "y": tile[1]}
        if action in _URGENT:
            order["now"] = True
        self._window.send(order)

    def inputs(self) -> list[Input]:
        return self._keys.take()[1] if self.active else []
