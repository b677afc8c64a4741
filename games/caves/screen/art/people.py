"""The kit's people, with a torch to see by and a tool for each job."""

from __future__ import annotations

from functools import partial

from ....kit.window import Look, Pen, people
from ....kit.window.palette import GOLD, STONE, WHITE, WOOD, lighter
from .registry import ART
from .things import flame


def sword(pen: Pen) -> None:
    """Held at the origin, pointing up; and so is the axe."""
    pen.line(WOOD, 0.06, (0, 0.08), (0, -0.08))
    pen.shape(WHITE, (-0.05, -0.08), (-0.05, -0.44), (0, -0.54), (0.05, -0.44), (0.05, -0.08))
    pen.shape(STONE, (0, -0.08), (0, -0.54), (0.05, -0.44), (0.05, -0.08))
    pen.line(GOLD, 0.05, (-0.1, -0.08), (0.1, -0.08))


def axe(pen: Pen) -> None:
    pen.line(WOOD, 0.06, (0, 0.06), (0, -0.38))
    pen.shape(lighter(STONE), (-0.04, -0.35), (0.19, -0.43), (0.21, -0.17), (-0.04, -0.25))


_TOOLS = {"striking": sword, "chopping": axe, "mining": people.pickaxe, "building": people.hammer}


def _delver(pen: Pen, look: Look, is_player: bool) -> None:
    if look.state == "resting":
        with pen.moved(-0.1, 0.1, turn=-0.18):
            people.draw(pen, look._replace(state="healing", moving=False), is_player)
        for tilt in (-0.05, 0.05):
            pen.line(WOOD, 0.07, (0.24, 0.38 + tilt), (0.54, 0.38 - tilt))
        flame(pen, 0.39, 0.25, 0.24, look.swing)
        return
    if look.state not in _TOOLS:
        pen.line(WOOD, 0.06, (0.19, 0.08), (0.35, -0.22))
        flame(pen, 0.37, -0.28, 0.17, look.swing)
    people.draw(pen, look, is_player, _TOOLS.get(look.state))


for _kind in ("player", "companion"):
    _declare = ART.sprite(_kind, frames=6, seconds=0.45, flips=True, top=people.TOP)
    _declare(partial(_delver, is_player=_kind == "player"))
