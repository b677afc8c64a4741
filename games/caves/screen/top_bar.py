"""The top bar: spawners, gold, wood, the time and the next raid."""

import math

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.hud.top_bar import figure
from ...kit.window.hud.words import minutes
from ...kit.window.palette import CARD, GOLD, RED, SAND, lighter, mix
from ..world.expedition import Expedition
from .art import ART
from .art.registry import BLIGHT

_RAID_WARNING = 10
_TIPS = {
    "spawner": Tip("Spawners destroyed", "Destroy them all to win."),
    "gold": Tip("Gold", "From mines and kills. The party shares it."),
    "wood": Tip("Wood", "From trees and kills. The party shares it."),
}


def draw_stats(ui: Ui, area: Rect, expedition: Expedition) -> None:
    x, y = area.left, area.centery
    destroyed = f"{expedition.spawners_destroyed} / {expedition.spawners}"
    for icon, size, text, colour, width in (
        ("spawner", 19, destroyed, lighter(BLIGHT), 112),
        ("gold", 24, f"{expedition.gold}", GOLD, 88),
        ("wood", 24, f"{expedition.wood}", SAND, 88),
    ):
        ui.icon(ART, icon, x + 13, y, size)
        ui.text(text, x + 33, y, 19, colour)
        ui.control(Rect(x, area.top, width, area.height), tip=_TIPS[icon])
        x += width
    figure(ui, x + 6, y, "TIME", minutes(expedition.time))
    due = expedition.next_raid_in
    card, is_close = Rect(x + 70, y - 18, 116, 36), due <= _RAID_WARNING
    ui.box(card, mix(CARD, RED, 0.35) if is_close else CARD, RED if is_close else None)
    ui.icon(ART, "shambler", card.left + 20, y, 27, "hunting")
    figure(ui, card.left + 42, y, f"RAID {expedition.raids + 1} IN", minutes(math.ceil(due)))
    ui.control(card, tip=Tip("Raids", "Raiders find you anywhere, and each raid is larger."))
