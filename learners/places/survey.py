"""The geometry of one action's next place, worked out once and then asked about any places."""

from collections.abc import Iterable, Sequence
from itertools import chain, product
from statistics import fmean

import numpy as np
from scipy.spatial.distance import cdist

from ..data.states import Point
from . import patterns
from .cues import CUES, INDEX, LINE, POINTED
from .patterns import TOLERANCE, Pointers, among
from .rows import in_broken_row
from .work import Work

_SAME = TOLERANCE**2
_SURE = [
    INDEX[name]
    for name, reason in POINTED.items()
    if name.startswith(("followed", "hole")) or (reason is LINE and name != "further_along")
]
_AROUND = np.array([step for step in product((-1.0, 0.0, 1.0), repeat=3) if any(step)])
_SCATTERED = 48
# How far around the work a rival is imagined. Nothing is, below the lowest piece.
_BELOW, _ABOVE = np.array([4, 4, 0.5]), np.array([4, 4, 3])


def in_space(places: Sequence[Sequence[float]], dimensions: int) -> np.ndarray:
    """A row of three numbers for each place. Those of a flat map have a height of 0."""
    rows = np.zeros((len(places), 3))
    if not isinstance(flat := places, np.ndarray):
        flat = np.fromiter(chain.from_iterable(places), float, len(places) * dimensions)
    rows[:, :dimensions] = flat.reshape(-1, dimensions)
    return rows


class Survey:
    """Measures in units of the work's own spacing, so that tiles, metres and pixels are alike."""

    def __init__(self, work: Work, action: str, dimensions: int) -> None:
        self._dimensions = dimensions
        members = work.family(action)
        family = [piece.place for piece in members]
        laid = work.fresh()
        fresh = [piece.place for piece in laid]
        self._unit = _spacing(in_space(family if len(family) > 1 else fresh, dimensions))
        self._pieces = pieces = self._scaled(family)
        visits = work.visits[action]
        self._visits = self._scaled([visit.place for visit in visits])
        known = set(family)
        self._other_work = self._scaled([at for at in fresh if at not in known])
        self._latest = self._scaled([at for at in work.latest if at not in family[-1:]])
        shares = [fmean(flags[-8:]) for flags in list(zip(*visits, strict=True))[1:]]
        self._repeats, self._returns, self._follows_others = shares or (0.0, 0.0, 0.0)
        found: list[Pointers] = []
        if len(pieces) > 1:
            found += patterns.along_lines(pieces, members[-1].is_by_other)
            found += patterns.by_steps(pieces, members[-1].is_by_other)
            found += patterns.in_gaps(pieces)
        if len(pieces) and dimensions == 3:
            found += patterns.upwards(pieces)
        for cue, places in (("line_of_own", list(work.pieces[action])), ("line_of_any", fresh)):
            if places != family:
                found += patterns.along_other_lines(self._scaled(places), cue)
        own = [piece for piece in laid if not piece.is_by_other]
        places = self._scaled([piece.place for piece in own])
        found += in_broken_row(places, [piece.action for piece in own], action)
        self._pointed, self._pointed_cues = _gathered(found, pieces, dimensions)
        self._has_open_line = self._pointed_cues[:, INDEX["same_step_twice"]].any()

    def cues(self, places: np.ndarray, player: Point | None) -> np.ndarray:
        """A row for each cue and a column for each place. No column depends on another."""
        places = places / self._unit
        cues = np.zeros((len(CUES), len(places)))
        gaps = cdist(self._pointed, places, "sqeuclidean")
        pointers, hit = np.divmod(np.flatnonzero(gaps < _SAME), len(places))
        fit = 1 - gaps[pointers, hit] / _SAME
        best_last = np.argsort(fit, kind="stable")
        cues[:, hit[best_last]] = (self._pointed_cues[pointers] * fit[:, None])[best_last].T
        for name, values in chain(self._closeness(places), self._habits(places, player)):
            cues[INDEX[name]] = values
        return cues

    def continuing(self, places: np.ndarray) -> list[int]:
        """Which of these places carry a pattern on, in the order in which they would."""
        places = places / self._unit
        sure = self._pointed[self._pointed_cues[:, _SURE].any(axis=1)]
        further = self._pointed[self._pointed_cues[:, INDEX["further_along"]] > 0]
        found = np.flatnonzero(among(places, sure))[:1]
        if not len(found):
            # A line has got past an obstacle once there is a new row on the far side.
            found = np.flatnonzero(among(places, further))
            if len(found) < len(patterns.FURTHER):
                return []
        return sorted(found.tolist(), key=lambda at: np.linalg.norm(places[at] - self._pieces[-1]))

    def alternatives(self, chosen: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """The chosen place and others that might have been, with how many places each stands for.

        A sample of the legal places seldom holds a close call, and an old history has none. So
        these are all the close calls that geometry can think of, and a sample of the rest.
        """
        chosen, pieces, dimensions = chosen / self._unit, self._pieces, self._dimensions
        around = _AROUND[(_AROUND[:, 2] == 0) | (dimensions == 3)]
        beside = pieces[-12:, None] + around[abs(around).sum(axis=1) == 1]
        close = np.vstack(
            [
                self._pointed,
                beside.reshape(-1, 3),
                *(last + around for last in pieces[-1:]),
                pieces[-8:],
                self._visits,
                self._other_work[-8:],
            ]
        )
        known = np.vstack([pieces, self._visits, chosen])
        low, high = known.min(axis=0) - _BELOW, known.max(axis=0) + _ABOVE
        scattered = np.random.default_rng(seed).uniform(low, high, (_SCATTERED, 3))
        scattered = chosen + np.round(scattered - chosen) * (np.arange(3) < dimensions)
        places = np.vstack([close, scattered])
        places = places[np.sort(_distinct(places)[0])]
        places = np.vstack([chosen, places[~among(places, chosen) & (places[:, 2] > low[2])]])
        share = max(1, np.prod((high - low)[:dimensions]) / _SCATTERED)
        return places * self._unit, np.where(among(places, close), 1, share)

    def _scaled(self, places: Sequence[Point]) -> np.ndarray:
        return in_space(places, self._dimensions) / self._unit

    def _closeness(self, places: np.ndarray) -> Iterable[tuple[str, np.ndarray]]:
        pieces, dimensions = self._pieces, self._dimensions
        if not len(pieces):
            return
        gaps = cdist(pieces, places, "sqeuclidean")
        nearest = gaps.min(axis=0)
        is_free = nearest > 0.5
        beside, touching = gaps < 1.5, gaps < 2.5
        neighbours = beside.view(np.uint8).sum(axis=0, dtype=np.uint8)
        yield "taken", (nearest < _SAME) * (1 - self._returns)
        yield "returns", (nearest < _SAME) * self._returns
        yield "beside_last", beside[-1] & is_free
        yield "diagonal_to_last", touching[-1] & ~beside[-1] & is_free
        yield "beside_second_last", beside[-2:][0] & is_free
        yield "beside_recent", beside[-5:].any(axis=0) & is_free
        yield "beside_any", (neighbours > 0) & is_free
        yield "beside_two", (neighbours > 1) & is_free
        yield "diagonal_to_any", touching.any(axis=0) & (neighbours == 0)
        yield "near_last", -np.log(np.clip(gaps[-1], 1, 100)) / 2
        axes, low, high = places.T[:dimensions].copy(), pieces.min(axis=0), pieces.max(axis=0)
        low, high = low[:dimensions, None] - TOLERANCE, high[:dimensions, None] + TOLERANCE
        level = abs(axes - pieces[-1, :dimensions, None]) < TOLERANCE
        levels = level.sum(axis=0)
        within = (low < axes) & (axes < high)
        yield "level_with_last", levels - dimensions
        yield "in_row_with_last", levels == dimensions - 1
        yield "within_work", within.sum(axis=0) - dimensions
        yield "in_plane_of_work", -(~within & (high - low < 1)).sum(axis=0)
        used = [
            np.searchsorted(marks, axis + TOLERANCE) > np.searchsorted(marks, axis - TOLERANCE)
            for marks, axis in zip(np.sort(pieces.T), axes[:2], strict=False)
        ]
        yield "on_used_lines", used[0] & used[1]
        if dimensions == 3:
            yield "over_work", among(places[:, :2], pieces[:, :2])
            yield "on_the_ground", abs(axes[2] - low[2]) < 2 * TOLERANCE
            yield "at_last_height", level[2]

    def _habits(self, places: np.ndarray, player: Point | None) -> Iterable[tuple[str, np.ndarray]]:
        if len(self._visits):
            gaps = cdist(self._visits, places, "sqeuclidean")
            here = gaps < _SAME
            yield "repeats", here[-1] * self._repeats
            yield "often_here", np.sqrt(here.mean(axis=0))
            yield "near_usual", 1 / (1 + gaps.min(axis=0) / 4)
        if len(self._other_work):
            nearest = cdist(self._other_work, places, "sqeuclidean").min(axis=0)
            yield "on_other_work", (nearest < _SAME) * self._follows_others
            yield "by_other_work", (nearest >= _SAME) & (nearest < 2.5)
        # A line waits for the player, wherever they have gone meanwhile.
        if not self._has_open_line:
            here = self._scaled([player] if player else [])
            for name, spot in (("near_latest_action", self._latest), ("near_player", here)):
                if len(spot):
                    yield name, 1 / (1 + cdist(spot, places)[0] / 3)


def _spacing(pieces: np.ndarray) -> float:
    """The least distance, along its longest axis, from one of the latest pieces to another."""
    gaps = cdist(pieces[-8:], pieces, "chebyshev")
    return float(gaps[gaps > 0].min()) if gaps.any() else 1.0


def _distinct(places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The index of one of each place, and for every place the position of its own among those."""
    keys = np.round((places - places[:1]) * 64) @ np.array([1.0, 2.0**17, 2.0**34])
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def _gathered(
    found: list[Pointers], pieces: np.ndarray, dimensions: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each free place that is pointed at, with the strength of every cue there."""
    places = np.vstack([np.empty((0, 3)), *(each.places for each in found)])
    cues, strengths, start = np.empty(len(places), int), np.empty(len(places)), 0
    for each in found:
        end = start + len(each.places)
        cues[start:end], strengths[start:end], start = each.cues, each.strengths, end
    first, inverse = _distinct(places)
    table = np.zeros((len(first), len(CUES)))
    np.maximum.at(table, (inverse, cues), strengths)
    places = places[first]
    kept = ~among(places, pieces) & ((places[:, 2] == 0) | (dimensions == 3))
    return places[kept], table[kept]
