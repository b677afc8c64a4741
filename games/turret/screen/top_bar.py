"""The top bar: health, the turret, the round and its clock."""

import math

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.hud.top_bar import figure
from ...kit.window.hud.words import minutes
from ...kit.window.palette import BRICK, GOLD, ICE, MUTED, RED, WHITE, Colour, lighter, of_health
from ..rules.step import TurretYard

_METER_WIDTH = 150
_HURRY_SECONDS = 15


def _meter(ui: Ui, left: int, y: int, title: str, note: str, share: float, colour: Colour) -> int:
    ui.text(title, left, y - 9, 10, MUTED)
    ui.text(note, left + _METER_WIDTH, y - 9, 11, ICE, "right")
    ui.meter(Rect(left, y + 2, _METER_WIDTH, 11), share, colour)
    return left + _METER_WIDTH + 22


def draw_stats(ui: Ui, area: Rect, world: TurretYard) -> None:
    player, turret, rounds, y = world.player, world.turret, world.rounds, area.centery
    notes = ["hidden"] * player.hidden + ["healing"] * player.healing
    x = _meter(ui, area.left, y, "HEALTH", ", ".join(notes), player.share, of_health(player.share))
    wait = world.balance.fighters.heals_after
    tip = Tip("Your health", f"It comes back after {wait:g} seconds without a hit.")
    ui.control(Rect(area.topleft, (_METER_WIDTH, area.height)), tip=tip)
    ui.control(Rect(x, area.top, _METER_WIDTH, area.height), tip=Tip("Turret", turret.stats.about))
    x = _meter(ui, x, y, "TURRET", turret.state, turret.share, lighter(BRICK, 0.1))
    if world.lesson:
        figure(ui, x, y, "STEP", f"{world.lesson.index + 1} of {len(world.lesson.steps)}")
        return
    x = figure(ui, x, y, "ROUND", f"{rounds.number} of {rounds.count}")
    if (left := rounds.time_left) is not None:
        colour = lighter(RED) if left < _HURRY_SECONDS else WHITE
        x = figure(ui, x, y, "TIME LEFT", minutes(math.ceil(left)), colour)
    x = figure(ui, x, y, "SCORE", f"{world.score:g}", GOLD)
    if rounds.settings.raiders:
        figure(ui, x, y, "RAIDERS", f"{len(world.raiders) + len(rounds.coming)}")
