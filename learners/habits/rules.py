"""A player's habits as a short list of rules."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ..data.history import Demonstration, History, Snapshot
from ..data.states import State
from .clauses import Clause, spoken
from .runs import Run, find_runs

MOST_ROWS = 5_000  # the latest


@dataclass(frozen=True, slots=True)
class Rule:
    """`counts` has what the player did, commonest first, in the rows where every clause held and no
    earlier rule did. `demonstrations` are the ids of those in which it was `action`.
    """

    clauses: tuple[Clause, ...]
    counts: dict[str, int] = field(hash=False)
    demonstrations: tuple[int, ...]

    @property
    def action(self) -> str:
        return next(iter(self.counts))

    @property
    def support(self) -> int:
        """How many rows it speaks for."""
        return sum(self.counts.values())

    @property
    def share(self) -> float:
        return len(self.demonstrations) / self.support

    @property
    def when(self) -> str:
        """Its condition, as a tree would write it."""
        return " and ".join(clause.expression for clause in self.clauses) or "true"

    @property
    def words(self) -> str:
        """The rule as it might be said to the player."""
        when = " and ".join(clause.words for clause in self.clauses)
        often = "" if self.share >= 0.75 else "often " if self.share >= 0.4 else "sometimes "
        return f"{f'When {when}' if when else 'Otherwise'}, you {often}{spoken(self.action)}"

    def holds(self, state: State) -> bool:
        return all(clause.holds(state) for clause in self.clauses)


@dataclass(frozen=True, slots=True)
class Habits:
    """The first of `rules` that holds decides. `otherwise` has no clauses, and counts the rest."""

    rules: tuple[Rule, ...] = ()
    otherwise: Rule | None = None
    runs: tuple[Run, ...] = ()

    def rule_for(self, state: State) -> Rule | None:
        return next((rule for rule in self.rules if rule.holds(state)), self.otherwise)


def find_habits(history: History, *, features: Collection[str] | None = None) -> Habits:
    """The rules and runs in the latest 5,000 demonstrations that chance would not explain. With
    `features`, rules use no other facts.
    """
    return habits_of(history.snapshot(), features)


def habits_of(snapshot: Snapshot, features: Collection[str] | None = None) -> Habits:
    import numpy as np

    from .candidates import Candidates
    from .search import Search

    rows = snapshot.demonstrations[-MOST_ROWS:]
    if not rows:
        return Habits()
    rules, left = [], np.ones(len(rows), dtype=np.bool_)
    for parts in Search(Candidates(replace(snapshot, demonstrations=rows), features)).best_list():
        covered = np.logical_and.reduce([left, *parts.values()])
        rules.append(_rule(tuple(parts), [rows[at] for at in np.flatnonzero(covered)]))
        left &= ~covered
    otherwise = _rule((), [rows[at] for at in np.flatnonzero(left)])
    return Habits(tuple(rules), otherwise, tuple(find_runs(rows)))


def _rule(clauses: tuple[Clause, ...], rows: Sequence[Demonstration]) -> Rule:
    counts = dict(Counter(row.action for row in rows).most_common())
    action = next(iter(counts))
    return Rule(clauses, counts, tuple(row.id for row in rows if row.action == action))
