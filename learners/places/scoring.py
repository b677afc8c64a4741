"""Measures how far off the locator is on recorded play, by the same code that a game runs."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from ..data.states import Point
from ..scoring import WARM_UP, Episode
from ..settings import LocatorSettings
from .locator import Locator
from .regions import Box


class PlaceErrors(NamedTuple):
    """How far three guesses fell from where one action really happened."""

    locator: float
    last_place: float
    mean_place: float


def box_around(places: Sequence[Point]) -> Box:
    sides = list(zip(*places, strict=True))
    high = (max(side) + max(1, abs(max(side)) * 1e-9) for side in sides)
    return Box(tuple(map(min, sides)), tuple(high))


def place_errors(episode: Episode, locate_by: Sequence[str] = ()) -> list[PlaceErrors]:
    """For each placed action after the warm-up, given the action, if it has had a place before."""
    places = [row.place for row in episode if row.place is not None]
    if not places:
        return []
    dimensions = len(places[0])
    bounds = box_around([place for place in places if len(place) == dimensions])
    locator = Locator(bounds, LocatorSettings(tuple(locate_by)))
    seen: dict[str, tuple[int, Point, Point]] = {}  # a count, the mean place and the last place
    errors = []
    for index, row in enumerate(episode):
        if row.place is None or len(row.place) != dimensions:
            continue
        count, mean, last = seen.get(row.action, (0, row.place, row.place))
        if count and index >= WARM_UP:
            guesses = (locator.locate(row.action, row.state)[0].point, last, mean)
            errors.append(PlaceErrors(*(dist(guess, row.place) for guess in guesses)))
        parts = zip(mean, row.place, strict=True)
        mean = tuple(old + (new - old) / (count + 1) for old, new in parts)
        seen[row.action] = (count + 1, mean, row.place)
        locator.saw(row)
    return errors
