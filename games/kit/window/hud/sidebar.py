"""The column beside the map: requests, who is doing what, and the party's opinions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from .....behaviours import Companion
from .....behaviours.learning.opinions import Gauge
from .....learners.opinions import HIGHEST, NEUTRAL
from .. import palette
from ..figures import Figure
from ..looks import Look
from ..palette import CARD, EDGE, FAINT, GOLD, INK, MUTED, PANEL, WHITE
from ..tips import Tip
from .correcting import Correcting
from .independence import Independence
from .learned import Learned
from .order_menu import draw_tag
from .orders import Orders
from .requests import Requests
from .seat import Seat
from .words import heading, spoken, tally

_PADDING = 10
_COMPANION_HEIGHT = 42
_GAUGE_HEIGHT = 51
_BUTTON_HEIGHT = 24
_SCROLL_STEP = 40
_PORTRAIT = 30
_ORDERS = Tip("Orders", "Tell one companion, or all of them, what to do.")
_STOP = (38, 15)
_NOT_LIKE_THAT = Tip(
    "Not like that",
    "Stops this job, and they won't do it there again until you do."
    " Backspace says it to whoever is at work nearest the pointer.",
)
_LEARNED = Tip("Habits", "See what they have picked up from you, and have them forget any of it.")


class Sidebar:
    """The requests stay put at the top; what is below them scrolls if it must."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._ui, self._party = seat, seat.ui, seat.match.party
        self.requests, self.orders, self.learned = Requests(seat), Orders(seat), Learned(seat)
        self.correcting, self.independence = Correcting(seat), Independence(seat)
        self._scrolled = self._hidden_height = 0

    def scroll(self, notches: int) -> None:
        self._scrolled = min(max(self._scrolled - notches * _SCROLL_STEP, 0), self._hidden_height)

    def draw(self, area: Rect, doing: Mapping[str, str]) -> None:
        ui, figures, note = self._ui, self._seat.view.labelled(), self._seat.screen.party_note
        left, width = area.left + _PADDING, area.width - 2 * _PADDING
        top = area.top + self.requests.draw(left, area.top, width) + 4
        rest = Rect(area.left, top, area.width, max(area.bottom - top, 1))
        with ui.clipped(rest):
            seen = len(self._seat.match.runtime.learning.history)
            learned = f"{seen} move{'' if seen == 1 else 's'} learned"
            y = self._draw_heading("COMPANIONS", learned, left, top - self._scrolled, width)
            for each in self._party.companions:
                card = Rect(left, y, width, _COMPANION_HEIGHT - 4)
                self._draw_companion(card, each, doing[each.name], figures.get(each.name))
                y += _COMPANION_HEIGHT
            y += self._draw_buttons(Rect(left, y, width, _BUTTON_HEIGHT))
            y += self.independence.draw(left, y, width)
            if note:
                y += ui.paragraph(note, left + 2, y, width - 4, 12, FAINT) + 2
            y = self._draw_opinions(left, y, width)
        height = y + self._scrolled - top
        self._hidden_height = max(height - rest.height, 0)
        self._scrolled = min(self._scrolled, self._hidden_height)
        if self._hidden_height:
            shown = rest.height / height
            thumb = Rect(area.right - 6, top + self._scrolled * shown, 3, rest.height * shown)
            ui.box(thumb, FAINT, radius=1)

    def _draw_heading(self, title: str, note: str, left: int, y: int, width: int) -> int:
        ui = self._ui
        ui.text(title, left + 2, y + 16, 11, MUTED)
        ui.text(note, left + width - 2, y + 16, 11, FAINT, "right")
        return y + 28

    def _draw_buttons(self, row: Rect) -> int:
        """Gives the height that it took."""
        pages: list[tuple[Orders | Learned, Tip, str]] = []
        if self._party.orders:
            pages.append((self.orders, _ORDERS, "O"))
        if self.learned.is_offered:
            pages.append((self.learned, _LEARNED, "J"))
        for number, (page, tip, key) in enumerate(pages):
            step = (row.width + 6) // len(pages)
            button = Rect(row.left + number * step, row.top, step - 6, row.height)
            lit = GOLD if page.is_open else None
            self._ui.button(button, tip.title, page.toggle, key=key, colour=lit, tip=tip)
        return row.height + 4 if pages else 0

    def _draw_companion(
        self, card: Rect, companion: Companion, doing: str, figure: Figure | None
    ) -> None:
        ui, colour = self._ui, palette.of_companion(companion.index)
        ui.box(card)
        if figure:
            look, size = Look(companion=companion.index), round(_PORTRAIT * ui.scale)
            portrait = self._seat.screen.art.picture(figure.sprite.kind, look, size)
            ui.picture(portrait, card.left + 21, card.centery)
        left, right = card.left + 42, card.right - 10
        used = ui.text(companion.name, left, card.top + 12, 13, colour, width=90)
        room = right - left - used - 8
        ui.text(companion.purpose, right, card.top + 12, 11, MUTED, "right", room)
        right -= _STOP[0] + 4 if companion.action else 0
        right -= draw_tag(ui, self.orders.labels.get(companion.name, ""), right, card.top + 27)
        ui.text(heading(doing), left, card.top + 27, 12, WHITE, width=right - left)
        done = tally(companion.actions, 6)
        about = f"{heading(doing)}: {companion.purpose}. " if companion.purpose else ""
        offer = " Click to give an order." if companion.tree.sections["orders"] else ""
        tip = Tip(companion.name, f"{about}Done so far: {done}.{offer}")
        click = partial(self.orders.toggle, companion.name) if offer else None
        ui.control(card, f"{companion.name}'s card", click, tip)
        if companion.action:
            button = Rect((card.right - _STOP[0] - 6, card.top + 20), _STOP)
            stop = partial(self.correcting.stop, companion.name)
            ui.button(button, "Stop", stop, tip=_NOT_LIKE_THAT, size=10)

    def _draw_opinions(self, left: int, y: int, width: int) -> int:
        opinions = self._party.opinions
        if opinions:
            y = self._draw_heading("OPINIONS", "formed by how you play", left, y, width)
        for opinion in opinions:
            self._draw_gauge(Rect(left, y, width, _GAUGE_HEIGHT - 4), opinion)
            y += _GAUGE_HEIGHT
        return y

    def _draw_gauge(self, card: Rect, opinion: Gauge) -> None:
        ui, value = self._ui, opinion.value
        name = heading(opinion.name) + ("" if opinion.about is None else f": {opinion.about}")
        cause = spoken(opinion.cause or "no change yet")
        left, right = card.left + 8, card.right - 8
        ui.box(card, palette.mix(PANEL, CARD, 0.6))
        ui.text(name, left, card.top + 10, 12, width=right - left - 36)
        ui.text(f"{value:.2f}", right, card.top + 10, 11, MUTED, "right")
        low, high = (spoken(pole) for pole in opinion.poles)
        y, pole_width = card.top + 24, 54
        ui.text(low, left, y, 11, GOLD if value < NEUTRAL else FAINT, width=pole_width)
        ui.text(high, right, y, 11, GOLD if value > NEUTRAL else FAINT, "right", pole_width)
        track = Rect(left + pole_width + 4, y - 2, right - left - 2 * pole_width - 8, 4)
        knob = track.left + round(track.width * min(max(value / HIGHEST, 0), 1))
        ui.box(track, EDGE, radius=2)
        ui.fill(Rect(min(knob, track.centerx), track.top, abs(knob - track.centerx), 4), GOLD)
        ui.fill(Rect(track.centerx, y - 4, 1, 8), MUTED)
        ui.box(Rect(knob - 5, y - 5, 10, 10), WHITE, INK, radius=5)
        ui.text(cause, left, card.top + 38, 10, FAINT, width=right - left)
        scale = f"From 0 ({low}) to {HIGHEST:g} ({high})."
        ui.control(card, tip=Tip(f"{name}: {value:.2f}", f"{scale} Last change: {cause}."))
