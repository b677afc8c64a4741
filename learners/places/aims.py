"""Which of several things the player goes for, learned from those things' facts.

Every simple rule is weighed by how well it explains the choices: a word first ("kind is archer"),
then the least or most of a number. So a few choices are enough, and a slip does little harm.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ..data.states import State, as_number
from .cues import Reason

MOST_WORDS = 12
FADING = 0.9  # what a choice counts for, beside the one after it
SLIP = 0.05  # how often a player takes any at all
# How much less likely each next in the order is, as a log, for a strict and a loose player.
STRICTNESS = np.array([5.0, 1.0])[:, None, None, None]
WORD = 8.0 * 33  # more than any order can make up


class Choice(NamedTuple):
    """The facts of each thing that there was, with the chosen one first."""

    id: int
    facts: tuple[State, ...]


class Aims:
    def __init__(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        chosen = Counter(
            (name, value)
            for each in choices
            for name, value in each.facts[0].items()
            if isinstance(value, str | bool)
        )
        self._words = [word for word, _ in chosen.most_common(MOST_WORDS)]
        names = {name for each in choices for name in each.facts[0]}
        self._numbers = sorted(names - {name for name, _ in chosen})
        self._fits = np.array([self._by_each_rule(each.facts)[..., 0] for each in choices])
        # Half of the belief goes to rules with no word, and a fifth to those with no order.
        words, orders = len(self._words), 2 * len(self._numbers)
        prior = np.outer([words + 1e-9, *[1] * words], [orders / 4 + 1e-9, *[1] * orders])
        counts = FADING ** np.arange(len(choices))[::-1]
        counts *= min(len(choices), 8) / counts.sum()
        self._belief = softmax(np.log(prior) + np.einsum("c,cswo->swo", counts, np.log(self._fits)))

    def chances(self, facts: Sequence[State]) -> list[float]:
        """That the player would take each, of these."""
        return np.einsum("swo,swon->n", self._belief, self._by_each_rule(facts)).round(9).tolist()

    def grounds(self) -> tuple[Reason | None, list[int]]:
        """The likeliest rule, and the demonstrations that it explains best."""
        belief = self._belief.sum(axis=0)
        word, order = np.unravel_index(belief.argmax(), belief.shape)
        parts = []
        if word:
            name, value = self._words[word - 1]
            said = {True: name, False: f"not {name}"}.get(value, f"{name} is {value}")
            parts.append((name, said))
        if order:
            is_most, at = divmod(int(order) - 1, len(self._numbers))
            parts.append(
                (self._numbers[at], f"{'most' if is_most else 'least'} {self._numbers[at]}")
            )
        words = ", then ".join(said for _, said in parts).replace("_", " ")
        fits = self._fits[:, 0, word, order]
        ids = [each.id for each, fit in zip(self._choices, fits, strict=True) if fit > SLIP]
        return (Reason("fact", words, parts[0][0]) if parts else None), ids

    def _by_each_rule(self, facts: Sequence[State]) -> np.ndarray:
        """The chance of each thing, by strictness, word and order. Word and order 0 are none."""
        count = len(facts)
        has = [[each.get(name) == value for each in facts] for name, value in self._words]
        values = [[as_number(each.get(name)) for each in facts] for name in self._numbers]
        numbers = np.array(values, float).reshape(-1, count)
        keys = np.nan_to_num(np.vstack([np.zeros(count), numbers, -numbers]), nan=np.inf)
        ranks = np.array([np.unique(row, return_inverse=True)[1] for row in keys]).clip(0, 32)
        words = np.array([[False] * count, *has])[:, None]
        return (1 - SLIP) * softmax(WORD * words - STRICTNESS * ranks, axis=-1) + SLIP / count
