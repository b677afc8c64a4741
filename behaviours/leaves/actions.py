"""The parameters of a leaf that names an action."""

from __future__ import annotations

from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from ...engine.contract import Action
from ...engine.contract.facts import is_required, parameter_type
from ...engine.expressions import Expression, Scope, compile_expression
from ...engine.nodes.subtree import arguments
from ...engine.reading import Declaration, Document, Holds, Mistake, did_you_mean
from ...engine.reading.declaration import Argument
from ...engine.reading.mistakes import read_each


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

    @field_validator("with_", mode="plain", check_fields=False)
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
    field: Any = Field(None, alias="with", validate_default=True)
    field.metadata.append(Holds("action parameter", each=Argument))
    return field
