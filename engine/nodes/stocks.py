"""Tells a search the least that is still to pay, where steps gather, trade and spend stocks.

A stock is a number that every step changes by a steady amount. Each gets a price so low that no
step adds more worth than it costs. The worth that the goal still lacks is then never too high a
guess, so a search that goes by it still finds the cheapest way.
"""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from ..expressions import Expression, Fault
from .steps import Gift, Step, overlaps

_CHANGES = {("apply", "{} + {}"): 1, ("apply", "{} - {}"): -1}
# What must fall, such as a foe's health, is a stock with the sign -1.
_BOUNDS = {("compare", s): 1 if ">" in s else -1 for s in (">=", ">", "<=", "<")}
# Added to each step's cost, so that the shortest of the cheapest ways wins.
STEP_FEE = 1e-9
# Of ways that promise the same, this puts the one that has got furthest first.
_LEAN = 1 + 1e-13
_Amount = tuple[int, Callable[[Any], Any]]
_Numbers = tuple[float, ...]
# How much of it the goal lacks, and how each step changes it.
_Stock = tuple[float, _Numbers]


class Stocks:
    def __init__(self, goal: Sequence[Expression], steps: Sequence[Step]) -> None:
        gifts = {gift.name: gift for step in steps for gift in step.gives}

        def amount(whole: Expression, gift: Gift, signs: dict[Any, int]) -> _Amount | None:
            """For `gift + 40` or `gift >= 40`, the sign and the 40, if no step can change that."""
            term, own = whole.term, _bare(gift.now.term.code)
            if term.form not in signs or overlaps(gifts, whole.uses - {gift.name}):
                return None
            first, second = term.parts
            is_steady = _bare(first.code) == own and own not in _bare(second.code)
            return (signs[term.form], whole.function(second.code)) if is_steady else None

        def bounds(tests: Sequence[Expression], gift: Gift) -> list[_Amount]:
            return list(filter(None, (amount(test, gift, _BOUNDS) for test in tests)))

        self._costs = [None if overlaps(gifts, s.cost.uses) else s.cost.evaluate for s in steps]
        # For each stock: its value, the goal's bounds, and each step's change and bounds.
        self._stocks = []
        for name, gift in gifts.items():
            trades = {
                at: (change, bounds(step.needs, gift))
                for at, step in enumerate(steps)
                for each in step.gives
                if each.name == name and (change := amount(each.value, gift, _CHANGES))
            }
            if len(trades) == sum(each.name == name for step in steps for each in step.gives):
                self._stocks.append((gift.now.evaluate, bounds(goal, gift), trades))

    def guess(self, context: Any) -> tuple[_Numbers, list[_Numbers]]:
        """At several sets of prices, the worth that the goal lacks, and what each step adds."""
        stocks = []
        try:
            costs = tuple(max(0, cost(context) or 0) if cost else 0 for cost in self._costs)
            for now, wanted, trades in self._stocks:
                sign = wanted[0][0] if wanted else 1
                least, changes = sign * now(context), [0.0] * len(costs)
                for at, ((way, change), needs) in trades.items():
                    changes[at] = sign * way * change(context)
                    if changes[at] < 0:
                        least = min(least, _floor(needs, sign, context) + changes[at])
                if (least := max(least, _floor(wanted, sign, context))) > -math.inf:
                    stocks.append((least - sign * now(context), tuple(changes)))
        except (Fault, TypeError):  # something is absent, which the search itself will meet
            return _guesses((0,) * len(self._costs), ())
        return _guesses(costs, tuple(stocks))


def _bare(code: str) -> str:
    """The compiler numbers its temporary names, so one fact may be written in two ways."""
    return re.sub(r"\bt\d+\b", "t", code)


def _floor(bounds: list[_Amount], sign: int, context: Any) -> float:
    return max((sign * value(context) for way, value in bounds if way == sign), default=-math.inf)


@functools.lru_cache(maxsize=256)
def _guesses(costs: _Numbers, stocks: tuple[_Stock, ...]) -> tuple[_Numbers, list[_Numbers]]:
    """A glut of one stock would hide the lack of the others, so some guesses take it as free."""
    wanted = [each for each in stocks if each[0] > 0]
    means = [each for each in stocks if each[0] <= 0]
    sets = [wanted + means[:at] + means[at + 1 :] for at in range(len(means) + 1)]
    lacks, *gains = zip(*{_priced(costs, each) for each in ([], wanted, *sets)}, strict=True)
    return lacks, gains


def _priced(costs: _Numbers, stocks: list[_Stock]) -> _Numbers:
    """The worth that is lacking, and then each step's gain, with every price raised in turn."""
    total, gains = 0.0, [0.0] * len(costs)
    for lack, changes in stocks * len(stocks):
        room = [
            (c + STEP_FEE - g) / n for c, g, n in zip(costs, gains, changes, strict=True) if n > 0
        ]
        rise = min(room, default=0)
        total += rise * lack
        gains = [g + rise * n for g, n in zip(gains, changes, strict=True)]
    return tuple(each * _LEAN for each in (total, *gains))
