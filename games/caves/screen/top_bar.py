"""The top bar: spawners, gold, wood, the time and the next raid."""

import math

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.hud.words import minutes
from ...kit.window.palette import (
    CARD,
    GOLD,
    MUTED,
    RED,
    SAND,
    lighter,
    mix,
)
from ..world.expedition import Expedition
from .art import ART
from .art.registry import BLIGHT

_RAID_WARNING = 10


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
