from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import py_trees
from pydantic import Field

from ..context import Context
from ..expressions import Expression, Fault, plain
from ..notes import Note
from ..reading import Declaration, Mistake
from ..shortcuts import Provisos
from ..wording import counted, listed, shown
from .node import FAILURE, RUNNING, SUCCESS, Node, Status
from .outlook import Outlook
from .search import MAX_STATES, Search, Way
from .spec import NodeSpec
from .steps import Step, Tests, overlaps

# Searches that try more states than this, and end in failure, are not made again on every tick.
_MANY_STATES = 100


class PursuitNote(Note, kind="pursuit", group="Goals", mark=None):
    """The `steps` that a `pursue` means to take, or None if it has no way, with their `cost`. For
    each child that is not among them, `others` has its index and why."""

    topic = "pursuit"
    goal: str
    steps: list[int] | None
    cost: float
    others: list[Any]

    def sentence(self) -> str:
        if self.steps is None:
            return f"{self.agent} has no way to '{self.goal}'"
        runs = [(step, len(list(run))) for step, run in itertools.groupby(self.steps)]
        ahead = ", then ".join(self.mention(step) + f" {n} times" * (n > 1) for step, n in runs)
        return f"{self.agent} pursues '{self.goal}' by {ahead}, at a cost of {shown(self.cost)}"

    def aside(self) -> str:
        others = (f"not {self.mention(child)}: {why}" for child, why in self.others)
        return "\n".join([super().aside(), *others])

    def news(self) -> tuple[object, object]:
        return None, self.steps


class Pursue(Node, py_trees.composites.Composite):  # pyright: ignore[reportIncompatibleVariableOverride]
    """Finds the cheapest run of its children that would make `goal` true, and carries it out. It
    succeeds when the goal holds, and fails when there is no way.

    It tries their `needs` and `gives` on a copy of the facts and variables. It searches again after
    each step, and when a need stops holding. A child that fails is left out until it starts again.

    ```yaml
    variables: {wood: 0}
    tree:
      goal: wood >= 2
      pursue:
        - {set: {wood: wood + 1}, gives: {wood: wood + 1}}
        - {set: {wood: wood + 2}, gives: {wood: wood + 2}, needs: time > 5, cost: 1.5}
    ```
    """

    key = "pursue"
    ChildParams = Step
    outlook = Outlook(declines=True)
    running_state = ("current_child", "_ahead", "_cost", "_failed")
    lasting_state = ("_dead_end",)
    current_child: Node | None = None  # pyright: ignore[reportIncompatibleVariableOverride]
    _ahead: tuple[Node, ...] = ()
    _cost: float = 0
    _failed: tuple[Node, ...] = ()
    # How things stood when a long search failed, until when that counts, and the reason.
    _dead_end: tuple[Any, int, str] | None = None

    class Params(Declaration):
        goal: Tests
        """What it is to make true."""
        max_steps: int = Field(20, ge=1, le=1000)
        """The longest way that it looks for."""

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        gifts = {g.name: g for child in spec.children if child.role for g in child.role.gives}
        for name, gift in gifts.items():
            if whole := next((each for each in gifts if name.startswith(f"{each}.")), None):
                message = f"'{name}' is part of '{whole}', which a step gives too"
                raise Mistake(message, "give only one of them", gift.now.spot)

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self._goal = " and ".join(map(str, self.params.goal))
        self._watched: list[Expression] = []

    def initialise(self) -> None:
        self.current_child, self._ahead, self._failed = None, (), ()

    def update(self) -> Status:
        situation, until, reason = self._dead_end or (None, 0, "")
        if self.context.clock.tick < until and situation == self._situation():
            return SUCCESS if self._is_reached() else self.fail(reason)
        ways: list[Way] = []
        status, self._dead_end = self._carry_on(ways), None
        if ways and status is not SUCCESS:
            self._note(ways[-1])
        if status is FAILURE and sum(way.states for way in ways) > _MANY_STATES:
            self._dead_end = (self._situation(), self.context.clock.after(1), self.reason)
        return status

    def _carry_on(self, ways: list[Way]) -> Status:
        """Adds what each search finds to `ways`."""
        context, incoming, ticked = self.context, self.context.plan, []
        while not self._is_reached():
            child = self.current_child
            if child is None or child.status is not RUNNING or not self._needs_hold():
                left_out = [each.position for each in self._failed]
                ways.append(way := _search(self.spec).run(context, left_out, self.params.max_steps))
                if not way.steps:
                    return self.fail(self._why_none(way))
                self._watch(tuple(self.children[at] for at in way.steps))
                child, self._cost = self._ahead[0], way.cost
            if self.current_child is not None and self.current_child is not child:
                self.current_child.interrupt(self)
            self.current_child = child  # pyright: ignore[reportIncompatibleVariableOverride]
            # No node is ticked twice in a tick.
            if child in ticked or (status := child.step()) is RUNNING:
                return RUNNING
            ticked.append(child)
            context.plan = incoming
            self._failed += (child,) * (status is FAILURE)
        return SUCCESS

    def repeats_if(self) -> Provisos:
        is_alone = sum(child in self.context.visited for child in self.children) == 1
        if not (is_alone and self.current_child and self.current_child.status is RUNNING):
            return None
        return [(self._is_reached, False), (self._needs_hold, True)]

    def go_on(self) -> bool:
        """An edit may have taken a step away, or changed what one needs or gives."""
        self._failed = tuple(filter(None, self._failed))
        self._watch(self._ahead if None not in self._ahead else ())
        return True

    def recap(self) -> None:
        if self._ahead:
            self._note(Way(tuple(each.position for each in self._ahead), self._cost, 0))

    def _is_reached(self) -> bool:
        return all(part.evaluate(self.context) for part in self.params.goal)

    def _needs_hold(self) -> bool:
        return bool(self._ahead) and all(need.evaluate(self.context) for need in self._watched)

    def _why_none(self, way: Way) -> str:
        is_cut = way.states >= MAX_STATES
        limit = f"{MAX_STATES:,} states" if is_cut else counted(self.params.max_steps, "step")
        failures = "; ".join(f"'{each.spec.title}' failed: {each.reason}" for each in self._failed)
        return (
            f"there is no way to '{self._goal}' within {limit}{failures and f', since {failures}'}"
        )

    def _situation(self) -> Any:
        needs = (need for child in self.children for need in child.spec.role.needs)
        held = [bool(need.evaluate(self.context)) for need in needs]
        return plain([list(_search(self.spec).start(self.context)), held], None)

    def _watch(self, ahead: tuple[Node, ...]) -> None:
        """What a step itself uses up, or an earlier one is to give, can't be told by looking."""
        self._ahead, self._watched = ahead, []
        given = [gift.name for step in ahead[:1] for gift in step.spec.role.gives]
        for step in dict.fromkeys(ahead):
            self._watched += [
                need for need in step.spec.role.needs if not overlaps(given, need.uses)
            ]
            given += [gift.name for gift in step.spec.role.gives]

    def _note(self, way: Way) -> None:
        notebook = self.context.notebook
        if notebook and notebook.is_news(self, (way.steps, way.cost, self._failed), for_seconds=1):
            steps = [self.children[at].spec.index for at in way.steps or ()]
            others = [each for each in self.children if each.position not in (way.steps or ())]
            lost = [[each.spec.index, self._why_not(each, way)] for each in others]
            self.context.note(PursuitNote(self._goal, steps or None, way.cost, lost), self)

    def _why_not(self, child: Node, way: Way) -> str:
        context = self.context
        if child in self._failed:
            return "it has failed"
        if child.position not in _search(self.spec).helpers:
            return "it gives nothing that the goal rests on"
        for need in child.spec.role.needs:
            with suppress(Fault):
                if not need.evaluate(context):
                    values = listed(need.sample(context))
                    return f"it needs {need}" + f", and {values}" * bool(values)
        if way.steps:
            return f"no way with it costs less than {shown(way.cost)}"
        return "it can be taken, but that is not enough"


@functools.lru_cache(maxsize=256)
def _search(spec: NodeSpec) -> Search:
    return Search(spec.params.goal, [child.role for child in spec.children])
