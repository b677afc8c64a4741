"""Keeps the picture of each panel, so that the panels can take turns to be drawn.

Drawing them all whenever a tick has passed would make the busiest frames busier still.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from .tips import Tip

STALEST_SECONDS = 0.1


class Control(NamedTuple):
    """A part of the window that takes the mouse. `drag` gets the share of its width."""

    name: str
    area: Rect
    click: Callable[[], object] | None = None
    tip: Tip | None = None
    drag: Callable[[float], object] | None = None


class Panel(NamedTuple):
    area: Rect
    picture: pygame.Surface
    controls: Sequence[Control]


class Panels:
    def __init__(self) -> None:
        self._kept: dict[str, Panel] = {}
        """The oldest is first."""

    def find(self, name: str, area: Rect) -> Panel | None:
        panel = self._kept.get(name)
        return panel if panel and panel.area == area else None

    def keep(self, name: str, panel: Panel) -> None:
        self._kept[name] = panel

    def drop(self, name: str) -> None:
        self._kept.pop(name, None)

    def age(self, seconds: float) -> None:
        """Drop the oldest picture, or after a slow frame as many as keeps them all fresh."""
        due = math.ceil(len(self._kept) * seconds / STALEST_SECONDS)
        for name in list(self._kept)[:due]:
            self.drop(name)

    def forget(self) -> None:
        self._kept.clear()
