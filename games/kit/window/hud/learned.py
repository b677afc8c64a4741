"""The page that shows what the companions have picked up, and lets the player take it back."""

from __future__ import annotations

import math
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from .....behaviours.learning.claims import Claim, Phrases, claims, claims_of_places
from .....engine.nodes import NodeSpec
from .....learners.data.history import Snapshot
from ...inputs import hear_at_once
from .. import palette
from ..palette import CARD, FAINT, GOLD, MUTED, RED, VIOLET
from .correcting import worded
from .seat import Seat
from .words import heading

_WIDTH, _HEIGHT, _MARGIN = 860, 620, 28
_HEADING, _ROW, _GAP = 30, 34, 4
_BUTTON, _TALLY, _METER = 104, 96, 70
_SCROLL_STEP = 2 * _ROW
_SENT = ("forget", "forget_correction", "never", "lift")
_CHIP_COLUMNS = 4
_TITLES = {"rule": "WHEN", "run": "WHAT COMES NEXT", "place": "WHERE", "action": "WHAT YOU DO"}


def _all_claims(snapshot: Snapshot, phrases: Phrases) -> list[Claim]:
    """A rule that only repeats a run is left out."""
    found = [*claims(snapshot, phrases), *claims_of_places(snapshot, phrases)]
    runs = {each.demonstrations for each in found if each.kind == "run"}
    return [each for each in found if each.kind != "rule" or each.demonstrations not in runs]


class Learned:
    """The match waits while it is open, but for the one tick that takes a forgetting in."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._ui, self._match = seat, seat.ui, seat.match
        self._phrases = seat.screen.phrases
        self.is_open = False
        self._found: Future[list[Claim]] | None = None
        self._revision: object = None
        self._doubted: Claim | None = None
        self._news = ""
        self._scrolled = self._hidden_height = 0

    @property
    def is_offered(self) -> bool:
        has_say = self._learns or self._match.party.corrections
        return bool(has_say) or any(spec.type.makes_plan for spec in self._nodes())

    def _nodes(self) -> Iterator[NodeSpec]:
        return (spec for tree in self._match.runtime.trees.values() for spec in tree.nodes())

    @property
    def _learns(self) -> bool:
        runtime = self._match.runtime
        learns = any(tree.sections["learners"] for tree in runtime.trees.values())
        return learns and not runtime.learning.switched_off

    @property
    def is_sending(self) -> bool:
        return any(given["kind"] in _SENT for given in self._seat.pending)

    def toggle(self) -> None:
        self.is_open = not self.is_open and self.is_offered
        self._doubted, self._news, self._scrolled = None, "", 0

    def handle(self, event: pygame.event.Event) -> bool:
        """While it is open, the keys and the wheel are its own."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if (key == pygame.K_j and self.is_offered) or (key == pygame.K_ESCAPE and self.is_open):
            self.toggle()
            return True
        notches = {pygame.K_UP: 1, pygame.K_DOWN: -1}.get(key or 0, 0)
        notches = event.y if event.type == pygame.MOUSEWHEEL else notches
        self._scrolled = min(max(self._scrolled - notches * _SCROLL_STEP, 0), self._hidden_height)
        return self.is_open and event.type in (pygame.KEYDOWN, pygame.MOUSEWHEEL)

    def _claims(self) -> list[Claim] | None:
        """None while they are being worked out, which a long history takes seconds over."""
        history = self._match.party.history
        if not self._learns:
            return []
        if self._found is None or history.revision != self._revision:
            self._revision, self._doubted = history.revision, None
            thread = ThreadPoolExecutor(1, "pardner-habits")
            self._found = thread.submit(_all_claims, history.snapshot(), self._phrases)
            thread.shutdown(wait=False)
        return self._found.result() if self._found.done() and not self.is_sending else None

    def _forget(self, claim: Claim) -> None:
        news = f"They have forgotten '{claim.words}'."
        self._send(news, kind="forget", demonstrations=list(claim.demonstrations))

    def _send(self, news: str, **given: Any) -> None:
        self._seat.speaker.play("click")
        self._doubted, self._news = None, news
        if self._match.over:
            hear_at_once(self._match.party, given)
        else:
            self._seat.pending.append(given)

    def draw(self) -> None:
        ui = self._ui
        panel = ui.dialog(_WIDTH, _HEIGHT)
        left, width = panel.left + _MARGIN, panel.width - 2 * _MARGIN
        ui.text("What they have picked up from you", left, panel.top + 38, 26)
        count = len(self._match.party.history)
        about = f"From {count:,} move{'s' * (count != 1)} of yours. To forget a habit is to forget"
        ui.text(f"{about} the moves that taught it.", left, panel.top + 68, 14, MUTED, width=width)
        body = Rect(left, panel.top + 86, width, panel.height - 160)
        self._draw_list(body, self._claims())
        button = Rect(panel.right - _MARGIN - 134, panel.bottom - 56, 134, 34)
        ui.button(button, "Carry on", self.toggle, key="Esc", colour=GOLD, size=14)
        ui.text(self._news, left, button.centery, 13, GOLD, width=width - 150)

    def _draw_list(self, area: Rect, found: list[Claim] | None) -> None:
        ui, y = self._ui, area.top - self._scrolled
        with ui.clipped(area):
            if not found and self._learns:
                text = "Thinking…" if found is None else "Nothing yet. They learn as you play."
                ui.text(text, area.centerx, y + _ROW, 16, FAINT, "centre")
                y += 2 * _ROW
            for item in _with_titles(found or []):
                if isinstance(item, str):
                    y = self._draw_title(item, area, y)
                    continue
                row = Rect(area.left, y, area.width, 0)
                row.height = max(_ROW, ui.height(item.words, _room(row), 14) + 12)
                if row.colliderect(area):
                    self._draw_row(row, item)
                y += row.height + _GAP
            y = self._draw_bans(area, self._draw_corrections(area, y))
        height = y + self._scrolled - area.top
        self._hidden_height = max(height - area.height, 0)
        self._scrolled = min(self._scrolled, self._hidden_height)
        if self._hidden_height:
            shown = area.height / height
            thumb = Rect(area.right + 10, area.top + self._scrolled * shown, 4, area.height * shown)
            ui.box(thumb, FAINT, radius=2)

    def _draw_title(self, title: str, area: Rect, y: int) -> int:
        self._ui.text(title, area.left, y + 18, 11, GOLD)
        return y + _HEADING

    def _draw_corrections(self, area: Rect, y: int) -> int:
        """The latest first."""
        ui, corrections = self._ui, self._match.party.corrections
        y = self._draw_title("YOUR CORRECTIONS", area, y) if corrections else y
        for each in reversed(corrections):
            row, words = Rect(area.left, y, area.width, _ROW), worded(each, self._phrases)
            if row.colliderect(area):
                ui.box(row, CARD)
                ui.text(words, row.left + 12, row.centery, 14, width=row.width - _BUTTON - 30)
                button = Rect(row.right - _BUTTON - 5, row.centery - 12, _BUTTON, 24)
                news = f"They have forgotten '{words}'."
                forget = partial(self._send, news, kind="forget_correction", id=each.id)
                ui.button(button, "Take it back", forget)
            y += _ROW + _GAP
        return y

    def _draw_bans(self, area: Rect, y: int) -> int:
        ui, banned = self._ui, self._match.party.banned
        y = self._draw_title("CLICK WHAT THEY MAY NEVER CHOOSE", area, y)
        actions, step = list(self._match.game.actions), (area.width + _GAP) // _CHIP_COLUMNS
        for at, action in enumerate(actions):
            line, column = divmod(at, _CHIP_COLUMNS)
            chip = Rect(
                area.left + column * step, y + line * _HEADING, step - _GAP, _HEADING - _GAP
            )
            name = heading(self._phrases.get(action, action))
            if action in banned:
                lift = partial(self._send, f"{name} is allowed again.", kind="lift", action=action)
                ui.button(chip, f"Never: {name.lower()}", lift, colour=palette.lighter(RED))
            else:
                but = ", but for when their tree insists" * self._is_scripted(action)
                news = f"{name} is banned{but}. Click it again to allow it."
                ui.button(chip, name, partial(self._send, news, kind="never", action=action))
        return y + math.ceil(len(actions) / _CHIP_COLUMNS) * _HEADING

    def _is_scripted(self, action: str) -> bool:
        """No ban holds a `do`."""
        return any(spec.type.key == "do" and spec.params.do == action for spec in self._nodes())

    def _draw_row(self, row: Rect, claim: Claim) -> None:
        ui, count, is_doubted = self._ui, len(claim.demonstrations), claim is self._doubted
        ui.box(row, palette.mix(CARD, RED, 0.2) if is_doubted else CARD)
        top = row.centery - ui.height(claim.words, _room(row), 14) / 2
        ui.paragraph(claim.words, row.left + 12, top, _room(row), 14, palette.WHITE)
        button = Rect(row.right - _BUTTON - 5, row.centery - 12, _BUTTON, 24)
        doubt = partial(setattr, self, "_doubted")
        if is_doubted:
            # Keep is where the first click fell, so that a double click loses nothing.
            ui.button(button, "Keep it", partial(doubt, None))
            sure = Rect(button.left - _TALLY - _METER, button.top, _TALLY + _METER - 6, 24)
            label = f"Forget {count:,} move{'s' * (count != 1)}"
            ui.button(sure, label, partial(self._forget, claim), colour=palette.lighter(RED))
            return
        ui.button(button, "Forget this", partial(doubt, claim))
        ui.text(
            f"{count:,} of {claim.support:,}", button.left - 12, row.centery, 12, MUTED, "right"
        )
        meter = Rect(button.left - _TALLY - _METER, row.centery - 3, _METER, 6)
        ui.meter(meter, count / claim.support, VIOLET)


def _room(row: Rect) -> int:
    return row.width - _BUTTON - _TALLY - _METER - 30


def _with_titles(found: list[Claim]) -> Iterator[str | Claim]:
    for kind, title in _TITLES.items():
        if own := [each for each in found if each.kind == kind]:
            yield from (title, *own)
