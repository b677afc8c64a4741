"""Giving orders: by key or from a menu, to one companion or to all, and then saying where."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from .....behaviours.sections.orders import Order, key_owner
from ...level import bounds_of
from .. import palette
from ..canvas import Canvas
from ..palette import GOLD, INK, RED, Colour
from ..pen import Point
from .order_menu import Choice, draw_menu
from .seat import Seat

_MOST_NAMED = 3
_DIGITS = 2
# A flag would hide a companion who is this near to it.
_ARRIVED = 0.7


class Picking(NamedTuple):
    """An order that waits for its place."""

    order: Order
    to: str | None


class Orders:
    """The match goes on while the menu is open, and other keys still reach the game."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._ui, self._match = seat, seat.ui, seat.match
        self.is_open = False
        self.picking: Picking | None = None
        self._to: str | None = None

    @property
    def shortcuts(self) -> dict[str, Order]:
        """An order whose key is taken has it only while the menu is open."""
        game, orders = self._match.game, self._match.party.orders
        return {each.key: each for each in orders if each.key and not key_owner(each.key, game)}

    @property
    def labels(self) -> dict[str, str]:
        """The order that each companion is under, by its name."""
        words = self._match.runtime.language.words
        return {
            str(agent.name): words(agent.tree.sections["orders"][agent.order.name].label)
            for agent in self._match.runtime.agents
            if agent.order is not None
        }

    @property
    def prompt(self) -> str:
        if self.picking is None:
            return ""
        order, to = self.picking
        return f"{_listed(self._hearers(order, to))}: {order.label}. Click where, or Esc cancels."

    def toggle(self, to: str | None = None) -> None:
        is_wanted = not self.is_open or (to is not None and to != self._to)
        self.close()
        self.is_open, self._to = is_wanted and bool(self._match.party.orders), to

    def close(self) -> None:
        self.is_open, self.picking, self._to = False, None, None

    def handle(self, event: pygame.event.Event) -> bool:
        is_busy = self.is_open or self.picking is not None
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and is_busy:
            self.close()
            return True
        if event.type == pygame.KEYDOWN:
            return self._press(event)
        if event.type != pygame.MOUSEBUTTONDOWN or event.button > pygame.BUTTON_RIGHT:
            return False
        if self.picking and event.button == pygame.BUTTON_LEFT:
            self._give_at_mouse(self.picking)
        else:
            self.close()
        return is_busy

    def _press(self, event: pygame.event.Event) -> bool:
        choices: dict[str, Callable[[], object] | None]
        choices = {key: partial(self._choose, order, None) for key, order in self.shortcuts.items()}
        if self.is_open:
            choices = {each.key: each.click for each in (*self._audience(), *self._choices())}
        if self.picking and self.picking.order.key in choices:
            choices[self.picking.order.key] = partial(self._give_at_mouse, self.picking)
        if self._match.party.orders:
            choices.setdefault("o", self.toggle)
        # Some keyboards have their digits on shifted keys.
        typed = (chr(event.key) if event.key < 128 else "", getattr(event, "unicode", ""))
        act = next((choices[key] for key in typed if key and choices.get(key)), None)
        if act is not None:
            act()
        return act is not None

    def _hearers(self, order: Order | None, to: str | None) -> list[str]:
        """With no order, those who are under one."""
        return [
            each.name
            for each in self._match.party.companions
            if to in (None, each.name)
            and (each.order if order is None else order.name in each.tree.sections["orders"])
        ]

    def _choose(self, order: Order | None, to: str | None) -> None:
        self.close()
        if not self._hearers(order, to):
            self._seat.speaker.play("refused")
            self._seat.notify("Nobody who knows that order has joined yet.", palette.lighter(RED))
        elif order is not None and order.needs_place:
            self.picking = Picking(order, to)
        else:
            self._give(order, to, None)

    def _give_at_mouse(self, picking: Picking) -> None:
        if (place := self._place()) is None:
            self._seat.speaker.play("refused")
            return
        self.close()
        self._give(*picking, [*place, *bounds_of(self._match.level).low[2:]])

    def _give(self, order: Order | None, to: str | None, at: Sequence[float] | None) -> None:
        name, label = (order.name, order.label) if order else (None, "As you were")
        self._seat.send(kind="companion_order", order=name, to=to, at=at)
        self._seat.notify(f"{_listed(self._hearers(order, to))}: {label}", GOLD)

    def _place(self) -> Point | None:
        """Under the mouse and on the map. A game with tiles gets a whole one."""
        ui, camera, scene = self._ui, self._seat.view.camera, self._seat.view.scene
        if ui.under_mouse or not camera.area.collidepoint(ui.mouse):
            return None
        x, y = (round(part, _DIGITS) for part in camera.to_place(ui.mouse))
        place = camera.to_tile(ui.mouse) if scene and scene.tiles else (x, y)
        bounds = bounds_of(self._match.level)
        sides = zip(bounds.low, place, bounds.high, strict=False)
        return place if all(low <= part < high for low, part, high in sides) else None

    def _audience(self) -> list[Choice]:
        taken = {each.key for each in self._match.party.orders}
        names = [None, *(each.name for each in self._match.party.companions)]
        return [
            Choice(
                name or "All",
                "" if str(number) in taken or number > 9 else str(number),
                partial(setattr, self, "_to", name),
                self._seat.colour_of(name or "") if name == self._to else None,
            )
            for number, name in enumerate(names)
        ]

    def _choices(self) -> list[Choice]:
        def choice(order: Order | None, label: str, key: str, note: str) -> Choice:
            click = partial(self._choose, order, self._to)
            return Choice(label, key, click if self._hearers(order, self._to) else None, note=note)

        orders = self._match.party.orders
        own = [choice(o, o.label, o.key, "then click where" * o.needs_place) for o in orders]
        return [*own, choice(None, "As you were", "\b", "ends the order")]

    def draw_menu(self, area: Rect) -> None:
        if self.is_open:
            draw_menu(self._ui, area, self._audience(), self._choices())

    def draw_flags(self, canvas: Canvas) -> None:
        """Where each companion has been sent, and where a click would send them."""
        flags: dict[Point, list[Colour]] = {}
        for agent in self._match.runtime.agents:
            if agent.order and agent.order.place:
                x, y, *_ = agent.order.place
                colours = flags.setdefault((x, y), [])
                if agent.place is None or math.dist(agent.place[:2], (x, y)) > _ARRIVED:
                    colours.append(palette.of_companion(agent.index or 0))
        if self.picking and (place := self._place()):
            canvas.tile(GOLD, *place, 0.6 + 0.4 * canvas.pulse)
            flags[place] = [self._seat.colour_of(name) for name in self._hearers(*self.picking)]
        for (x, y), colours in flags.items():
            _draw_flag(canvas, x, y, colours)

    def help_keys(self) -> Mapping[str, str]:
        keys = {key.upper(): order.label for key, order in self.shortcuts.items()}
        return {"O": "The menu, to tell just one", **keys} if self._match.party.orders else {}


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{len(names)} companions"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _draw_flag(canvas: Canvas, x: float, y: float, colours: Sequence[Colour]) -> None:
    """A pennant for each companion who is on the way, on one pole."""
    left, top, foot = x - 0.2, y - 0.85, y + 0.3
    canvas.ring(GOLD, x, y, 0.45)
    if not colours:
        return
    canvas.line(INK, 0.12, (left, top - 0.03), (left, foot + 0.03))
    canvas.line(palette.BONE, 0.06, (left, top), (left, foot))
    step = min(0.4, 0.8 / len(colours))
    for number, colour in enumerate(colours):
        high = top + number * step
        corners = [(left, high), (left + 0.6, high + step / 2), (left, high + step)]
        pixels = [canvas.camera.to_pixel(*corner) for corner in corners]
        pygame.draw.polygon(canvas.surface, colour, pixels)
        pygame.draw.aalines(canvas.surface, INK, True, pixels)
