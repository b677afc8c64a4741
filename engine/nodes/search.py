"""Finds the cheapest run of steps that makes a goal true, on a copy of the facts and variables.

It is an A* search with strong stubborn sets: in each state it tries only the steps that bear
on one unmet part of the goal. Steps that can't affect each other are then tried in one order
instead of in all, and the cheapest way is still found.
"""

from __future__ import annotations

import copy
import heapq
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..expressions import Expression, Fault
from .steps import Gift, Step, overlaps
from .stocks import STEP_FEE, Stocks

MAX_STATES = 5000
State = tuple[Any, ...]
# A condition, and a bit for each step that could change it.
_Test = tuple[Callable[[Any], Any], int]
# The least that a way can cost in the end; its length, steps, state and cost; and what it lacks.
_Waiting = tuple[float, int, tuple[int, ...], State, float, tuple[float, ...]]


class Way(NamedTuple):
    """`steps` are None if none was found among the `states` that were tried."""

    steps: tuple[int, ...] | None
    cost: float
    states: int


class _Imagined:
    """Stands for facts, some of which are given other values. Each of the rest is read once."""

    def __init__(self, real: Any) -> None:
        self.__real = real

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(self.__real, name))

    def __eq__(self, other: object) -> bool:
        return other is self or other == self.__real

    def __hash__(self) -> int:
        return hash(self.__real)


class Search:
    """What can be worked out beforehand, for one goal and its steps."""

    def __init__(self, goal: Sequence[Expression], steps: Sequence[Step]) -> None:
        self._gifts = {gift.name: gift for step in steps for gift in step.gives}
        self._is_plain = all(each.now.type.kind in _PLAIN for each in self._gifts.values())
        given = [[gift.name for gift in step.gives] for step in steps]

        def givers(expressions: Iterable[Expression]) -> int:
            found = (
                at for e in expressions for at, names in enumerate(given) if overlaps(names, e.uses)
            )
            return sum(1 << at for at in set(found))

        def tests(parts: Sequence[Expression]) -> list[_Test]:
            return [(part.evaluate, givers([part])) for part in parts]

        slots, self._stocks = list(self._gifts), Stocks(goal, steps)
        self._goal, self._needs = tests(goal), [tests(step.needs) for step in steps]
        self._costs = [(step.cost.constant, step.cost.evaluate) for step in steps]
        self._gives = [
            [(slots.index(gift.name), gift.value.evaluate) for gift in step.gives] for step in steps
        ]
        self._is_chained = [
            any(overlaps(names[:at], gift.value.uses) for at, gift in enumerate(step.gives))
            for step, names in zip(steps, given, strict=True)
        ]
        # For each step, those that change what it reads or gives; and then the other way round too.
        rests_on = [
            givers([*step.needs, step.cost, *(e for g in step.gives for e in (g.now, g.value))])
            for step in steps
        ]
        self._rivals = [
            own | sum(1 << other for other, theirs in enumerate(rests_on) if theirs >> at & 1)
            for at, own in enumerate(rests_on)
        ]
        helpers = givers(goal)
        for _ in steps:
            for at, own in enumerate(rests_on):
                helpers |= own if helpers >> at & 1 else 0
        self.helpers = {at for at in range(len(steps)) if helpers >> at & 1}

    def start(self, context: Any) -> State:
        """All that a step may give, as it is now."""
        return tuple(gift.now.evaluate(context) for gift in self._gifts.values())

    def run(self, context: Any, without: Iterable[int], most_steps: int) -> Way:
        """Of ways that cost the same, it takes one of the shortest."""
        view = copy.copy(context)
        view.facts = _Imagined(context.facts)
        for table in ("variables", "shared", "locals"):
            setattr(view, table, dict(getattr(context, table)))
        slots = [_slot(view, gift) for gift in self._gifts.values()]
        allowed = sum(1 << at for at in self.helpers.difference(without))
        state = self.start(context)
        lack, gains = self._stocks.guess(context)
        waiting: list[_Waiting] = [(0, 0, (), state, 0, lack)]
        # For each state, the cost and length of the cheapest way to it, and the length of the
        # shortest that has been followed up: with a limit on steps, a dearer way may go further.
        cheapest: dict[Any, tuple[float, int]] = {}
        shortest: dict[Any, int] = {}
        key_of = None if self._is_plain else _frozen
        count = 0
        while waiting and count < MAX_STATES:
            _, length, steps, state, cost, lack = heapq.heappop(waiting)
            key = key_of(state) if key_of else state
            if shortest.get(key, most_steps + 1) <= length:
                continue
            shortest[key], count = length, count + 1
            for (table, name), value in zip(slots, state, strict=False):
                table[name] = value
            todo = self._unmet(self._goal, view, context)
            if todo is None:
                return Way(steps, cost, count)
            todo, tried = todo & allowed if length < most_steps else 0, 0
            while todo:
                at = (todo & -todo).bit_length() - 1
                tried |= 1 << at
                more = self._unmet(self._needs[at], view, context) if self._needs[at] else None
                if more is None:
                    more = self._rivals[at]
                    price, after = self._take(at, state, view, slots, context)
                    if after is not None:
                        price, key = cost + price, key_of(after) if key_of else after
                        known = cheapest.get(key)
                        if known is None or price < known[0] or length < known[1]:
                            cheapest[key] = (price, length)
                            left = tuple(map(operator.sub, lack, gains[at]))
                            least = price + STEP_FEE * length + max(left)
                            entry = (least, length + 1, (*steps, at), after, price, left)
                            heapq.heappush(waiting, entry)
                todo = (todo | more) & allowed & ~tried
        return Way(None, 0, count)

    def _unmet(self, tests: list[_Test], view: Any, context: Any) -> int | None:
        """The steps that could mend the first test that fails. None if all pass."""
        for test, givers in tests:
            try:
                if not test(view):
                    return givers
            except Fault as fault:
                context.fault(fault)
                return givers
        return None

    def _take(
        self, at: int, state: State, view: Any, slots: list[tuple[Any, str]], context: Any
    ) -> tuple[float, State | None]:
        """A step's cost, and the state after it, if it can be taken."""
        (price, costing), after, is_chained = self._costs[at], list(state), self._is_chained[at]
        try:
            price = costing(view) if price is None else price
            for slot, value in self._gives[at]:
                after[slot] = value(view)
                if is_chained:
                    slots[slot][0][slots[slot][1]] = after[slot]
        except Fault as fault:
            context.fault(fault)
            price = None
        for slot, _ in self._gives[at] if is_chained else ():
            slots[slot][0][slots[slot][1]] = state[slot]
        return (0, None) if price is None else (max(0, price), tuple(after))


_PLAIN = ("number", "boolean", "text")


def _slot(view: Any, gift: Gift) -> tuple[dict[str, Any], str]:
    """The table and the key at which the view holds what this gives."""
    if gift.table != "facts":
        return getattr(view, gift.table), gift.key
    owner, (*groups, name) = view.facts, gift.key.split(".")
    for group in groups:
        inner = getattr(owner, group, None)
        if inner is None:
            return {}, name  # what is not there stays absent
        vars(owner)[group] = inner if isinstance(inner, _Imagined) else _Imagined(inner)
        owner = vars(owner)[group]
    return vars(owner), name


def _frozen(value: Any) -> Any:
    """The game's lists, vectors and entities may have no hash."""
    if value is None or isinstance(value, str | int | float):
        return value
    return id(value) if hasattr(value, "place") else tuple(map(_frozen, value))
