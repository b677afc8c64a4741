"""Joins the art, the controls and the HUD of Lord of Towers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import cast, get_args

import pygame

from ....engine.contract import Input, Scene, Sprite
from ...kit.grid import tile_of
from ...kit.window import Canvas, Look, Screen, Ui, Window
from ...kit.window.hud.words import knocked_out, minutes
from ...kit.window.palette import GOLD, PLAYER, RED, WHITE, lighter
from ..kinds import EnemyKind
from ..rules.step import Towers
from . import dock
from .art import ART
from .art.scenery import scenery
from .controls import Controls
from .cover import COVER
from .hints import Hints
from .pointer import draw_preview, tip_at_pointer
from .sounds import SOUNDS
from .staging import as_built, side_by_side
from .tools import PHRASES, wording
from .top_bar import WARNING_SECONDS, draw_stats

_NEWS = {
    "refused": ("{}", lighter(RED)),
    "way_shut": ("The last way is shut. Enemies will attack your buildings.", lighter(RED)),
    "wave": ("Wave {} is here!", lighter(RED)),
    "joined": ("{} has joined you.", GOLD),
    "player_died": ("You have fallen. Your companions carry on with what you taught them.", GOLD),
}


class TowersScreen(Screen):
    title = "Lord of Towers"
    goal = (
        "Hold the town for as long as you can. Build towers beside the enemies' trail, and walls "
        "to make it longer. Companions join as time passes, and build the way they saw you build."
    )
    controls = (
        ("1  2  3", "Pick a tower, wall or trench, then click a tile"),
        ("4 to 7", "Pick a speciality, then click a tower"),
        ("8  9", "Pick an upgrade, then click a tower"),
        ("Drag", "Lay a row of walls or trenches"),
        ("Click", "Repair a weak building, or walk there"),
        ("R  X", "Pick repair, or removal"),
        ("Right click", "Cancel the order on a tile, or put the tool down"),
        ("C", "Cancel all your orders"),
        ("Q  E", "Mine in the quarry, or heal at the spring"),
        ("W A S D", "Walk (the arrow keys do too)"),
        ("Space", "Start the first wave now"),
    )
    phrases = PHRASES
    art = ART
    sounds = SOUNDS
    cover = COVER
    enemy_kinds = get_args(EnemyKind)
    surround = "forest"
    margin = 0.7
    dock_height = dock.HEIGHT

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.world = cast(Towers, window.match.world)
        self.devices = Controls(window, self.world)
        self.hints = Hints(window, self.world, self.devices)
        self._scenery: list[Sprite] = []

    @property
    def party_note(self) -> str:
        notes = []
        if self.world.next_companion:
            name, seconds = self.world.next_companion
            notes.append(f"{name} joins in {minutes(math.ceil(seconds))}.")
        if self.world.player_dies_in is not None and not self.world.player.gone:
            notes.append(f"You fall in {minutes(math.ceil(self.world.player_dies_in))}.")
        return " ".join(notes)

    def wording(self, action: str, place: Sequence[float] | None = None) -> str:
        building = None if place is None else self.world.buildings.get(tile_of(place))
        return wording(action, building and building.kind)

    def condition(self, companion: str) -> str:
        for person in self.world.companions:
            if person.name == companion and person.down_for:
                return knocked_out(person.down_for)
        return ""

    def handle(self, event: pygame.event.Event) -> bool:
        return self.devices.handle(event)

    def inputs(self) -> Sequence[Input]:
        return self.devices.inputs()

    def ticked(self, scene: Scene) -> None:
        self.hints.ticked(scene)
        if self.world.player.gone:
            self.devices.tool = None
        self.window.hud.announce(scene, _NEWS)

    def sprites(self, scene: Scene) -> Iterator[Sprite]:
        self._scenery = self._scenery or scenery(scene.tiles, scene.legend)
        yield from self._scenery
        people = []
        for sprite in scene.sprites:
            if sprite.kind == "player":
                people.append(sprite._replace(label=self._player_label()))
            elif sprite.kind == "companion":
                people.append(sprite)
            elif sprite.kind in ("tower", "wall", "trench"):
                yield as_built(sprite, self.world.buildings)
            else:
                yield sprite
        yield from side_by_side(people)

    def _player_label(self) -> str:
        bot, down_for = self.window.match.player, self.world.player.down_for
        name = "Bot player" if bot else "You"
        return f"{name}: {knocked_out(down_for)}" if down_for else name

    def draw_under(self, canvas: Canvas) -> None:
        self._draw_trail(canvas)
        for person in self.world.people:
            if person.task and person is not self.world.player:
                canvas.tile(self.window.hud.colour_of(person.name), *person.task.tile, 0.9, 0.2)
        for _, tile in self.devices.orders():
            canvas.tile(PLAYER, *tile, 0.9, 0.15)
        self.hints.draw_on_map(canvas)

    def _draw_trail(self, canvas: Canvas) -> None:
        """The way from every third gate: all of them would cover the meadow in arrows."""
        routes = self.world.routes()[1::3] or self.world.routes()
        steps = {step for route in routes for step in pairwise(route)}
        for (x, y), (to_x, to_y) in steps:
            look = Look(angle=math.atan2(to_y - y, to_x - x))
            ripple = max(math.sin(x / 2 + canvas.clock * 3), 0)
            canvas.sprite("trail", x, y, look, 0.25 + 0.4 * ripple)
        if self.world.waves.next_in <= WARNING_SECONDS:
            for route in routes:
                if route:
                    swell = round(canvas.clock % 1, 1)
                    canvas.ring(RED, *route[0], 0.5 + swell, 1 - swell, fill=0.45)

    def draw_over(self, canvas: Canvas) -> None:
        for (x, y), building in self.world.buildings.items():
            if building.ability:
                canvas.text(f"{building.ability}", x - 0.3, y + 0.27, GOLD, 0.27)
            if building.fire_rate:
                canvas.text(f"{building.fire_rate}", x + 0.3, y + 0.27, WHITE, 0.27)
        for person in self.world.people:
            if person.task and 0 < person.task.progress < 1:
                x, y = person.task.tile
                canvas.bar(
                    x, y + 0.56, person.task.progress, self.window.hud.colour_of(person.name)
                )
        draw_preview(canvas, self.world, self.devices)

    def draw_stats(self, ui: Ui, area: pygame.Rect) -> None:
        draw_stats(ui, area, self.world, self.devices)

    def draw_dock(self, ui: Ui, area: pygame.Rect) -> None:
        dock.draw_dock(ui, area, self.world, self.devices, self.window.watching)

    def draw_hud(self, ui: Ui, area: pygame.Rect) -> None:
        self.hints.draw(ui, area)
        tip = tip_at_pointer(self.window, self.world, self.devices)
        # A long one would hide the battle, so it waits in the corner unless the mouse is there.
        if tip and tip.text and ui.points(ui.mouse)[0] < area.left + area.width * 0.65:
            tip = tip._replace(corner=(area.right - 8, area.top + 46))
        ui.tip = tip

    def ending(self) -> tuple[str, Mapping[str, str]]:
        metrics = self.world.metrics()
        return "The town has fallen" if self.world.outcome else "Time is up", {
            "Survived": minutes(self.world.score),
            "Waves": f"{metrics['waves']:g}",
            "Enemies killed": f"{metrics['kills']:g}",
            "Gold earned": f"{metrics['gold_earned']:g}",
        }
