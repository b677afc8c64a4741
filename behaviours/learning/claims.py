"""What companions have picked up, as statements that each rest on some demonstrations."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from ...learners.data.history import Snapshot
from ...learners.habits.clauses import spoken
from ...learners.habits.rules import habits_of

Kind = Literal["rule", "run", "place", "action"]


class Claim(NamedTuple):
    """It holds in the `demonstrations` with these ids, of the `support` that it speaks for. A rule
    has its condition in `when`."""

    kind: Kind
    words: str
    support: int
    demonstrations: tuple[int, ...]
    when: str = ""


def claims(snapshot: Snapshot) -> list[Claim]:
    """The rules and runs that chance would not explain, and then each action, however rare."""
    habits, rows = habits_of(snapshot), snapshot.demonstrations
    return [
        *(Claim("rule", r.words, r.support, r.demonstrations, r.when) for r in habits.rules),
        *(Claim("run", run.words, run.support, run.demonstrations) for run in habits.runs),
        *(
            Claim(
                "action",
                f"You {spoken(action)}",
                len(rows),
                tuple(row.id for row in rows if row.action == action),
            )
            for action, _ in Counter(row.action for row in rows).most_common()
        ),
    ]


def claims_of_places(snapshot: Snapshot) -> list[Claim]:
    from ...learners.habits.patterns import find_patterns

    return [
        Claim("place", f"Where you {spoken(action)}: {reason.words}", support, ids)
        for action, reason, support, ids in find_patterns(snapshot.demonstrations)
    ]
