"""What the parts of the HUD share."""

from dataclasses import dataclass
from typing import Any

from .....engine.contract import Input
from ...match import Match
from .. import palette
from ..appearance import Appearance
from ..palette import WHITE, Colour
from ..sounds import Speaker
from ..ui import Ui
from ..view import View

NOTICE_SECONDS = 3.0


@dataclass
class Seat:
    """What a person sees and hears of one match, and what they have sent for its next tick."""

    match: Match
    screen: Appearance
    view: View
    ui: Ui
    speaker: Speaker
    pending: list[Input]
    notice: tuple[str, Colour] = ("", WHITE)
    notice_lasts: float = 0.0

    def send(self, **given: Any) -> None:
        self.pending.append(given)
        self.speaker.play("click")

    def sent(self, kind: str, field: str) -> list[Any]:
        """What has just been sent shows at once, though the party hears it a tick later."""
        return [given[field] for given in self.pending if given["kind"] == kind]

    def notify(self, text: str, colour: Colour = WHITE) -> None:
        """Show one line at the top of the map for a few seconds."""
        self.notice, self.notice_lasts = (text, colour), NOTICE_SECONDS

    def colour_of(self, label: str) -> Colour:
        for companion in self.match.party.companions:
            if companion.name == label:
                return palette.of_companion(companion.index)
        return palette.PLAYER
