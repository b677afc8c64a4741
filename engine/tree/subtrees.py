"""Reads the `subtrees` section, and binds a use's arguments to a subtree's parameters."""

from __future__ import annotations

import dataclasses
from typing import Annotated, Any

from ..contract.facts import BOOLEAN, NUMBER
from ..expressions import Parameter, Scope, compile_expression, reads
from ..nodes.subtree import arguments
from ..reading import Declaration, Document, Entries, Mistake, Report, Scalar, did_you_mean
from ..reading.declaration import Mistakes, attempt
from .variables import literal_type


def _parameters(written: Document, scope: Scope) -> Entries:
    if isinstance(written, Scalar) and written.blank:
        return Entries.at(written.spot)
    parameters, mistakes = arguments(written, scope), []
    for name in parameters:
        try:
            scope.check_new_name(name, "a parameter", bare=True)
        except Mistake as mistake:
            mistakes.append(mistake)
    if mistakes:
        raise Mistakes(mistakes)
    return parameters


class Definition(Declaration):
    """A parameter with no default must be given by each use."""

    tree: Annotated[Any, reads(lambda written, scope: written, Any)]
    params: Annotated[Entries | None, reads(_parameters, dict[str, Any])] = None
    note: str = ""

    @property
    def required(self) -> list[Scalar]:
        defaults = (self.params or {}).items()
        return [name for name, value in defaults if isinstance(value, Scalar) and value.blank]


def bind(
    definition: Definition, use: Scalar, given: Entries | None, caller: Scope, report: Report
) -> Scope | None:
    """The scope inside the subtree; None if an argument is missing."""
    defaults, values = definition.params or {}, given or {}
    outside = dataclasses.replace(caller, parameters={})
    parameters = {str(name): Parameter(value, outside) for name, value in defaults.items()}
    for name, value in values.items():
        if name not in defaults:
            hint = did_you_mean(name, defaults) or "declare it under the subtree's 'params'"
            report.error(name.spot, "unknown-name", f"'{use}' has no parameter '{name}'", hint)
            continue
        parameters[name] = Parameter(value, caller)
        # Other arguments get their type from where they are used.
        if (expected := literal_type(defaults[name])) in (NUMBER, BOOLEAN):
            attempt(report, value.spot, compile_expression, value, expected, caller)
    missing = [name for name in definition.required if name not in values]
    for name in missing:
        hint = f"add 'with: {{{name}: ...}}'"
        report.error(use.spot, "missing-key", f"'{use}' needs a value for '{name}'", hint)
    return None if missing else dataclasses.replace(caller, parameters=parameters)
