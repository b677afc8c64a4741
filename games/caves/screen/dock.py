"""The top bar's figures, and the health and tools below the map."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.hud.words import minutes
from ...kit.window.palette import (
    CARD,
    EDGE,
    FAINT,
    GOLD,
    MUTED,
    RED,
    SAND,
    WHITE,
    lighter,
    mix,
    of_health,
)
from ..actions import BUILDS, BY_NAME
from ..world.expedition import Expedition
from .art import ART
from .art.registry import BLIGHT
from .controls import Controls
from .words import VERBS

DOCK_HEIGHT = 66
_RAID_WARNING = 10
_GAP = 6
_HEALTH_WIDTH = 150


class Tool(NamedTuple):
    key: str
    label: str
    icon: str
    click: Callable[[], object]
    tip: str
    action: str = ""


def draw_stats(ui: Ui, area: Rect, expedition: Expedition) -> None:
    counters = (
        (
            "spawner",
            19,
            f"{expedition.spawners_destroyed} / {expedition.spawners}",
            lighter(BLIGHT),
            112,
            Tip("Spawners destroyed", "Destroy them all to win."),
        ),
        (
            "gold",
            24,
            f"{expedition.gold}",
            GOLD,
            88,
            Tip("Gold", "From mines and kills. The party shares it."),
        ),
        (
            "wood",
            24,
            f"{expedition.wood}",
            SAND,
            88,
            Tip("Wood", "From trees and kills. The party shares it."),
        ),
    )
    x, y = area.left, area.centery
    for icon, size, text, colour, width, tip in counters:
        ui.icon(ART, icon, x + 13, y, size)
        ui.text(text, x + 33, y, 19, colour)
        ui.control(Rect(x, area.top, width, area.height), tip=tip)
        x += width
    ui.text("TIME", x + 6, y - 9, 9, MUTED)
    ui.text(minutes(expedition.time), x + 6, y + 7, 16)
    due = expedition.next_raid_in
    card, is_close = Rect(x + 70, y - 18, 116, 36), due <= _RAID_WARNING
    ui.box(card, mix(CARD, RED, 0.35) if is_close else CARD, RED if is_close else None)
    ui.icon(ART, "shambler", card.left + 20, y, 27, "hunting")
    ui.text(f"RAID {expedition.raids + 1} IN", card.left + 42, y - 9, 9, MUTED)
    ui.text(minutes(math.ceil(due)), card.left + 42, y + 7, 16)
    ui.control(card, tip=Tip("Raids", "Raiders find you anywhere, and each raid is larger."))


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
