"""Counts the actions that a match's companions begin, by what chose them."""

from collections import Counter
from collections.abc import Container, Iterable

from pardner.games.kit.match import Match

LEARNERS = ("classifier", "ngram")
# An action, and the source of its plan if it had one.
Begun = Counter[tuple[str, str | None]]


class Choosers:
    def __init__(self, match: Match) -> None:
        self._runtime, self._seen = match.runtime, set()
        self.begun: Begun = Counter()

    def look(self) -> None:
        """Call after every step."""
        agents = self._runtime.agents
        held = {booking for agent in agents for booking in agent.channels.holders.values()}
        for booking in held - self._seen:
            self.begun[booking.intent.action, booking.plan and booking.plan.source] += 1
        self._seen = held


def learned_share(counts: Iterable[Begun], but_for: Container[str] = ()) -> float:
    total = sum(counts, Counter())
    counted = {key: count for key, count in total.items() if key[0] not in but_for}
    learned = sum(count for (_, source), count in counted.items() if source in LEARNERS)
    return learned / max(1, sum(counted.values()))
