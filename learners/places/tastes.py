"""Turns a game's facts about places into numbers that can be weighed."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..data.states import LARGEST, State, Value
from .cues import Reason

MOST_WORDS = 12  # of one fact: the commonest
LIMIT = 3.0  # in standard deviations, so that one freak value cannot outweigh all else


class Taste(NamedTuple):
    """One fact's terms: one for each of `words`, or else its value and that value's square."""

    fact: str
    words: tuple[str | bool, ...]
    mean: float = 0.0
    spread: float = 1.0
    shares: tuple[float, ...] = ()

    @property
    def width(self) -> int:
        return len(self.words) or 2

    def terms(self, values: list[Value]) -> np.ndarray:
        """A row for each term. An average place comes to 0, and so does a missing value."""
        if self.words:
            codes = {None: -1, **{word: code for code, word in enumerate(self.words)}}
            found = np.fromiter(map(codes.get, values, repeat(len(codes))), int, len(values))
            is_word = found == np.arange(len(self.words))[:, None]
            return (is_word - np.array(self.shares)[:, None]) * (found >= 0)
        numbers = _numbers(values)
        scaled = ((numbers - self.mean) / self.spread).clip(-LIMIT, LIMIT)
        return np.where(abs(numbers) < LARGEST, [scaled / 2, (scaled**2 - 1) / 6], 0)

    def reason(self, value: Value) -> Reason:
        name = self.fact.replace("_", " ")
        if isinstance(value, bool):
            words = name if value else f"not {name}"
        elif self.words:
            words = f"{name} is {value}"
        else:
            level = self.terms([value])[0, 0]
            words = f"{'high' if level > 0.2 else 'low' if level < -0.2 else 'middling'} {name}"
        return Reason("fact", words, self.fact)


def tastes_in(places: Sequence[State]) -> tuple[Taste, ...]:
    """The facts that vary among these places."""
    found = []
    for fact in sorted({fact for place in places for fact in place}):
        values = [place[fact] for place in places if fact in place]
        words = Counter(value for value in values if isinstance(value, str | bool))
        if 2 * words.total() <= len(values):
            numbers = _numbers(values)
            if np.nanmin(numbers) < np.nanmax(numbers):
                found.append(Taste(fact, (), float(np.nanmean(numbers)), float(np.nanstd(numbers))))
        elif len(words) > 1:
            kept, counts = zip(*words.most_common(MOST_WORDS), strict=True)
            found.append(Taste(fact, kept, shares=tuple(count / len(values) for count in counts)))
    return tuple(found)


def terms_of(tastes: Sequence[Taste], places: Sequence[State]) -> np.ndarray:
    """A row for each term of each taste, and a column for each place."""
    rows = [taste.terms(_column(places, taste.fact)) for taste in tastes]
    return np.vstack([np.empty((0, len(places))), *rows])


def _column(places: Sequence[State], fact: str) -> list[Value]:
    """Places may be able to give a fact for them all sooner."""
    column = getattr(places, "column", None)
    return column(fact) if column else [place.get(fact) for place in places]


def _numbers(values: list[Value]) -> np.ndarray:
    if not set(map(type, values)) <= {int, float, bool}:
        values = [np.nan if value is None or type(value) is str else value for value in values]
    return np.fromiter(values, float, len(values))
