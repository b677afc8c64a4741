"""Finds the short list of rules that accounts best for a history.

It gathers promising rules greedily, and then tries them in many orders. Each clause has a price,
the log of how many there were to choose from, so a rule must tell more than luck could.
"""

from collections.abc import Iterator
from itertools import combinations
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from .candidates import Candidates, Mask
from .chance import MARGIN, surprise
from .clauses import Clause

MOST_RULES = 8
MOST_CLAUSES = 3
MOST_ACTIONS = 12  # the commonest, among the rows that are left
RULES_GROWN = 2  # at once, for each action
LISTS_GROWN = 16

Parts = dict[Clause, Mask]
"""A rule's clauses, each with the rows in which it holds."""


class _List(NamedTuple):
    worth: float  # of its rules, without the rows that are `left`
    rules: tuple[int, ...]
    left: Mask


class Search:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates, table = candidates, candidates.table
        self._holds = candidates.holds.astype(np.float32)
        self._did: Mask = table.labels == np.arange(len(table.actions))[:, None]
        self._price = log(max(len(candidates.clauses), 2))
        self._entry = log(len(table.actions)) + MARGIN
        self._prior = 2 * self._did.mean(axis=1)

    def best_list(self) -> list[Parts]:
        pool = self._pool()
        if not pool:
            return []
        covers = np.array([self._cover(parts) for parts in pool])
        lines, did = covers.astype(np.float32), self._did.T.astype(np.float32)
        prices = self._price * np.array(list(map(len, pool)))
        lists, best = [_List(0, (), self._cover({}))], (-np.inf, ())
        for _ in range(MOST_RULES):
            longer: list[tuple[float, float, _List, int]] = []
            for each in lists:
                totals = did[each.left].sum(axis=0)
                counts = lines @ (did * each.left[:, None])
                worths = each.worth + self._evidence(counts) - prices
                wholes = worths + self._evidence(totals - counts)
                better = np.flatnonzero(wholes > each.worth + self._evidence(totals)).tolist()
                longer += [
                    (round(wholes[at], 6), worths[at], each, at)
                    for at in better
                    if self._margin(counts[at], totals, len(pool[at])) > 0
                ]
            # Of two ways to say the same, prefer that which leaves more to "otherwise".
            longer.sort(key=lambda found: (-found[0], -(found[2].left & ~covers[found[3]]).sum()))
            kept: dict[bytes, _List] = {}
            for whole, worth, each, at in longer:
                left = each.left & ~covers[at]
                kept.setdefault(left.tobytes(), _List(worth, (*each.rules, at), left))
                if whole > best[0]:
                    best = (whole, (*each.rules, at))
                if len(kept) == LISTS_GROWN:
                    break
            lists = list(kept.values())
        return [pool[at] for at in best[1]]

    def _pool(self) -> list[Parts]:
        """Each action's best rule, and its parts, as the surest rules take their rows away."""
        pool: dict[frozenset[Clause], Parts] = {}
        left = self._cover({})
        for _ in range(MOST_RULES):
            found = list(self._best_rules(left))
            if not found:
                break
            for parts, _ in found:
                for size in range(1, len(parts) + 1):
                    for some in combinations(parts.items(), size):
                        pool.setdefault(frozenset(dict(some)), dict(some))
            left = left & ~self._cover(max(found, key=lambda pair: pair[1])[0])
        return list(pool.values())

    def _best_rules(self, left: Mask) -> Iterator[tuple[Parts, float]]:
        """For each action that has one, a rule about the rows `left`, and how sure it is."""
        totals = (self._did & left).sum(axis=1).tolist()
        commonest = sorted(enumerate(totals), key=lambda pair: -pair[1])
        hopeful = [
            label
            for label, count in commonest[:MOST_ACTIONS]
            if surprise(count, count, count, int(left.sum())) > self._price + self._entry
        ]
        growing: list[tuple[int, Parts]] = [(label, {}) for label in hopeful]
        best: dict[int, tuple[float, Parts]] = {}
        for _ in range(MOST_CLAUSES):
            grown = self._grown(growing, left) if growing and len(self._holds) else []
            growing = []
            for margin, label, parts in sorted(grown, key=lambda found: -found[0]):
                if margin > best.get(label, (0,))[0]:
                    best[label] = (margin, parts)
                is_hopeless = margin < -self._price * len(parts)
                if not is_hopeless and sum(each == label for each, _ in growing) < RULES_GROWN:
                    growing.append((label, parts))
        for label, (_, parts) in best.items():
            parts = self._sharpened(parts, left, self._did[label])
            rows = self._cover(parts) & left
            yield parts, (self._did[label] & rows).sum() / (rows.sum() + 2) - 0.05 * len(parts)

    def _grown(self, rules: list[tuple[int, Parts]], left: Mask) -> list[tuple[float, int, Parts]]:
        """Each rule with one more clause, in the ways that look best, and their margins."""
        rows, labels = int(left.sum()), [label for label, _ in rules]
        covers = np.array([self._cover(parts) & left for _, parts in rules])
        asked = np.vstack([covers, covers & self._did[labels]]).astype(np.float32)
        supports, agreeing = np.split(asked @ self._holds.T, 2)
        everywhere = (self._did[labels] & left).sum(axis=1, dtype=np.float32)
        excess = agreeing - supports * everywhere[:, None] / rows
        promise = excess / np.sqrt(supports * (rows - supports) + 1)
        found = []
        for line, (label, parts) in enumerate(rules):
            for _ in range(RULES_GROWN):
                at = int(promise[line].argmax())
                promise[line, at] = -np.inf
                longer = parts | {self._candidates.clauses[at]: self._candidates.holds[at]}
                counts = (agreeing[line, at], supports[line, at], everywhere[line], rows)
                margin = surprise(*map(int, counts)) - self._price * len(longer) - self._entry
                found.append((margin, label, longer))
        return found

    def _sharpened(self, parts: Parts, left: Mask, did: Mask) -> Parts:
        for clause in list(parts):
            others = {other: holds for other, holds in parts.items() if other != clause}
            among = self._cover(others) & left
            sharper, holds = self._candidates.sharpened(clause, parts[clause], among, did)
            parts = others | {sharper: holds}
        return parts

    def _margin(self, counts: NDArray[np.float32], totals: NDArray[np.float32], size: int) -> float:
        """By how much a rule's commonest action is more than chance would explain."""
        label = counts.argmax()
        numbers = (counts[label], counts.sum(), totals[label], totals.sum())
        return surprise(*map(int, numbers)) - self._price * size - self._entry

    def _evidence(self, counts: NDArray[np.float32]) -> NDArray[np.float64]:
        """The log-likelihood of each line of counts, if one loaded die gave them all."""
        by_action = (gammaln(counts + self._prior) - gammaln(self._prior)).sum(axis=-1)
        return by_action - gammaln(counts.sum(axis=-1, dtype=np.float64) + self._prior.sum())

    def _cover(self, parts: Parts) -> Mask:
        return np.logical_and.reduce([np.ones(self._did.shape[1], np.bool_), *parts.values()])
