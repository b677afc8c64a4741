"""Turns the keyboard and mouse into the game's inputs."""

from typing import Any

import pygame

from ....engine.contract import Input
from ...kit.window import Window
from ...kit.window.keys import Keys
from ...kit.window.pen import Point
from ..rules.scene import rounded

_CROUCH = (pygame.K_LSHIFT, pygame.K_RSHIFT, pygame.K_c)


class Controls:
    """Keys and buttons are read as they stand at each tick, and only changes are sent. One that
    went down and up again between two ticks counts as held for the next."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._sent: dict[str, dict[str, Any]] = {}
        self._keys = Keys(window.held)
        self._clicked = False

    @property
    def aim(self) -> Point | None:
        """The place under the mouse. A burst goes on following it over a panel."""
        window = self._window
        if window.buttons:
            return window.view.camera.to_place(window.ui.mouse)
        return window.pointer

    def handle(self, event: pygame.event.Event) -> bool:
        is_click = event.type == pygame.MOUSEBUTTONDOWN
        is_key = event.type == pygame.KEYDOWN
        if (is_key and event.key == pygame.K_e) or (
            is_click and event.button == pygame.BUTTON_MIDDLE
        ):
            if pointer := self._window.pointer:
                self._window.send({"kind": "mark", "x": round(pointer[0]), "y": round(pointer[1])})
            return True
        if self._window.pace.paused or self._window.screen.holds_time:
            return False
        self._clicked |= is_click and event.button == pygame.BUTTON_LEFT
        if is_key:
            self._keys.tapped.add(event.key)
        return False

    def inputs(self) -> list[Input]:
        window = self._window
        keys, walk = self._keys.take()
        now: dict[str, dict[str, Any]] = {
            "trigger": {"on": self._clicked or pygame.BUTTON_LEFT in window.buttons},
            "crouch": {"on": not keys.isdisjoint(_CROUCH) or pygame.BUTTON_RIGHT in window.buttons},
        }
        if aim := self.aim:
            now["aim"] = dict(zip("xy", rounded(aim), strict=True))
        self._clicked = False
        changes = {kind: fields for kind, fields in now.items() if self._sent.get(kind) != fields}
        self._sent |= changes
        return [*walk, *({"kind": kind, **fields} for kind, fields in changes.items())]
