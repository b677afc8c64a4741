"""How the five bots differ."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Span = tuple[float, float]


@dataclass(frozen=True)
class Style:
    """Times are in seconds, and each span is drawn from evenly."""

    description: str
    sets_off: Span = (0.6, 3.2)
    """How long it stands as a round begins."""
    in_the_open: float = 0.4
    """The chance that it spends a round circling rather than in cover."""
    creeps: bool = False
    company: Literal["near", "apart"] | None = None
    follows_marks: bool = True
    aim_error: float = 0.13
    """The standard deviation of each shot, in radians."""
    reaction: Span = (0.3, 0.9)
    burst: Span = (1.2, 2.5)
    pause: Span = (0.3, 0.9)
    recovers_below: float = 0.5
    answers: tuple[str, ...] = ()
    """The poles that it picks in a lesson; else it picks by chance."""


STYLES = {
    "steady": Style("Mixes cover with open ground, and goes where a companion points."),
    "sneak": Style(
        "Creeps from cover to cover, and opens fire only from close by.",
        sets_off=(0.5, 2.5),
        in_the_open=0,
        creeps=True,
        follows_marks=False,
        aim_error=0.1,
        recovers_below=0.6,
        answers=("stealth",),
    ),
    "rush": Style(
        "Runs straight in, and circles the turret with the trigger down.",
        sets_off=(0.2, 0.8),
        in_the_open=1,
        follows_marks=False,
        burst=(3, 5),
        pause=(0.1, 0.3),
        recovers_below=0.4,
        answers=("action",),
    ),
    "novice": Style(
        "Hesitates, misses a lot, stays by a companion and hides at the first wounds.",
        sets_off=(3, 7),
        in_the_open=0.15,
        company="near",
        aim_error=0.3,
        reaction=(0.6, 1.5),
        burst=(0.8, 1.8),
        pause=(0.8, 2),
        recovers_below=0.8,
        answers=("lead", "together", "cautious", "sharp"),
    ),
    "ace": Style(
        "Goes first, rarely misses, takes the far side and fights on when badly hurt.",
        sets_off=(0.2, 0.6),
        company="apart",
        follows_marks=False,
        aim_error=0.04,
        reaction=(0.3, 1.3),
        burst=(3, 5),
        pause=(0.1, 0.3),
        recovers_below=0.3,
        answers=("follow", "flank", "reckless", "modest"),
    ),
}
