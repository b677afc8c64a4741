"""What a game adds to the window."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

import pygame

from ....engine.contract import Input, Scene, Sprite
from ..match import Match
from .art import Art
from .canvas import Canvas
from .hud.top_bar import draw_stats
from .hud.words import heading
from .sounds import Note
from .ui import Ui


class Appearance:
    """All that the map and the HUD ask of a game's `Screen`."""

    title: ClassVar[str] = ""
    goal: ClassVar[str] = ""
    """A sentence or two for the help."""
    controls: ClassVar[Sequence[tuple[str, str]]] = ()
    """Keys and what they do, for the help."""
    phrases: ClassVar[Mapping[str, str]] = {}
    """How a plate words each action under way, such as "digging a trench"."""
    art: ClassVar[Art] = Art()
    sounds: ClassVar[Mapping[str, Sequence[Note]]] = {}
    """Each effect plays the sound that is named as its kind."""
    cover: ClassVar[Scene | None] = None
    """A scene five tiles high for the menu, which shows its middle 9 to 28 columns."""
    surround: ClassVar[str] = ""
    """The kind of tile beyond the map's edges."""
    margin: ClassVar[float] = 0.2
    """How many tiles of the surround are always in view."""
    tiles_down: ClassVar[float | None] = None
    """How many rows are in view as the camera follows `focus`. None shows the whole map."""
    expects_requests: ClassVar[bool] = True
    """False leaves out the card for requests, until there is one to answer or a ban to lift."""
    enemy_kinds: ClassVar[Sequence[str] | None] = None
    """The sprites that name plates keep clear of. None means all with health and no label."""
    dock_height: ClassVar[int] = 0
    """The room below the map for `draw_dock`, in points."""

    _match: Match

    @property
    def focus(self) -> int | str | None:
        """The id of the sprite that the camera follows."""
        return None

    @property
    def holds_time(self) -> bool:
        """True keeps the match still, as for a question. Inputs sent meanwhile wait."""
        return False

    @property
    def party_note(self) -> str:
        """A line below the list of companions, such as when the next one joins."""
        return "" if self._match.party.companions else "Nobody has joined yet."

    def wording(self, action: str, place: Sequence[float] | None = None) -> str:
        """How a question puts an action, such as "Dig a trench"."""
        return heading(action)

    def condition(self, companion: str) -> str:
        """What to say in place of a companion's action, such as "knocked out"."""
        return ""

    def handle(self, event: pygame.event.Event) -> bool:
        """Act on a person's event that the window had no use for, and say if it was used."""
        return False

    def inputs(self) -> Sequence[Input]:
        """Asked before each tick that a person plays: the place for held keys and aim."""
        return ()

    def ticked(self, scene: Scene) -> None:
        """Called after each tick."""

    def sprites(self, scene: Scene) -> Iterable[Sprite]:
        """The sprites to draw; a screen may add scenery or refine their states."""
        return scene.sprites

    def draw_under(self, canvas: Canvas) -> None:
        """Draw on the ground, beneath the standing sprites."""

    def draw_over(self, canvas: Canvas) -> None:
        """Draw above the sprites and effects: previews, fog, a crosshair."""

    def draw_stats(self, ui: Ui, area: pygame.Rect) -> None:
        """Fill the game's part of the top bar, which is a `Ui.panel`."""
        scene = self._match.scene
        draw_stats(ui, area, scene.stats if scene else {})

    def draw_dock(self, ui: Ui, area: pygame.Rect) -> None:
        """Fill the room below the map, which is a `Ui.panel`."""

    def draw_hud(self, ui: Ui, area: pygame.Rect) -> None:
        """Draw above all else: hints, or a `ui.dialog`. `area` is the map's part of the window."""

    def ending(self) -> tuple[str, Mapping[str, str]]:
        """The end screen's headline, and its figures by name."""
        world = self._match.world
        return (world.outcome or "time is up").capitalize(), {"Score": f"{world.score:g}"}
