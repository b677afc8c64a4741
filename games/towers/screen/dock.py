"""The row of tools below the map."""

from functools import partial

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.palette import CARD, EDGE, FAINT, GOLD, MUTED, RED, WHITE, mix
from ..actions import BY_NAME
from ..rules.step import Towers
from .art import ART
from .controls import Controls
from .tools import GROUPS, REPAIR, TOOLS, Tool, wording

HEIGHT = 106
_MARGIN = 10
_GAP = 4
_GROUP_GAP = 10
_WIDEST_BUTTON = 84
_ICON = 28


def places(area: Rect) -> dict[Tool, Rect]:
    gaps = (len(GROUPS) - 1) * _GROUP_GAP - _GAP
    step = min((area.width - 2 * _MARGIN - gaps) // len(TOOLS), _WIDEST_BUTTON)
    x = area.centerx - (step * len(TOOLS) + gaps) // 2
    buttons = {}
    for group in GROUPS.values():
        for tool in group:
            buttons[tool] = Rect(x, area.top + 23, step - _GAP, area.height - 30)
            x += step
        x += _GROUP_GAP
    return buttons


def draw_dock(ui: Ui, area: Rect, world: Towers, controls: Controls, watching: bool) -> None:
    """For someone watching, the lit tool is the one that the bot is using."""
    lit = _tool_in_use(world) if watching else controls.tool
    buttons, tile = places(area), controls.tile
    for title, group in GROUPS.items():
        ui.text(title, buttons[group[0]].left + 2, area.top + 13, 10, MUTED)
    for tool, button in buttons.items():
        if tool is lit:
            ui.box(button, mix(CARD, GOLD, 0.22), GOLD)
        else:
            ui.box(button, EDGE if controls.active and ui.hovers(button) else CARD)
        _draw_tool(ui, button, tool, world.price(tool.action, tile), world, controls)


def _tool_in_use(world: Towers) -> Tool | None:
    action = world.player.task.action if world.player.task else ""
    if action.startswith("repair_"):
        return REPAIR
    return next((tool for tool in TOOLS if tool.action == action), None)


def _draw_tool(
    ui: Ui, button: Rect, tool: Tool, price: int, world: Towers, controls: Controls
) -> None:
    short = price - world.gold
    usable = not world.player.gone and short <= 0
    kind, state = tool.icon
    ui.icon(ART, kind, button.centerx + 3, button.top + 24, _ICON, state, 1 if usable else 0.45)
    ui.keycap(tool.key, button.left + 3, button.top + 11)
    ui.text(tool.label, button.centerx, button.top + 53, 11, WHITE if usable else FAINT, "centre")
    y = button.bottom - 10
    if price:
        width = ui.text(f"{price}", button.centerx + 6, y, 11, RED if short > 0 else GOLD, "centre")
        ui.icon(ART, "coin", button.centerx - width / 2 - 2, y, 12)
    else:
        ui.text("free", button.centerx, y, 10, FAINT, "centre")
    title, about = wording(tool.action), BY_NAME[tool.action].doc
    if tool is REPAIR:
        title, about = "Repair", "Bring a new or damaged building to full strength."
    tip = Tip(title, about, f"You need {short} more gold." if short > 0 else "")
    ui.control(button, tool.label, partial(controls.pick, tool) if controls.active else None, tip)
