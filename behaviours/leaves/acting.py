"""The part of a leaf that carries out an action."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...engine.contract import Action, Intent
from ...engine.contract.places import place_of
from ...engine.expressions import Expression
from ...engine.nodes import RUNNING, SUCCESS, Status
from ...engine.nodes.node import Absent
from ...engine.plan import Plan
from ..learning.place_search import Finder
from ..party.channels import Order
from .actions import is_required
from .leaf import Leaf


class UsesAction(Leaf):
    """Reads the `at` and `with` of a `NamesAction`."""

    def target(self) -> Any:
        at: Expression | None = self.params.at
        if at is None:
            return None
        target = self.value(at)
        if place_of(target) is None:
            raise Absent(f"'{at}' has gone")
        return target if at.type.kind == "entity" else place_of(target)

    def arguments(self, names: Iterable[str]) -> dict[str, Any]:
        given = self.params.with_
        return {name: self.value(given[name]) for name in names if name in given}


class Acts(UsesAction):
    """States an intent as it starts, and runs until the body's job ends."""

    _order: Order | None = None

    def begin(
        self, action: Action, target: Any, params: Mapping[str, Any], plan: Plan | None = None
    ) -> None:
        mind = self.context
        if reason := mind.commons.feedback.hold_reason():
            raise Absent(reason)
        if action.place and target is None:
            finder = Finder(mind, action.name, heed_bans=plan is not None)
            target = next(finder.anywhere(), None)
            if target is None:
                raise Absent(f"there is nowhere to {action.name}")
        complete = {**action.params, **params}
        for name, value in complete.items():
            if name not in params and is_required(value):
                raise Absent(f"{action.name} needs a value for '{name}'")
        self._order = Order(Intent(action.name, target, complete), action.channel, self, plan)

    def update(self) -> Status:
        order = self._order
        assert order is not None
        if order.has_ended:
            return SUCCESS if order.succeeded else self.fail(order.reason)
        holder = self.context.hands.take(order)
        if holder is not order:
            return self.fail(f"'{holder.node.name}' has the {order.channel} channel")
        return RUNNING

    def terminate(self, new_status: Status) -> None:
        if self._order is not None:
            self.context.hands.release(self._order)
            self._order = None
