"""The cards beside the map: keys, who is hitting what, and the raiders."""

from pygame import Rect

from ...kit.window import Look, Ui, Window
from ...kit.window.hud.words import heading
from ...kit.window.palette import MUTED, PANEL, WHITE
from ..rules.step import TurretYard

_LEAST_WIDTH, _MOST_WIDTH = 120, 190
_GAP = 8
_MOST_TALLIES = 4
_KEYS = (("WASD", "move"), ("Click", "fire"), ("R-click", "crouch"), ("E", "flag a tile"))


def margins(window: Window, area: Rect) -> tuple[Rect, Rect] | None:
    """The room to the left and right of the map, if a card fits there."""
    room = round(window.ui.points(window.view.camera.origin)[0]) - area.left
    width = min(room - 2 * _GAP, _MOST_WIDTH)
    if width < _LEAST_WIDTH:
        return None
    left = Rect(area.left + room - _GAP - width, area.top + _GAP, width, area.height - 2 * _GAP)
    return left, Rect((area.right - room + _GAP, left.top), left.size)


def card(ui: Ui, column: Rect, title: str, height: int) -> Rect:
    """Takes a card from the top of `column`, and gives the room below its title."""
    whole = Rect(column.topleft, (column.width, height + 36))
    ui.box(whole, PANEL)
    ui.text(title, whole.left + 10, whole.top + 15, 10, MUTED, width=whole.width - 20)
    column.top = whole.bottom + _GAP
    return Rect(whole.left + 10, whole.top + 28, whole.width - 20, height)


def draw_keys(ui: Ui, column: Rect) -> None:
    room = card(ui, column, "KEYS AND MOUSE", 22 * len(_KEYS))
    for row, (key, meaning) in enumerate(_KEYS):
        y = room.top + 11 + 22 * row
        ui.keycap(key, room.left, y)
        ui.text(meaning, room.left + 52, y, 12, width=room.width - 52)


def draw_tallies(window: Window, column: Rect, world: TurretYard) -> None:
    ui, people = window.ui, world.people[:_MOST_TALLIES]
    room = card(ui, column, "SHOOTING", 38 * len(people))
    for row, person in enumerate(people):
        tally, y = person.tally, room.top + 9 + 38 * row
        name = person.name
        if person.is_player:
            name = "Player" if window.watching else "You"
        ui.text(name, room.left, y, 12, window.hud.colour_of(person.name), width=room.width - 54)
        if tally.shots:
            ui.text(f"{tally.hits / tally.shots:.0%} hit", room.right, y, 12, WHITE, "right")
        kills = f"{tally.kills} kill{'' if tally.kills == 1 else 's'}"
        ui.text(f"{tally.shots} shots, {kills}", room.left, y + 16, 11, MUTED, width=room.width)


def draw_enemies(window: Window, column: Rect, world: TurretYard) -> None:
    ui = window.ui
    for kind in ("turret", *world.rounds.settings.raiders):
        about = world.balance.enemies[kind].about
        room = card(ui, column, heading(kind).upper(), ui.height(about, column.width - 20, 11))
        size = round((11 if kind == "turret" else 19) * ui.scale)
        ui.picture(window.screen.art.picture(kind, Look(), size), room.right - 12, room.top - 13)
        ui.paragraph(about, room.left, room.top, room.width, 11)
