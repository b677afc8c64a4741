"""The player's say in how far companions go their own way, for a tree that has that variable."""

from __future__ import annotations

import pygame
from pygame import Rect

from .. import palette
from ..palette import CARD, FAINT, MUTED, PANEL
from ..tips import Tip
from .seat import Seat

_HEIGHT = 54
_NOTCHES = 20
_KEYS = {pygame.K_LEFTBRACKET: -2, pygame.K_RIGHTBRACKET: 2}
_TIP = Tip(
    "Independence",
    "How far companions go by their own judgement, rather than by what they have seen you do.",
    "Drag it, or press [ and ].",
)


class Independence:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    @property
    def _value(self) -> float | None:
        return [self._seat.match.party.independence, *self._seat.sent("independence", "value")][-1]

    def _set(self, share: float) -> None:
        value = min(max(round(share * _NOTCHES), 0), _NOTCHES) / _NOTCHES
        if value != self._value:
            self._seat.pending.append({"kind": "independence", "value": value})

    def press(self, key: int) -> bool:
        if key not in _KEYS or self._value is None:
            return False
        self._set(self._value + _KEYS[key] / _NOTCHES)
        return True

    def draw(self, left: int, top: int, width: int) -> int:
        """Gives the height that it took."""
        ui, value, card = self._seat.ui, self._value, Rect(left, top + 2, width, _HEIGHT - 4)
        if value is None:
            return 0
        ui.box(card, palette.mix(PANEL, CARD, 0.6))
        ui.control(card, tip=_TIP)
        ui.text("Independence", left + 8, card.top + 10, 12)
        ui.text(f"{value:.0%}", card.right - 8, card.top + 10, 11, MUTED, "right")
        ui.text("only your way", left + 8, card.top + 42, 10, FAINT)
        ui.text("what they think best", card.right - 8, card.top + 42, 10, FAINT, "right")
        track = Rect(left + 16, card.top + 17, width - 32, 20)
        ui.slider(track, "Independence", min(max(value, 0), 1), self._set)
        return _HEIGHT
