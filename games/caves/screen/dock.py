"""The health and tools below the map."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.palette import (
    CARD,
    EDGE,
    FAINT,
    GOLD,
    MUTED,
    RED,
    WHITE,
    mix,
    of_health,
)
from ..actions import BUILDS, BY_NAME
from ..world.expedition import Expedition
from .art import ART
from .controls import Controls
from .words import VERBS

HEIGHT = 66
_GAP = 6
_HEALTH_WIDTH = 150


class Tool(NamedTuple):
    key: str
    label: str
    icon: str
    click: Callable[[], object]
    tip: str
    action: str = ""


def draw_dock(ui: Ui, area: Rect, expedition: Expedition, controls: Controls) -> None:
    _draw_health(ui, Rect(area.left + 14, area.top, _HEALTH_WIDTH, area.height), expedition)
    tools, left = _tools(expedition, controls), area.left + _HEALTH_WIDTH + 30
    step = min((area.right - left - _GAP) // len(tools), 150)
    for number, tool in enumerate(tools):
        button = Rect(left + number * step, area.top + 8, step - _GAP, area.height - 16)
        _draw_tool(ui, button, tool, expedition, controls)


def _tools(expedition: Expedition, controls: Controls) -> list[Tool]:
    order, actions = controls.at_hand if controls.active else None, BY_NAME
    verb, icon = ("Use", "tree")
    if order:
        verb, icon = (
            VERBS[order.action],
            expedition.chart.things[int(order.at[0]), int(order.at[1])].kind,
        )
    builds = [
        Tool(
            key,
            kind.capitalize(),
            kind,
            partial(controls.pick, action),
            actions[action].doc,
            action,
        )
        for key, (action, kind) in zip("12", BUILDS.items(), strict=True)
    ]
    return [
        Tool(
            "Space",
            "Strike",
            "sword",
            controls.strike,
            "Hits all round you. Hold the key to go on.",
        ),
        Tool("E", verb, icon, controls.use, "Chop, mine, knock or repair, whichever is at hand."),
        Tool("R", "Rest", "campfire", controls.rest, actions["rest"].doc),
        Tool("X", "Explore", "compass", controls.explore, "Walk on until something turns up."),
        *builds,
    ]


def _draw_health(ui: Ui, room: Rect, expedition: Expedition) -> None:
    player = expedition.player
    ui.text("HEALTH", room.left, room.centery - 11, 10, MUTED)
    figure = f"{math.ceil(player.health)}" if player.alive else "fallen"
    ui.text(figure, room.right, room.centery - 12, 15, of_health(player.share), "right")
    ui.meter(
        Rect(room.left, room.centery + 1, room.width, 14), player.share, of_health(player.share)
    )


def _draw_tool(
    ui: Ui, button: Rect, tool: Tool, expedition: Expedition, controls: Controls
) -> None:
    lacking = expedition.lacks(BUILDS[tool.action]) if tool.action else None
    is_usable = controls.active and not lacking and tool.label != "Use"
    if tool.action and tool.action == controls.tool:
        ui.box(button, mix(CARD, GOLD, 0.22), GOLD)
    else:
        ui.box(button, EDGE if controls.active and ui.hovers(button) else CARD)
    size = 22 if tool.icon in ("house", "spawner", "tower") else 28
    ui.icon(ART, tool.icon, button.left + 21, button.centery, size, alpha=1 if is_usable else 0.45)
    left, upper, lower = button.left + 42, button.centery - 10, button.centery + 11
    used = ui.text(tool.label, left, upper, 13, WHITE if is_usable else FAINT)
    if tool.action:
        ui.keycap(tool.key, left + used + 6, upper)
        price = expedition.balance.things[BUILDS[tool.action]]
        for name, cost, held in (
            ("gold", price.gold, expedition.gold),
            ("wood", price.wood, expedition.wood),
        ):
            ui.icon(ART, name, left + 5, lower, 12)
            left += 17 + ui.text(f"{cost}", left + 13, lower, 11, RED if held < cost else MUTED)
    else:
        ui.keycap(tool.key, left, lower)
    tip = Tip(tool.label, tool.tip, f"It needs {lacking}." if lacking else "")
    ui.control(button, tool.label, tool.click if controls.active else None, tip)
