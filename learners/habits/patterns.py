"""The patterns in where a player acts, in the placer's words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log
from random import Random
from typing import NamedTuple

from ..data.history import Demonstration, History
from ..data.states import Point, State
from ..places.cues import Reason
from ..places.placer import CAUGHT_UP, Placer
from ..settings import PlacerSettings
from .chance import MARGIN, surprise

DECOYS = 3  # for each place
REFITTED_AT = (20, 80)


class Pattern(NamedTuple):
    """Of `support` places for `action`, the `demonstrations` with these ids had this reason."""

    action: str
    reason: Reason
    support: int
    demonstrations: tuple[int, ...]


def find_patterns(history: Iterable[Demonstration]) -> list[Pattern]:
    """The placer names a reason for each of the latest places, before it has seen that place. A
    reason counts if it fits the player's places much more often than others that were on offer.
    """
    rows = list(history)
    placed = [at for at, row in enumerate(rows) if row.place is not None][-CAUGHT_UP:]
    places = [place for at in placed if (place := rows[at].place)]
    placer = Placer(History(), PlacerSettings(retrain_every=None), background=False)
    chance, seen, decoys = Random(0), Counter[str](), Counter[str]()
    ids: dict[tuple[str, Reason], list[int]] = defaultdict(list)
    by_luck: Counter[tuple[str, Reason | None]] = Counter()
    stood = None
    for row in rows[min(placed, default=len(rows)) :]:
        if row.place is not None and len(row.place) != len(places[-1]):
            continue
        if row.place is not None:
            offered = [(row.place, row.site), *_decoys(row, places, chance)]
            points, facts = [at for at, _ in offered], [own or {} for _, own in offered]
            reason, *others = placer._reasons(row.action, points, facts, stood)
            if reason:
                ids[row.action, reason].append(row.id)
            by_luck.update((row.action, each) for each in others)
            decoys[row.action] += len(others)
            seen[row.action] += 1
        placer.saw(row)
        stood = row.origin
        if row.place is not None and seen.total() in REFITTED_AT:
            placer.history.record({}, row.action)  # a fit is skipped unless the history has moved
            placer.request(0)
            placer.advance(0)
    found = []
    for (action, reason), own in ids.items():
        everywhere, offered = len(own) + by_luck[action, reason], seen[action] + decoys[action]
        if surprise(len(own), seen[action], everywhere, offered) > log(len(ids)) + MARGIN:
            found.append(Pattern(action, reason, seen[action], tuple(own)))
    return sorted(found, key=lambda each: (-each.support, each.action, -len(each.demonstrations)))


def _decoys(
    row: Demonstration, places: Sequence[Point], chance: Random
) -> list[tuple[Point, State | None]]:
    """Places that the player passed over or, if none were noted, any within those they used."""
    if row.rivals:
        return list(chance.sample(row.rivals, min(DECOYS, len(row.rivals))))
    sides = list(zip(*(each for each in places if len(each) == len(places[-1])), strict=True))
    return [(tuple(_within(side, chance) for side in sides), None) for _ in range(DECOYS)]


def _within(side: Sequence[float], chance: Random) -> float:
    if all(isinstance(part, int) for part in side):
        return chance.randint(int(min(side)), int(max(side)))
    return chance.uniform(min(side), max(side))
