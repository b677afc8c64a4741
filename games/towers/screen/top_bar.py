"""The top bar: lives, gold, the score and the next wave."""

import math

from pygame import Rect

from ...kit.window import Tip, Ui
from ...kit.window.hud.top_bar import figure
from ...kit.window.hud.words import heading, minutes
from ...kit.window.palette import CARD, GOLD, RED, WHITE, lighter, mix
from ..rules.step import Towers
from .art import ART
from .controls import Controls

WARNING_SECONDS = 5
_ALARM_SECONDS = 1.5
_FEW_LIVES = 5
_ENEMY_WIDTH = 50


def draw_stats(ui: Ui, area: Rect, world: Towers, controls: Controls) -> None:
    x, y = area.left, area.centery
    if world.life_lost_at is not None and world.time - world.life_lost_at < _ALARM_SECONDS:
        ui.box(Rect(x - 8, y - 18, 66, 36), mix(CARD, RED, 0.45), RED)
    ui.icon(ART, "heart", x + 10, y, 24)
    ui.text(f"{world.lives}", x + 26, y, 19, WHITE if world.lives > _FEW_LIVES else lighter(RED))
    lives = Tip("The town's lives", "Enemies that reach the town take them. At none, it falls.")
    ui.control(Rect(x, area.top, 60, area.height), tip=lives)
    ui.icon(ART, "coin", x + 76, y, 24)
    ui.text(f"{world.gold}", x + 92, y, 19, GOLD)
    gold = Tip("Gold", "It comes from kills and the quarry. You share it with your companions.")
    ui.control(Rect(x + 64, area.top, 84, area.height), tip=gold)
    figure(ui, x + 156, y, "SURVIVED", minutes(world.score))
    _draw_next_wave(ui, Rect(x + 220, y - 18, area.width - 220, 36), world, controls)


def _draw_next_wave(ui: Ui, room: Rect, world: Towers, controls: Controls) -> None:
    waves = world.waves
    is_close = waves.next_in <= WARNING_SECONDS
    can_start = controls.active and not waves.started
    width = 84 + len(waves.coming) * _ENEMY_WIDTH + (126 if can_start else 0)
    card = Rect(room.topleft, (min(width, room.width), room.height))
    ui.box(card, mix(CARD, RED, 0.35) if is_close else CARD, RED if is_close else None)
    due = minutes(math.ceil(waves.next_in))
    figure(ui, card.left + 10, card.centery, f"WAVE {waves.number + 1} IN", due)
    for number, (kind, count) in enumerate(waves.coming.items()):
        cell = Rect(card.left + 78 + number * _ENEMY_WIDTH, card.top, _ENEMY_WIDTH, card.height)
        ui.icon(ART, kind, cell.left + 13, cell.centery, 23)
        ui.text(f"{count}", cell.left + 29, cell.centery + 5, 12)
        ui.control(cell, tip=Tip(f"{heading(kind)} × {count}", world.balance.enemies[kind].about))
    if can_start:
        button = Rect(card.right - 122, card.top + 5, 116, card.height - 10)
        ui.button(button, "Start now", controls.start_waves, key="Space")
