"""A small map of all a query's candidates, for the trace.

The map's `fates` has a letter for each candidate: `.` if it passed, or else the position of the
test that removed it. They go with `places`, or row by row with the tiles of `box`, where a space
is no candidate. Each of `layers` has a letter for each that passed, for its value between `low`
and `high`: first the score, and then its terms if it has several. Each of `judged`, such as
`wanted`, has a letter for each that was removed, or a space if it was never asked. A search for
places adds those that it `shunned`, with the reasons, and its `reach`: a centre and a distance.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...engine.contract.places import Place, place_of
from .notes import LETTERS, NO_CANDIDATE, PASSED, rounded
from .outcome import Outcome

_MOST_PLACES_LISTED = 200
# A box may have this many tiles for each candidate before a list is shorter.
_SPARSEST_BOX = 12


def mapped(outcome: Outcome) -> dict[str, Any] | None:
    first = next(iter(outcome.candidates), None)
    if not (isinstance(first, tuple) or hasattr(first, "place")):
        return None
    # Of several at one place, the first of these stands for them.
    ranking = outcome.ranking()
    items, fates = [outcome.passed[at] for at in ranking], PASSED * len(ranking)
    for number, (_, gone) in reversed(list(enumerate(outcome.removed))):
        items += gone[::-1]
        fates += LETTERS[min(number, len(LETTERS) - 1)] * len(gone)
    places = items if set(map(type, items)) == {Place} else list(map(place_of, items))
    layout, shown = _box(places) or _list(places)
    order = np.array(ranking, int)[shown[(shown >= 0) & (shown < len(ranking))]]
    columns = [outcome.scores] if outcome.scores else []
    columns += [values for _, values in outcome.terms] if outcome.terms[1:] else []
    removed = list(map(items.__getitem__, shown[shown >= len(ranking)].tolist()))
    nothing = itertools.repeat(math.nan)
    judged = {
        name: _layer(np.fromiter(map(dict(zip(*said, strict=True)).get, removed, nothing), float))
        for name, said in (outcome.judged.items() if removed else ())
    }
    return {
        **layout,
        **(outcome.left_out or {}),
        **({"judged": judged} if judged else {}),
        "fates": _spelt(fates + NO_CANDIDATE, shown),
        "layers": [_layer(np.asarray(column, float)[order]) for column in columns],
    }


def _box(places: list[Any]) -> tuple[dict[str, Any], Any] | None:
    """A layout, and which of `places` each of its cells shows, or -1."""
    if not all(places) or set(map(len, places)) != {2}:
        return None
    points = np.fromiter(itertools.chain.from_iterable(places), float).reshape(-1, 2).T.copy()
    if not np.isfinite(points).all() or (points != np.floor(points)).any():
        return None
    corner = points.min(axis=1)
    xs, ys = points - corner[:, None]
    width, height = int(xs.max()) + 1, int(ys.max()) + 1
    if width * height > _SPARSEST_BOX * len(places):
        return None
    shown = np.full(width * height, len(places))
    np.minimum.at(shown, (ys * width + xs).astype(int), np.arange(len(places)))
    shown[shown == len(places)] = -1
    return {"box": [*map(int, corner), width, height]}, shown


def _list(places: list[Any]) -> tuple[dict[str, Any], Any]:
    firsts: dict[Place, int] = {}
    for at, place in enumerate(places):
        if place is not None and len(firsts) < _MOST_PLACES_LISTED:
            firsts.setdefault(place, at)
    listed = [list(map(rounded, place)) for place in firsts]
    return {"places": listed}, np.array(list(firsts.values()), int)


def _layer(values: Any) -> Mapping[str, Any]:
    finite = values[abs(values) < math.inf]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    scale = (len(LETTERS) - 1) / (high - low) if high > low else 0
    steps = np.fmax((values.clip(low, high) - low) * scale, -1).round().astype(int)
    letters = _spelt(LETTERS + NO_CANDIDATE, steps)
    return {"low": rounded(low), "high": rounded(high), "letters": letters}


def _spelt(letters: str, positions: Any) -> str:
    return np.frombuffer(letters.encode(), np.uint8)[positions].tobytes().decode()
