"""Turns keys and clicks into the game's inputs."""

import math
from typing import NamedTuple

import pygame

from ....engine.contract import Input
from ...kit.grid import tile_of
from ...kit.window import Window
from ...kit.window.keys import WALKING, Keys
from ..actions import BUILDS, DONE_TO
from ..world.expedition import Expedition
from ..world.legality import why_not
from ..world.people import Point

_TOOL_KEYS = {pygame.K_1: "build_tower", pygame.K_2: "build_wall"}
_USE_WITHIN = 2.6
_CLICK_SLACK = 0.75


class Order(NamedTuple):
    action: str
    at: Point


class Controls:
    def __init__(self, window: Window, expedition: Expedition) -> None:
        self._window, self._expedition = window, expedition
        self.tool: str | None = None
        """The building that the next click places."""
        self._keys = Keys(window.held, is_at_rest=not window.match.ticks)

    @property
    def active(self) -> bool:
        window = self._window
        return self._expedition.player.alive and not (window.watching or window.match.over)

    def handle(self, event: pygame.event.Event) -> bool:
        if not self.active:
            return False
        if event.type == pygame.KEYDOWN:
            return self._press(event.key)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.tool = None
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if order := self.at_pointer:
                self.send(*order)
                self._put_away_if_done(order)
            return True
        return False

    def inputs(self) -> list[Input]:
        keys, inputs = self._keys.take()
        return [*inputs, {"kind": "strike"}] if pygame.K_SPACE in keys else inputs

    @property
    def at_pointer(self) -> Order | None:
        """What a click would do."""
        pointer, expedition = self._window.pointer, self._expedition
        if pointer is None or not self.active:
            return None
        x, y = tile = tile_of(pointer)
        if self.tool:
            return Order(self.tool, tile)
        zombie = expedition.nearest_zombie(pointer)
        if zombie and math.dist(zombie.at, pointer) <= _CLICK_SLACK:
            return Order("attack", zombie.at)
        # Tall things reach into the tile above their own.
        things = [tile, (x, y + 1)] if pointer[1] > y else [tile]
        return next(filter(None, map(self._work_on, things)), None) or self._going_to(tile)

    @property
    def at_hand(self) -> Order | None:
        """What the E key would do."""
        player, chart = self._expedition.player, self._expedition.chart
        near = [tile for tile in chart.things if math.dist(tile, player.at) <= _USE_WITHIN]
        near.sort(key=lambda tile: (chart.things[tile].kind != "house", math.dist(tile, player.at)))
        return next(filter(None, map(self._work_on, near)), None)

    def send(self, action: str, at: Point | None = None) -> None:
        where = {"x": at[0], "y": at[1]} if at else {}
        self._window.send({"kind": "order", "action": action, **where})

    def strike(self) -> None:
        self._keys.tapped.add(pygame.K_SPACE)

    def use(self) -> None:
        if order := self.at_hand:
            self.send(*order)
        else:
            self._window.hud.notify("Stand by a tree, a mine, a house or a damaged building.")

    def rest(self) -> None:
        self.send("rest")

    def explore(self) -> None:
        self.send("explore")

    def go(self, at: Point) -> None:
        if self.active:
            self.send(*self._going_to(tile_of(at)))

    def pick(self, tool: str) -> None:
        self.tool = None if self.tool == tool else tool

    def _put_away_if_done(self, order: Order) -> None:
        """Walls come in rows, so that tool stays in hand for as long as there is money for one."""
        if order.action in BUILDS:
            is_placed = why_not(self._expedition, order.action, tile_of(order.at)) is None
            kind = BUILDS[order.action]
            if self._expedition.lacks(kind) or (is_placed and kind == "tower"):
                self.tool = None

    def _press(self, key: int) -> bool:
        actions = {pygame.K_e: self.use, pygame.K_r: self.rest, pygame.K_x: self.explore}
        if key in actions:
            actions[key]()
        elif key in _TOOL_KEYS:
            self.pick(_TOOL_KEYS[key])
        elif key == pygame.K_ESCAPE and self.tool:
            self.tool = None
        elif key == pygame.K_SPACE or key in WALKING:
            self._keys.tapped.add(key)
        else:
            return False
        return True

    def _work_on(self, tile: tuple[int, int]) -> Order | None:
        for action in DONE_TO:
            if why_not(self._expedition, action, tile) is None:
                return Order(action, tile)
        return None

    def _going_to(self, tile: tuple[int, int]) -> Order:
        chart = self._expedition.chart
        return Order("explore" if tile in chart.unseen and chart.frontier else "move", tile)
