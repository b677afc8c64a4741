"""Scores guesses at the player's next place, given the action, by the code that a game runs.

Each episode starts from an empty history. From its fourth placed action on, every place of the
map is ranked before the action is seen.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..data.history import Demonstration, History
from ..data.states import Point
from ..scoring import Episode
from ..settings import LocatorSettings
from .locator import Locator
from .placer import Placer
from .scoring import box_around

WARM_UP = 3
MOST_PLACES = 5_000
GUESSERS = ("placer", "locator", "same_step", "last_place")


class Hits(NamedTuple):
    """The shares of places that came first, and among the first three."""

    top1: float
    top3: float


def mean_hits(hits: Sequence[Hits]) -> Hits:
    return Hits(*map(fmean, zip(*hits, strict=True)))


def map_of(log: History) -> list[Point]:
    """Every tile of the box around a log's places or, if that is no small grid, those places."""
    places = list(dict.fromkeys(row.place for row in log if row.place is not None))
    places = [place for place in places if len(place) == len(places[0])]
    if places and all(isinstance(part, int) for place in places for part in place):
        sides = [(int(min(side)), int(max(side)) + 1) for side in zip(*places, strict=True)]
        if prod(high - low for low, high in sides) <= MOST_PLACES:
            return list(product(*(range(*side) for side in sides)))
    return places[:: 1 + len(places) // MOST_PLACES]


def next_place_hits(
    episode: Episode,
    places: Sequence[Point],
    once: bool = False,
    locate_by: Sequence[str] = (),
    placer: Placer | None = None,
) -> dict[str, Hits]:
    """How each of `GUESSERS` did; empty if there was nothing to guess.

    With `once`, a place that has been used is not ranked, and an action there is not scored.
    """
    rows = [row for row in episode if row.place and places and len(row.place) == len(places[0])]
    if len(rows) <= WARM_UP:
        return {}
    placer = placer or Placer(History(), background=False)
    locator = Locator(box_around(places), LocatorSettings(tuple(locate_by)))
    free, found = dict.fromkeys(places), []
    for tick, row in enumerate(rows):
        assert row.place is not None
        earlier = rows[:tick]
        placer.advance(tick)
        if tick >= WARM_UP and not (once and any(row.place == old.place for old in earlier)):
            ranked = [row.place, *(place for place in free if place != row.place)]
            # Where the player stands for this action would give its place away.
            likeness = placer.likeness(row.action, ranked, origin=earlier[-1].origin)
            scores = (np.array(likeness), *_baselines(row, earlier, np.array(ranked), locator))
            found.append(list(map(_hits, scores)))
        if once:
            free.pop(row.place, None)
        placer.saw(placer.history.record({}, row.action, row.place, origin=row.origin), tick)
        locator.saw(row)
    return dict(zip(GUESSERS, map(mean_hits, zip(*found, strict=True)), strict=False))


def _baselines(
    row: Demonstration, earlier: Episode, ranked: np.ndarray, locator: Locator
) -> Iterator[np.ndarray]:
    """Each has a few favourites, and after those prefers what is nearest to a point."""

    def preferring(favourites: Sequence[Point], point: Point) -> np.ndarray:
        scores = -np.linalg.norm(ranked - point, axis=1)
        for rank, place in enumerate(reversed(favourites), 1):
            scores[np.isclose(ranked, place, rtol=0).all(axis=1)] = rank
        return scores

    own = [old for old in earlier if old.action == row.action] or earlier
    trail = [old.place for old in own[-2:] if old.place is not None]
    spots = [spot.point for spot in locator.locate(row.action, row.state)] or trail[-1:]
    yield preferring(spots, spots[0])
    again = tuple(2 * last - before for before, last in zip(trail[0], trail[-1], strict=True))
    yield preferring([again], trail[-1])
    yield preferring([], trail[-1])


def _hits(scores: np.ndarray) -> Hits:
    """For the first of `scores`. A tie counts as much as drawing lots would."""
    better, tied = (scores > scores[0]).sum(), (scores == scores[0]).sum()
    return Hits(*(float(np.clip((count - better) / tied, 0, 1)) for count in (1, 3)))
