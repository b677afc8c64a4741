"""Shows what a companion means to do: its plan and variables, and on the map its regions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect

from ...behaviours.party.agent import Agent
from ...behaviours.party.runtime import Runtime
from ...engine.wording import at
from ...games.kit.window import Canvas, Ui
from ...games.kit.window.palette import FAINT, MUTED, WHITE, Colour
from ...learners import Locator
from ..node_states import plan_of, source_of, spoken_variables

_LINE = 17
_MOST_CHOICES = 3
PLAN_HEIGHT = (_MOST_CHOICES + 2) * _LINE
# How opaque the busiest region and the borders are, out of 255.
_DEEPEST_TINT, _BORDER = 85, 170


def draw_plan(ui: Ui, area: Rect, agent: Agent, colour: Colour) -> None:
    plan, y = plan_of(agent), area.top + _LINE / 2
    ui.text("PLAN", area.left, y, 11, MUTED)
    if plan is None:
        intents = [order.intent for order in agent.channels.holders.values()]
        doing = " and ".join(f"{each.action}{at(each.place)}" for each in intents)
        text = f"None: the tree itself chose {doing}." if doing else "None at the moment."
        ui.paragraph(text, area.left, area.top + _LINE, area.width, 12, FAINT)
        return
    ui.text(f"from {source_of(plan)}", area.right, y, 11, FAINT, "right")
    for rank, (action, confidence) in enumerate(plan.choices[:_MOST_CHOICES]):
        y += _LINE
        label, ink = (action, MUTED) if rank else (action + at(plan.place), WHITE)
        ui.text(label, area.left, y, 12, ink, width=area.width - 110)
        ui.meter(Rect(area.right - 104, y - 3, 68, 6), confidence, FAINT if rank else colour)
        ui.text(f"{confidence:.0%}", area.right, y, 11, ink, "right")
    if plan.ruled_out:
        action, reason = plan.ruled_out[-1]
        ui.text(f"not {action}: {reason}", area.left, y + _LINE, 11, FAINT, width=area.width)


def variables_text(agent: Agent) -> str:
    return ",  ".join(f"{name} = {text}" for name, text in spoken_variables(agent).items())


def draw_regions(canvas: Canvas, runtime: Runtime, agent: Agent, colour: Colour) -> None:
    """Each locator's regions, tinted by how much the player has done there."""
    for locator in agent.learners.values():
        if not isinstance(locator, Locator):
            continue
        is_relative = locator.settings.relative_to == "player"
        origin = runtime.player_place
        if is_relative and origin is None:
            continue
        visits = locator.regions.visits()
        most = max([1, *visits.values()])
        offset = origin if is_relative and origin else (0, 0)
        (left, top), (right, bottom) = _in_view(canvas, offset)
        for box, count in visits.items():
            low, high = box.low, box.high
            if high[0] < left or low[0] > right or high[1] < top or low[1] > bottom:
                continue
            area = _pixels(canvas, low, high, offset).clip(canvas.surface.get_clip())
            if not area:
                continue
            if tint := round(_DEEPEST_TINT * count / most):
                _wash(canvas, area, colour, tint)
            _wash(canvas, Rect(area.topleft, (area.width, 1)), WHITE, _BORDER)
            _wash(canvas, Rect(area.topleft, (1, area.height)), WHITE, _BORDER)


def _in_view(canvas: Canvas, offset: Sequence[float]) -> list[tuple[float, float]]:
    """The corners of the view and a tile more, counted from `offset`."""
    camera = canvas.camera
    area = camera.area.inflate(2 * camera.tile_size, 2 * camera.tile_size)
    corners = camera.to_place(area.topleft), camera.to_place(area.bottomright)
    return [(x - offset[0], y - offset[1]) for x, y in corners]


def _wash(canvas: Canvas, area: Rect, colour: Colour, alpha: int) -> None:
    sheet = _sheet(canvas.surface.get_size(), colour)
    sheet.set_alpha(alpha)
    canvas.surface.blit(sheet, area, area)


@lru_cache(maxsize=2)
def _sheet(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    sheet = pygame.Surface(size)
    sheet.fill(colour)
    return sheet


def draw_target(canvas: Canvas, agent: Agent, colour: Colour) -> None:
    """The place that it is making for, and the region that the place was chosen from."""
    plan = plan_of(agent)
    if region := plan and plan.located and plan.located.get("region"):
        pygame.draw.rect(canvas.surface, WHITE, _pixels(canvas, region["low"], region["high"]), 2)
    places = [order.intent.place for order in agent.channels.holders.values()]
    for place in dict.fromkeys([plan and plan.place, *places]):
        if place is not None and len(place) > 1:
            canvas.tile(colour, place.x, place.y, fill=0.45)
            if agent.place is not None:
                canvas.dots(WHITE, (agent.place.x, agent.place.y), (place.x, place.y))


def _pixels(
    canvas: Canvas, low: Sequence[float], high: Sequence[float], offset: Sequence[float] = (0, 0)
) -> Rect:
    """A box holds the tiles from `low` up to but not including `high`, and each has its middle
    on a whole number."""
    (left, top), (right, bottom) = (
        canvas.camera.to_pixel(math.ceil(x + offset[0]) - 0.5, math.ceil(y + offset[1]) - 0.5)
        for x, y, *_ in (low, high)
    )
    return Rect(left, top, right - left, bottom - top)
