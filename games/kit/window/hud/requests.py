"""The companions' requests, the player's answers, and the bans that follow."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect

from .....behaviours.party.requests import Request
from .. import palette
from ..canvas import Canvas
from ..figures import Figure
from ..palette import BLUE, CARD, FAINT, GREEN, MUTED, RED
from ..tips import Tip
from .seat import Seat

ANSWER_KEYS = {pygame.K_y: "yes", pygame.K_n: "not_now", pygame.K_b: "never"}
_PALE_BLUE = palette.lighter(BLUE, 0.5)
_CARD_HEIGHT = 98
_ROW = 26
_NOT_NOW = Tip(
    "Not now", "Not for the next few seconds, and not on that tile until you do it there."
)
_NEVER = Tip("Never", "Bans this action until you lift the ban.")
_ACCEPT_ALL = Tip("Accept all", "While this is on, companions go ahead without asking.")
_WAIT = Tip("Wait a bit", "Companions start nothing new for a few seconds.")


class Requests:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._ui, self._match = seat, seat.ui, seat.match
        self._wording = seat.screen.wording
        self.ever_answered = False

    @property
    def unanswered(self) -> list[Request]:
        answered = self._seat.sent("answer", "request")
        return [each for each in self._match.party.requests if each.id not in answered]

    @property
    def _accepting(self) -> bool:
        return [self._match.party.accept_all, *self._seat.sent("accept_all", "on")][-1]

    def _answer(self, request: Request, answer: str) -> None:
        self.ever_answered = True
        self._seat.send(kind="answer", request=request.id, answer=answer)

    def _toggle_accepting(self) -> None:
        self._seat.send(kind="accept_all", on=not self._accepting)

    def _wait(self) -> None:
        self._seat.send(kind="wait_a_bit")

    def press(self, key: int) -> bool:
        if key in ANSWER_KEYS and self.unanswered:
            self._answer(self.unanswered[0], ANSWER_KEYS[key])
        elif key == pygame.K_l:
            self._toggle_accepting()
        elif key == pygame.K_k:
            self._wait()
        else:
            return False
        return True

    def draw_tiles(self, canvas: Canvas) -> None:
        for request in self.unanswered:
            if request.place is not None:
                canvas.tile(BLUE, request.place.x, request.place.y, 0.85, fill=0.7)

    def point_at_first(self, canvas: Canvas, figures: Mapping[str, Figure]) -> None:
        """Above the sprites, since one may stand on the tile. A trail leads from whoever asks."""
        request = next(iter(self.unanswered), None)
        if request is None or request.place is None:
            return
        x, y = request.place.x, request.place.y
        canvas.tile(BLUE, x, y, 0.6 + 0.4 * canvas.pulse, fill=0.25)
        canvas.ring(_PALE_BLUE, x, y, 0.72 + round(canvas.pulse, 1) * 0.08)
        if asker := figures.get(request.companion):
            canvas.dots(_PALE_BLUE, (asker.x, asker.y), (x, y))

    def draw(self, left: int, top: int, width: int) -> int:
        """Gives the height that it took."""
        ui, party = self._ui, self._match.party
        is_in_use = self.unanswered or self.ever_answered or self._accepting
        if not (self._seat.screen.expects_requests or is_in_use or party.banned or party.waiting):
            return 0
        card = Rect(left, top, width, _CARD_HEIGHT)
        if self.unanswered:
            self._draw_request(card, self.unanswered[0], len(self.unanswered) - 1)
        else:
            ui.box(card, palette.mix(palette.PANEL, CARD, 0.5))
            text = "When a companion wants your say, it asks here and marks the tile in blue."
            if self._accepting:
                text = "Companions are going ahead without asking."
            height = ui.height(text, width - 28, 12)
            ui.paragraph(text, left + 14, card.centery - height / 2, width - 28, 12, FAINT)
        button = Rect(left, card.bottom + 6, (width - 6) // 2, _ROW)
        lit = GREEN if self._accepting else None
        ui.button(
            button, "Accept all", self._toggle_accepting, key="L", colour=lit, tip=_ACCEPT_ALL
        )
        button.right = card.right
        label = f"Waiting {math.ceil(party.waiting)}" if party.waiting else "Wait a bit"
        lit = palette.GOLD if party.waiting else None
        ui.button(button, label, self._wait, key="K", colour=lit, tip=_WAIT)
        bottom = button.bottom
        for action in sorted(set(party.banned) - set(self._seat.sent("lift", "action"))):
            self._draw_ban(Rect(left, bottom + 4, width, _ROW - 4), action)
            bottom += _ROW
        return bottom - top

    def _draw_request(self, card: Rect, request: Request, behind: int) -> None:
        ui, match = self._ui, self._match
        ui.box(card, palette.mix(palette.NIGHT, BLUE, 0.16), BLUE)
        left, right = card.left + 10, card.right - 10
        colour = self._seat.colour_of(request.companion)
        x = left + ui.text(request.companion, left, card.top + 16, 13, colour, width=100)
        ui.text("asks", x + 4, card.top + 16, 13, MUTED)
        if behind:
            ui.text(f"+{behind} waiting", right, card.top + 16, 11, MUTED, "right")
        elif request.confidence < 1:
            ui.text(f"{request.confidence:.0%} sure", right, card.top + 16, 11, MUTED, "right")
        asked = self._wording(request.action, request.place)
        ui.text(f"{asked}?", left, card.top + 37, 17, width=right - left)
        ui.meter(Rect(left, card.top + 52, right - left, 4), request.patience, BLUE)
        action = match.game.actions.get(request.action)
        silence = "If the blue bar runs out, that counts as yes."
        tip = Tip(asked, f"{action.doc if action else ''} {silence}")
        ui.control(card, tip=tip)
        y, answer = card.bottom - _ROW - 8, partial(partial, self._answer, request)
        ui.button(Rect(left, y, 64, _ROW), "Yes", answer("yes"), key="Y", colour=GREEN)
        middle = Rect(left + 68, y, right - left - 144, _ROW)
        ui.button(middle, "Not now", answer("not_now"), key="N", tip=_NOT_NOW)
        ui.button(Rect(right - 72, y, 72, _ROW), "Never", answer("never"), key="B", tip=_NEVER)

    def _draw_ban(self, row: Rect, action: str) -> None:
        ui = self._ui
        label = f"Banned: {self._wording(action).lower()}"
        ui.text(label, row.left + 4, row.centery, 12, palette.lighter(RED), width=row.width - 60)
        ui.button(
            Rect(row.right - 50, row.top, 50, row.height),
            "Lift",
            partial(self._seat.send, kind="lift", action=action),
            tip=Tip("Lift the ban", "Companions may choose this action again."),
            size=11,
        )
