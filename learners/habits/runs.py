"""Runs of actions: after this, usually that."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from ..data.history import Demonstration
from .chance import MARGIN, surprise
from .clauses import spoken

MOST_RUNS = 8


@dataclass(frozen=True, slots=True)
class Run:
    """The actions `after` were followed up `support` times, and in the `demonstrations` with these
    ids by `action`.
    """

    after: tuple[str, ...]
    action: str
    support: int
    demonstrations: tuple[int, ...]

    @property
    def words(self) -> str:
        return f"After you {' and then '.join(map(spoken, self.after))}, you {spoken(self.action)}"


def find_runs(rows: Sequence[Demonstration]) -> list[Run]:
    """Those that say more than the run one action shorter, and hold half the time or more."""
    followers: dict[tuple[str, ...], list[Demonstration]] = defaultdict(list)
    for row in rows:
        for length in range(min(len(row.previous), 2) + 1):
            followers[row.previous[len(row.previous) - length :]].append(row)
    counts = {after: Counter(row.action for row in own) for after, own in followers.items()}
    found: list[tuple[float, Run]] = []
    for after, own in followers.items():
        [(action, agree)] = counts[after].most_common(1)
        shorter = counts[after[1:]]
        is_said = len(after) > 1 and shorter[action] * 2 >= shorter.total()
        if after and agree * 2 >= len(own) and not is_said:
            strength = surprise(agree, len(own), shorter[action], shorter.total())
            if strength > log(len(followers) * len(counts[()])) + MARGIN:
                ids = tuple(row.id for row in own if row.action == action)
                found.append((strength, Run(after, action, len(own), ids)))
    return [run for _, run in sorted(found, key=lambda pair: -pair[0])[:MOST_RUNS]]
