"""Joins the art, the controls and the HUD of Turret Yard."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, cast

import pygame

from ....engine.contract import Input, Scene, Sprite
from ...kit.window import Canvas, Look, Screen, Ui, Window
from ...kit.window.hud.words import knocked_out
from ...kit.window.palette import GOLD, ICE, INK, RED, WHITE
from ..kinds import PLAYER
from ..rules.step import TurretYard
from ..world.board import along, bearing
from . import margins
from .art import ART
from .controls import Controls
from .cover import COVER
from .hints import Hints
from .sounds import SOUNDS
from .teacher import Teacher
from .top_bar import draw_stats

_MUZZLE = 1.25
_CROSSHAIR = ((1, 0), (-1, 0), (0, 1), (0, -1))
_FLAG_FRAMES = 4
_FELLED_BY = {
    "turret": "The turret shot you down",
    "hound": "A hound brought you down",
    "trooper": "A trooper shot you down",
    "mortar": "A shell caught you",
}


class TurretScreen(Screen):
    title = "Turret Yard"
    goal = (
        "Wreck each turret before its time runs out. It sleeps until it is shot at, and takes "
        "double damage while it wakes. Crouch by sandbags when its red beam finds you. Your "
        "companion watches how you play, and fills the gaps that you leave."
    )
    controls = (
        ("W A S D", "Move (the arrow keys do too)"),
        ("Mouse", "Aim"),
        ("Left button", "Fire; hold it to go on firing"),
        ("Right button", "Hold to crouch. On or beside sandbags, you are hidden"),
        ("Shift  C", "Crouch too"),
        ("E", "Flag the tile under the mouse for your companion"),
        ("1  2", "In training: answer a question"),
        ("Backspace", "In training: rewind to the last question"),
    )
    phrases: ClassVar[Mapping[str, str]] = {
        "move": "running",
        "sneak": "creeping",
        "duck": "ducking",
        "pop_out": "standing up",
        "fire": "firing",
        "mark": "flagging a tile",
    }
    art = ART
    sounds = SOUNDS
    cover = COVER
    margin = 0.0
    expects_requests = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.world = cast(TurretYard, window.match.world)
        self._devices = Controls(window)
        self.teacher = self.world.lesson and Teacher(window, self.world.lesson)
        self._notices = Hints(window, self.world)

    @property
    def holds_time(self) -> bool:
        return self.teacher is not None and self.teacher.is_asking

    @property
    def _is_playing(self) -> bool:
        window = self.window
        return not (window.watching or window.match.over or self.holds_time or window.pace.paused)

    def condition(self, companion: str) -> str:
        for person in self.world.companions:
            if person.name == companion and not person.up:
                return knocked_out(person.down_for)
        return ""

    def handle(self, event: pygame.event.Event) -> bool:
        is_answer = self.teacher is not None and self.teacher.handle(event)
        return is_answer or self._devices.handle(event)

    def inputs(self) -> Sequence[Input]:
        return self._devices.inputs()

    def ticked(self, scene: Scene) -> None:
        if self.teacher is None:
            self._notices.ticked(scene)

    def sprites(self, scene: Scene) -> Iterator[Sprite]:
        bot = self.window.match.player
        label = f"Player ({bot} bot)" if bot else "You"
        for sprite in scene.sprites:
            yield sprite._replace(label=label) if sprite.id == PLAYER else sprite

    def draw_under(self, canvas: Canvas) -> None:
        figures = self.window.view.figures.by_id
        if self._is_playing and (aim := self._devices.aim):
            # The rifle follows the mouse in every frame, not only at each tick.
            figure = figures[PLAYER]
            figure.sprite = figure.sprite._replace(angle=bearing((figure.x, figure.y), aim))
        for person in self.world.people:
            if person.hidden:
                figure = figures[person.id]
                canvas.ring(ICE, figure.x, figure.y + 0.05, 0.62, 0.9, fill=0.3)
        self._draw_beam(canvas)

    def _draw_flags(self, canvas: Canvas) -> None:
        for index, person in enumerate(self.world.people):
            if person.mark:
                phase = int(canvas.clock * 6) % _FLAG_FRAMES / _FLAG_FRAMES
                look = Look(phase=phase, companion=index - 1 if index else None)
                canvas.sprite("flag", *person.mark, look)

    def _draw_beam(self, canvas: Canvas) -> None:
        turret = self.world.turret
        if turret.state not in ("aiming", "firing"):
            return
        angle = bearing(turret.at, turret.last_seen)
        length = self.world.board.flight(turret.at, angle, turret.distance_from(turret.last_seen))
        start, end = along(turret.at, angle, min(_MUZZLE, length)), along(turret.at, angle, length)
        canvas.line(RED, 0.1 if turret.state == "aiming" else 0.04, start, end)

    def draw_over(self, canvas: Canvas) -> None:
        turret = self.world.turret
        if turret.state == "asleep":
            for offset in (0, 0.5):
                rise = (canvas.clock / 2 + offset) % 1
                canvas.text(
                    "z", turret.x + 0.6 + rise / 2, turret.y - 0.8 - rise, ICE, 0.6, 1 - rise
                )
        if self._is_playing and (aim := self._devices.aim):
            x, y = aim
            on_target = any(each.distance_from(aim) < each.radius for each in self.world.enemies)
            for colour, width in ((INK, 0.17), (GOLD if on_target else WHITE, 0.08)):
                for right, down in _CROSSHAIR:
                    inner, outer = (x + right * 0.2, y + down * 0.2), (x + right / 2, y + down / 2)
                    canvas.line(colour, width, inner, outer)

    def draw_stats(self, ui: Ui, area: pygame.Rect) -> None:
        draw_stats(ui, area, self.world)

    def draw_hud(self, ui: Ui, area: pygame.Rect) -> None:
        # Flags go over the name plates: a leader's own would often hide the flag at its side.
        with ui.clipped(area):
            self._draw_flags(self.window.canvas)
        if sides := margins.margins(self.window, area):
            left, right = sides
            if not self.window.watching:
                margins.draw_keys(ui, left)
            margins.draw_tallies(self.window, left, self.world)
            if self.teacher:
                self.teacher.draw_rewind(ui, left)
            margins.draw_enemies(self.window, right, self.world)
        if self.teacher:
            self.teacher.draw(ui, area)

    def ending(self) -> tuple[str, Mapping[str, str]]:
        world, rounds, tally = self.world, self.world.rounds, self.world.player.tally
        if world.outcome != "won":
            headline = "Time is up" if world.player.up else _FELLED_BY[world.player.hit_by]
        elif self.teacher is None:
            headline = "The yard is yours"
        else:
            headline = "Training complete"
            if taught := self.teacher.taught():
                return headline, taught
        out_of = "" if world.lesson else f" of {rounds.count}"
        kills = sum(person.tally.kills for person in world.people)
        return headline, {
            "Score": f"{world.score:g}",
            "Rounds won": f"{rounds.cleared}{out_of}",
            "Your kills": f"{tally.kills} of {kills}",
            "Your shots that hit": f"{tally.hits / tally.shots:.0%}" if tally.shots else "none",
        }
