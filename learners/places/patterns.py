"""The places that a series of pieces points at. Lengths are in units of the pieces' spacing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from .cues import INDEX

TOLERANCE = 0.3  # places closer than this count as one
HEADS = 24  # how many of the latest pieces may end a line
LAGS = 24  # how far back a pattern of steps is sought
FURTHER = (2, 3, 4)
_AGE = np.array([0, 1, 2, 2, 2, *[3] * HEADS])


class Pointers(NamedTuple):
    """Places, each with the index of a cue and its strength there."""

    places: np.ndarray
    cues: np.ndarray | int
    strengths: np.ndarray | float = 1.0


class Lines(NamedTuple):
    """Even rows whose next place is free. `age` counts the pieces since the row's `end`."""

    end: np.ndarray
    step: np.ndarray
    run: np.ndarray
    age: np.ndarray
    is_forward: np.ndarray


def among(places: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    """Whether each place is one of the pieces."""
    return cdist(pieces, places, "sqeuclidean").min(axis=0, initial=np.inf) < TOLERANCE**2


def lines(pieces: np.ndarray) -> Lines:
    """Found by where pieces lie, so that it does not matter what was done between them."""
    count, heads = len(pieces), np.arange(max(0, len(pieces) - HEADS), len(pieces))
    nearest = np.argsort(cdist(pieces[heads], pieces), axis=1, kind="stable")[:, 1:5]
    is_pair = np.zeros((count, count), bool)
    is_pair[heads[:, None], nearest] = True
    is_pair[heads[1:], heads[:-1]] = is_pair[heads[2:], heads[:-2]] = True
    ends, before = np.nonzero(is_pair)
    end, step = pieces[ends], pieces[ends] - pieces[before]
    probes = end + np.array([1, -2, -3])[:, None, None] * step
    blocked, third, fourth = among(probes.reshape(-1, 3), pieces).reshape(3, -1)
    is_close = (step**2).sum(axis=1) < 1.5
    kept = ~blocked & (third | is_close)
    run = 2 + third.astype(int) + (third & fourth)
    return Lines(end[kept], step[kept], run[kept], count - 1 - ends[kept], (before < ends)[kept])


def along_lines(pieces: np.ndarray, is_handed_on: bool) -> Iterator[Pointers]:
    end, step, run, age, is_forward = lines(pieces)
    forward = INDEX["line_of_2_newest"] + 4 * (run - 2) + _AGE[age]
    yield Pointers(end + step, np.where(is_forward, forward, INDEX["back_of_2"] + run - 2))
    live = is_forward & (run >= 3) & (age < 4)
    # A row that stands clear of other work goes on. So does one that others have taken up, as
    # it is not for them to decide where it ends.
    is_clear = (cdist(end, pieces, "sqeuclidean") < 2.5).sum(axis=1) <= 2
    yield Pointers((end + step)[live & (age < 2) & is_clear & (run == 4)], INDEX["clear_line"])
    yield Pointers((end + step)[live & (age == 0) & is_handed_on], INDEX["line_handed_on"])
    for steps in FURTHER:
        yield Pointers(end[live] + steps * step[live], INDEX["further_along"], 0.9**steps)


def along_other_lines(pieces: np.ndarray, cue: str) -> Iterator[Pointers]:
    if len(pieces) >= 3:
        end, step, run, age, is_forward = lines(pieces)
        live = is_forward & (run >= 3)
        yield Pointers((end + step)[live], INDEX[cue], ((run - 2) / (2 + age))[live])


def in_gaps(pieces: np.ndarray) -> Iterator[Pointers]:
    gaps = np.triu(cdist(pieces, pieces, "sqeuclidean"))
    first, second = np.nonzero(abs(gaps - 4) < 0.5)
    yield Pointers((pieces[first] + pieces[second]) / 2, INDEX["gap"])


def by_steps(pieces: np.ndarray, is_handed_on: bool) -> Iterator[Pointers]:
    """What came next when the latest steps were taken before. Steps are newest first."""
    last, steps = pieces[-1], np.diff(pieces[-LAGS - 1 :], axis=0)[::-1]
    same = cdist(steps, steps, "sqeuclidean") < TOLERANCE**2
    matched = _matched(same)
    run, ahead = int(matched[0]) + 1, last + steps[:1]
    yield Pointers(ahead, INDEX["same_step" if steps[0] @ steps[0] < 1.5 else "same_long_step"])
    yield Pointers(ahead, INDEX["same_step_twice"], float(run >= 2))
    yield Pointers(ahead, INDEX["same_step_thrice"], float(run >= 3))
    yield Pointers(last + steps[1:2], INDEX["step_before_last"])
    yield Pointers(last + steps, INDEX["earlier_step"], 0.85 ** np.arange(len(steps)))
    yield Pointers(last - steps[1:], INDEX["step_back"], 0.85 ** np.arange(len(steps) - 1))
    # Inside a straight run every lag matches, which says nothing new.
    matched[: run - 1] = 0
    if matched.any():
        best = int(matched.argmax())
        cue = INDEX["followed_1"] + min(int(matched[best]), 3) - 1
        yield Pointers(last + steps[best : best + 1], cue)
        yield Pointers(
            last + steps[best : best + 1], INDEX["followed_far"], _far(matched[best], run)
        )
        if is_handed_on and matched[best] > run:
            yield Pointers(last + steps[best : best + 1], INDEX["steps_handed_on"])
        latest = int(np.flatnonzero(matched)[0])
        yield Pointers(last + steps[latest : latest + 1], INDEX["followed_last_time"])
    yield from _mirrored(last, steps, run)
    yield from _turns(pieces, steps, same, run)


def upwards(pieces: np.ndarray) -> Iterator[Pointers]:
    up = np.array([0.0, 0.0, 1.0])
    yield Pointers(pieces[-1:] + up, INDEX["above_last"])
    yield Pointers(pieces[-1:] + up, INDEX["on_upwards"], among(pieces[-1:] - up, pieces[-2:]))
    yield Pointers(pieces[-1:] - up, INDEX["below_last"])
    yield Pointers(pieces[-HEADS:] + up, INDEX["above_any"])
    under = np.flatnonzero(among(pieces, pieces[-1:] - up))
    for index in under[:1]:
        yield Pointers(pieces[max(0, index - 1) : index + 2] + up, INDEX["above_next_in_order"])


def _matched(same: np.ndarray) -> np.ndarray:
    """For each lag from 1, how many of the latest steps equal those that far before them."""
    count = len(same)
    padded = np.zeros((count, 2 * count), bool)
    padded[:, :count] = same
    rows = np.arange(count)
    return padded[rows, rows + rows[:, None] + 1].argmin(axis=1)


def _far(matched: int, run: int) -> float:
    """A match says more the further it reaches back beyond the present run."""
    return min(max(matched - run, 0), 4) / 4


def _mirrored(last: np.ndarray, steps: np.ndarray, run: int) -> Iterator[Pointers]:
    """The same steps as before, with some axes reversed."""
    sizes = abs(steps)
    matched = _matched(cdist(sizes, sizes, "sqeuclidean") < TOLERANCE**2)
    lag = int(matched.argmax()) + 1
    if (length := int(matched[lag - 1])) > run:
        signs = np.sign((steps[:length] * steps[lag : lag + length]).sum(axis=0))
        step = steps[lag - 1] * np.where(signs == 0, 1, signs)
        yield Pointers((last + step)[None], INDEX["mirrored"], _far(length + 1, run))


def _turns(pieces: np.ndarray, steps: np.ndarray, same: np.ndarray, run: int) -> Iterator[Pointers]:
    """Corners, and the start of a row beside this one. Both are due when it matches the last."""
    last, (x, y, z) = pieces[-1], steps[0]
    turns = np.array([[-y, x, z], [y, -x, z]])
    starts = np.flatnonzero(~np.diagonal(same, 1)) + 1
    lengths = np.diff(starts, append=len(steps))
    is_attached = run < len(steps) and np.linalg.norm(steps[run]) < run + 1
    is_due = float(run in lengths[:2] and run >= 2 and is_attached)
    if x or y:
        yield Pointers(last + turns, INDEX["turn"])
        yield Pointers(last + turns, INDEX["turn_when_due"], is_due)
    yield Pointers(last + steps[:1], INDEX["row_is_long_enough"], is_due)
    if run < len(steps):
        before = steps[run]
        if bend := np.sign(before[0] * y - before[1] * x):
            yield Pointers(last + turns[[0 if bend > 0 else 1]], INDEX["same_turn"])
        yield Pointers(last[None] + before, INDEX["next_row"])
    start = pieces[-1 - run]
    sideways = np.vstack([np.eye(3), -np.eye(3)[:2]])
    yield Pointers(start + sideways, INDEX["next_row_start"])
