"""The count tables in the `auto` blend. They learn from every demonstration as it happens."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...data.stored import CONTEXT
from ...sums import added

LONG_CAUTION = 1  # how many demonstrations a shorter run's guess is worth
FADE = 0.9  # what is left of an action's recent weight after each later action


class Sequences:
    """Guesses at the next action, each a share for every one of `actions`.

    The even guess favours none. It lets the blend temper an overconfident model, which it would
    otherwise do by mixing in noisy ones.
    """

    NAMES = ("even", "commonest", "recent", "bigram", "trigram", "long runs")

    def __init__(self, actions: Sequence[str] = ()) -> None:
        self.actions = list(actions)
        self._labels = {action: label for label, action in enumerate(actions)}
        self._totals = [0] * len(actions)
        self._recent = [0.0] * len(actions)
        self._followers: dict[tuple[str, ...], dict[int, int]] = {}

    def add(self, seen: Iterable[tuple[Sequence[str], str]]) -> None:
        """Each action comes after its previous ones. A history repeats itself, so those that
        are alike are counted together."""
        alike: Counter[tuple[tuple[str, ...], int]] = Counter()
        for previous, action in seen:
            label = self._labels.setdefault(action, len(self.actions))
            if label == len(self.actions):
                self.actions.append(action)
                self._totals.append(0)
                self._recent.append(0.0)
            self._totals[label] += 1
            self._recent = [weight * FADE for weight in self._recent]
            self._recent[label] += 1
            alike[tuple(previous[-CONTEXT:]), label] += 1
        for (previous, label), times in alike.items():
            for run in _runs(previous):
                followers = self._followers.setdefault(run, {})
                followers[label] = followers.get(label, 0) + times

    def guesses(self, previous: Sequence[str]) -> list[list[float]]:
        """In the order of `NAMES`. An n-gram that has seen little leans on the shorter one."""
        commonest = bigram = trigram = _shares(self._totals)
        runs = _runs(previous)
        if runs:
            bigram = trigram = _smoothed(self._followers.get(runs[0], {}), commonest, 1)
        if len(runs) > 1:
            followers = self._followers.get(runs[1], {})
            trigram = _smoothed(followers, bigram, max(len(followers), 1))  # Witten-Bell
        longest = trigram
        for run in runs[2:]:
            if run not in self._followers:
                break
            longest = _smoothed(self._followers[run], longest, LONG_CAUTION)
        even = [1 / len(self.actions)] * len(self.actions)
        return [even, commonest, _shares(self._recent), bigram, trigram, longest]


def _runs(previous: Sequence[str]) -> list[tuple[str, ...]]:
    latest = tuple(previous[-CONTEXT:])
    return [latest[start:] for start in reversed(range(len(latest)))]


def _shares(counts: Sequence[float]) -> list[float]:
    total = added(counts)
    return [count / total for count in counts]


def _smoothed(followers: dict[int, int], fallback: list[float], weight: int) -> list[float]:
    total = sum(followers.values()) + weight
    shares = [share * weight / total for share in fallback]
    for label, count in followers.items():
        shares[label] += count / total
    return shares
