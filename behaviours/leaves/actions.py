"""The parameters of a leaf that names an action, and the part of a leaf that carries one out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from ...engine.contract import Action, Intent
from ...engine.contract.facts import Type, type_of
from ...engine.contract.places import place_of
from ...engine.expressions import Expression, Scope, compile_expression
from ...engine.nodes import RUNNING, SUCCESS, Status
from ...engine.nodes.node import Absent
from ...engine.nodes.subtree import arguments
from ...engine.plan import Plan
from ...engine.reading import Declaration, Document, Mistake, did_you_mean
from ...engine.reading.mistakes import read_each
from ..hands import Order
from ..places import Finder
from .leaf import Leaf


def is_required(declared: Any) -> bool:
    """A parameter is declared by its default, or by a type if it has none."""
    return isinstance(declared, type) or type(declared).__module__ in ("typing", "types")


def parameter_type(declared: Any) -> Type:
    return type_of(declared if is_required(declared) else type(declared))


class NamesAction(Declaration):
    """Checks `at` and `with_`, which a subclass declares after the field that names the action."""

    @staticmethod
    def _actions(info: ValidationInfo) -> tuple[list[Action], bool]:
        """The actions that the leaf may mean, and whether it names one."""
        actions = info.context.game.actions  # pyright: ignore[reportOptionalMemberAccess]
        named = [actions[value] for value in info.data.values() if isinstance(value, str)]
        return named or list(actions.values()), bool(named)

    @field_validator("at", check_fields=False)
    @classmethod
    def _needs_place(cls, at: Expression, info: ValidationInfo) -> Expression:
        actions, is_named = cls._actions(info)
        if is_named and not actions[0].place:
            raise Mistake(f"'{actions[0].name}' does not happen at a place", "remove 'at'")
        return at

    @field_validator("with_", mode="plain", check_fields=False, json_schema_input_type=dict)
    @classmethod
    def _parameters(cls, written: Document | None, info: ValidationInfo) -> dict[str, Expression]:
        actions, is_named = cls._actions(info)
        scope: Scope = info.context  # pyright: ignore[reportAssignmentType]
        declared = {name: each for action in actions for name, each in action.params.items()}
        owner = f"'{actions[0].name}' has no" if is_named else "no action has a"
        given = {} if written is None else arguments(written, scope)
        required = [name for name in declared if is_named and is_required(declared[name])]

        def read(name: Any) -> tuple[str, Expression]:
            if name not in declared:
                hint = did_you_mean(name, declared) or "remove it"
                raise Mistake(f"{owner} parameter '{name}'", hint, name.spot, "unknown-name")
            if name not in given:
                hint = f"add 'with: {{{name}: ...}}'"
                raise Mistake(f"'{actions[0].name}' needs a value for '{name}'", hint)
            return str(name), compile_expression(given[name], parameter_type(declared[name]), scope)

        return dict(read_each(dict.fromkeys([*given, *required]), read))


def with_field() -> Any:
    return Field(None, alias="with", validate_default=True)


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
