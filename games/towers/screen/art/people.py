"""The player and the companions, with the tool for their job."""

from __future__ import annotations

from ....kit.window import Look, Pen, people
from .registry import ART

_TOOLS = {"working": people.hammer, "mining": people.pickaxe}


@ART.sprite("player", frames=6, seconds=0.45, flips=True, top=people.TOP)
def player(pen: Pen, look: Look) -> None:
    people.draw(pen, look, is_player=True, held=_TOOLS.get(look.state))


@ART.sprite("companion", frames=6, seconds=0.45, flips=True, top=people.TOP)
def companion(pen: Pen, look: Look) -> None:
    people.draw(pen, look, is_player=False, held=_TOOLS.get(look.state))
