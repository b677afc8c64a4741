"""Puts Lord of Caves in the kit's window."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast, get_args

import pygame
from pygame import Rect

from ....engine.contract import Input, Scene, Sprite
from ...kit.window import Canvas, Screen, Ui, Window
from ...kit.window.hud.words import minutes
from ...kit.window.palette import PLAYER
from ..kinds import ZombieKind
from ..rules.scene import sprite_id
from ..rules.step import Caves
from ..world.people import BUILDINGS
from . import dock
from .art import ART
from .controls import Controls
from .cover import COVER
from .hints import Hints
from .light import Lamp, Light
from .minimap import Minimap
from .pointer import draw_preview, tip_at_pointer
from .sounds import SOUNDS
from .top_bar import draw_stats
from .words import NEWS, PHRASES

_SPAWNER_GLOW = 2.5
_NEAR_DEATH = 0.3
# Roaming zombies nibble at most trees, and a bar over each would be clutter.
_ONLY_NIBBLED = 0.85


class CavesScreen(Screen):
    title = "Lord of Caves"
    goal = (
        "Find every zombie spawner in the cave, and destroy it. Knock at houses to free "
        "companions, who take after you. Raids grow as time passes. The dead stay dead, but the "
        "game is lost only when nobody is left."
    )
    controls = (
        ("W A S D", "Walk (the arrow keys do too)"),
        ("Space", "Strike every enemy near you"),
        ("E", "Chop, mine, knock or repair what is at hand"),
        ("R", "Rest, to get your health back"),
        ("X", "Explore until something turns up"),
        ("1  2", "Pick a tower or a wall, then click the floor"),
        ("Right click", "Put the tower or wall away"),
        ("Click", "Go there, attack it, or work on it"),
        ("Click the map", "Travel there"),
    )
    phrases = PHRASES
    art = ART
    sounds = SOUNDS
    cover = COVER
    enemy_kinds = (*get_args(ZombieKind), "spawner")
    surround = "unseen"
    tiles_down = 14.5
    dock_height = dock.HEIGHT

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.expedition = expedition = cast(Caves, window.match.world).expedition
        self.devices = Controls(window, expedition)
        self.hints = Hints(window, expedition, self.devices)
        self._light = Light(expedition.chart)
        self._minimap = Minimap(window, expedition, self.devices.go)

    @property
    def focus(self) -> str:
        return sprite_id(self.expedition.centre)

    @property
    def party_note(self) -> str:
        expedition = self.expedition
        fallen = [each.name for each in expedition.everyone[1:] if not each.alive]
        notes = [f"Fallen: {', '.join(fallen)}."] if fallen else []
        if (left := expedition.houses_left) and expedition.player.alive:
            notes.append("1 waits in a house." if left == 1 else f"{left} wait in houses.")
        return " ".join(notes)

    def handle(self, event: pygame.event.Event) -> bool:
        return self.devices.handle(event)

    def inputs(self) -> Sequence[Input]:
        return self.devices.inputs()

    def ticked(self, scene: Scene) -> None:
        self.hints.ticked()
        if not self.devices.active:
            self.devices.tool = None
        self.window.hud.announce(scene, NEWS)

    def sprites(self, scene: Scene) -> Iterator[Sprite]:
        label = "Bot player" if self.window.watching else "You"
        for sprite in scene.sprites:
            if sprite.kind == "player":
                yield sprite._replace(label=label)
            elif sprite.kind in ("tree", "mine") and (sprite.health or 0) > _ONLY_NIBBLED:
                yield sprite._replace(health=1)
            else:
                yield sprite

    def draw_under(self, canvas: Canvas) -> None:
        player = self.expedition.player
        if player.task and player.action in ("move", "explore") and self.devices.active:
            canvas.ring(PLAYER, *player.task.tile, 0.3, 0.5 + 0.5 * canvas.pulse, fill=0.3)

    def draw_over(self, canvas: Canvas) -> None:
        self._light.draw(canvas, self._lamps(), self._danger(canvas))
        for person in self.expedition.living:
            if person.task and person.action not in (None, "wait") and person.task.progress:
                x, y = person.at
                canvas.bar(
                    x, y + 0.55, person.task.progress, self.window.hud.colour_of(person.name)
                )
        draw_preview(canvas, self.expedition, self.devices)

    def _danger(self, canvas: Canvas) -> float:
        """Death is for good, so the whole cave throbs when it is near."""
        is_near_death = 0 < self.expedition.player.share < _NEAR_DEATH
        return 0.5 + 0.5 * canvas.pulse if is_near_death else 0

    def _lamps(self) -> Iterator[Lamp]:
        expedition, figures = self.expedition, self.window.view.figures.by_id
        for person in expedition.living:
            figure = figures[sprite_id(person)]
            yield figure.x, figure.y, expedition.balance.people.sight
        for kind in (*BUILDINGS, "spawner"):
            reach = expedition.balance.things[kind].sight or _SPAWNER_GLOW
            yield from ((x, y, reach) for x, y in expedition.chart.by_kind[kind])

    def draw_stats(self, ui: Ui, area: Rect) -> None:
        draw_stats(ui, area, self.expedition)

    def draw_dock(self, ui: Ui, area: Rect) -> None:
        dock.draw_dock(ui, area, self.expedition, self.devices)

    def draw_hud(self, ui: Ui, area: Rect) -> None:
        self._minimap.draw(area)
        if not self.window.match.over:
            self.hints.draw(area, [self._minimap.area, *self.window.hud.plates.places.values()])
        ui.tip = tip_at_pointer(self.expedition, self.devices)

    def ending(self) -> tuple[str, Mapping[str, str]]:
        expedition, world = self.expedition, self.window.match.world
        headline = {"won": "The cave is yours", "lost": "The last torch has gone out"}
        if not expedition.player.alive:
            headline["won"] = "Your companions finished the job"
        kills = sum(expedition.counts[f"{by}_kills"] for by in ("player", "companion", "tower"))
        return headline.get(world.outcome or "", "Time is up"), {
            "Spawners": f"{expedition.spawners_destroyed} of {expedition.spawners}",
            "Time": minutes(expedition.time),
            "Zombies killed": f"{kills}",
            "Score": f"{world.score:g}",
        }
