"""A history as long as one can be, made from a match's own."""

import itertools
from random import Random

from pardner.learners import History

JITTER = 0.2


def filled(history: History, rows: int = 5000) -> History:
    """Its numbers are shaken, as copies of a few rows would be too easy to learn."""
    full, random = History(), Random(0)
    for seen in itertools.islice(itertools.cycle(history), rows):
        state = {
            name: value * random.gauss(1, JITTER) if type(value) in (int, float) else value
            for name, value in seen.state.unpack().items()
        }
        full.record(state, seen.action, seen.place, origin=seen.origin)
    return full
