"""What companions have picked up, as statements that each rest on some demonstrations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Literal, NamedTuple

from ...learners.data.history import Snapshot
from ...learners.habits.clauses import spoken
from ...learners.habits.rules import habits_of

Kind = Literal["rule", "run", "place", "action"]
# How a game words each action under way, such as "digging a trench".
Phrases = Mapping[str, str]


class Claim(NamedTuple):
    """It holds in the `demonstrations` with these ids, of the `support` that it speaks for. A rule
    has its condition in `when`."""

    kind: Kind
    words: str
    support: int
    demonstrations: tuple[int, ...]
    when: str = ""


def claims(snapshot: Snapshot, phrases: Phrases | None = None) -> list[Claim]:
    """The rules and runs that chance would not explain, and then each action, however rare."""
    habits, rows, doing = habits_of(snapshot), snapshot.demonstrations, partial(_doing, phrases)
    found = []
    for rule in habits.rules:
        words = f"When {' and '.join(each.words for each in rule.clauses)}: {doing(rule.action)}"
        found.append(Claim("rule", words, rule.support, rule.demonstrations, rule.when))
    for run in habits.runs:
        words = f"After {' and then '.join(map(doing, run.after))}: {doing(run.action)}"
        found.append(Claim("run", words, run.support, run.demonstrations))
    for action, _ in Counter(row.action for row in rows).most_common():
        ids = tuple(row.id for row in rows if row.action == action)
        found.append(Claim("action", _opening(doing(action)), len(rows), ids))
    return found


def claims_of_places(snapshot: Snapshot, phrases: Phrases | None = None) -> list[Claim]:
    from ...learners.habits.patterns import find_patterns

    return [
        Claim("place", _opening(f"{_doing(phrases, action)}: {reason.words}"), support, ids)
        for action, reason, support, ids in find_patterns(snapshot.demonstrations)
    ]


def _doing(phrases: Phrases | None, action: str) -> str:
    return (phrases or {}).get(action, spoken(action))


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]
