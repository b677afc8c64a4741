"""Reads the `subtrees` section, and binds a use's arguments to a subtree's parameters."""

from __future__ import annotations

import dataclasses
from collections.abc import Container
from typing import Annotated

from ..contract.facts import BOOLEAN, NONE, NUMBER, TEXT, Type
from ..expressions import (
    Assignment,
    Expression,
    Parameter,
    Scope,
    Variable,
    compile_expression,
    reads,
)
from ..expressions.assignments import destination
from ..expressions.compiler import is_text
from ..expressions.fields import AsWritten
from ..expressions.parse import MAX_LENGTH
from ..nodes import NodeSpec
from ..nodes.subtree import arguments
from ..reading import (
    Declaration,
    Document,
    Entries,
    Holds,
    Mistake,
    Report,
    Scalar,
    did_you_mean,
    validate,
)
from ..reading.declaration import Argument
from ..reading.document import as_text, folded, is_blank
from ..reading.mistakes import attempt, read_each
from ..reading.words import nearest
from .variables import Start, literal_type, read_variable

# Words that stand for a number in `repeat`, `retry` and `succeed`.
_COUNTS = ("forever", "all", "any")


def _parameters(written: Document, scope: Scope) -> Entries:
    return Entries.at(written.spot) if is_blank(written) else arguments(written, scope)


_Named = Annotated[Entries | None, reads(_parameters)]


class Definition(Declaration):
    """A parameter with no default must be given by each use. `outputs` are like variables."""

    tree: Annotated[AsWritten, Holds("node")]
    params: Annotated[_Named, Holds("parameter", each=Argument, declares=True)] = None
    outputs: Annotated[_Named, Holds("parameter", each=Start, declares=True)] = None
    note: str = ""


def read_definition(
    written: Document, node_types: Container[str], scope: Scope, report: Report
) -> Definition | None:
    keys = folded(written)
    if "tree" not in keys and any(key in node_types for key in keys):
        hint = "write 'tree:' below the subtree's name, and indent its root node below that"
        report.error(written.spot, "missing-key", "'tree' is missing", hint)
        return None
    definition = validate(Definition, written, report, scope)
    for name in (definition and definition.params) or ():
        attempt(report, name.spot, scope.check_new_name, name, "a parameter", True)
    for name in (definition and definition.outputs) or ():
        attempt(report, name.spot, scope.check_new_name, name, "an output", True)
        if definition and name in (definition.params or ()):
            message = f"'{name}' is both a parameter and an output"
            report.error(name.spot, "repeated-key", message, "rename one")
    return definition


def defaults(definition: Definition, scope: Scope, path: str, report: Report) -> Scope:
    """The scope inside a subtree that is given no arguments."""
    outside = dataclasses.replace(scope, parameters={}, outputs={})
    parameters = {
        str(name): _parameter(value, _usual_type(value, outside), outside, report)
        for name, value in (definition.params or {}).items()
    }
    outputs = {
        str(name): (
            f"{path}/{name}",
            attempt(report, start.spot, read_variable, name, start, report)
            or Variable(NONE, None, name.spot),
        )
        for name, start in (definition.outputs or {}).items()
    }
    return dataclasses.replace(scope, parameters=parameters, outputs=outputs)


def bind(definition: Definition, spec: NodeSpec, caller: Scope, report: Report) -> Scope:
    """The scope inside the subtree, for one use of it."""
    use, live, fixed = spec.params.subtree, spec.params.with_ or {}, spec.params.fixed or {}
    inside = defaults(definition, caller, spec.path, report)
    parameters = dict(inside.parameters)
    missing = {name for name, each in parameters.items() if is_blank(each.written)}
    for name, value in (*live.items(), *fixed.items()):
        if name in live and value is not live[name]:
            message = f"'{name}' is given under both 'with' and 'fixed'"
            report.error(name.spot, "repeated-key", message, "remove one")
        elif name not in parameters:
            hint = did_you_mean(name, parameters) or "declare it under the subtree's 'params'"
            report.error(name.spot, "unknown-name", f"'{use}' has no parameter '{name}'", hint)
            missing.discard(nearest(name, parameters) or "")
        elif is_blank(value) and not as_text(value):
            missing.add(name)
        else:
            missing.discard(name)
            parameters[name] = _argument(value, parameters[name].usual, caller, report)
            parameters[name].fixed = f"{spec.path}/{name}" if name in fixed else None
    for name in sorted(missing):
        hint = f"add 'with: {{{name}: ...}}'"
        report.error(use.spot, "missing-key", f"'{use}' needs a value for '{name}'", hint)
    return dataclasses.replace(inside, parameters=parameters)


def opening(inside: Scope) -> tuple[Assignment, ...]:
    """What a use sets as it starts: its fixed arguments, and its outputs' starting values."""
    fixed = ((each.fixed, each.held) for each in inside.parameters.values())
    starts = (
        (key, Expression.holding(each.start, each.type)) for key, each in inside.outputs.values()
    )
    return tuple(Assignment.local(key, value) for key, value in (*fixed, *starts) if key and value)


def closing(spec: NodeSpec, inside: Scope, caller: Scope) -> tuple[Assignment, ...]:
    def read(output: Scalar) -> Assignment:
        variable = spec.params.into[output]
        if output not in inside.outputs:
            hint = (
                did_you_mean(output, inside.outputs) or "declare it under the subtree's 'outputs'"
            )
            message = f"'{spec.params.subtree}' has no output '{output}'"
            raise Mistake(message, hint, output.spot, "unknown-name")
        if not isinstance(variable, Scalar) or variable.blank:
            hint = f"write 'into: {{{output}: my_variable}}'"
            raise Mistake("this needs the name of one of your variables", hint, output.spot)
        target = destination(variable, caller)
        return Assignment(target, compile_expression(output, target.type, inside))

    return tuple(read_each(spec.params.into or (), read))


def _usual_type(default: Document, scope: Scope) -> Type | None:
    """A default such as `me.health` has no type of its own, as it is not a literal."""
    type_ = literal_type(default)
    if type_ is TEXT and not (isinstance(default, Scalar) and is_text(default, scope)):
        return None
    return type_


def _argument(value: Document, usual: Type | None, caller: Scope, report: Report) -> Parameter:
    if is_blank(value):
        value = Scalar.at(value.spot, "none")  # it was `null` or `~`
    parameter = _parameter(value, usual, caller, report)
    # Other arguments get their type from where they are used.
    if usual in (NUMBER, BOOLEAN) and parameter.written is value:
        attempt(report, value.spot, _check_type, value, usual, caller)
    return parameter


def _check_type(value: Document, expected: Type, caller: Scope) -> None:
    is_count = caller.word(value) in _COUNTS
    if not (is_count and expected is NUMBER):
        compile_expression(value, expected, caller)


def _parameter(value: Document, usual: Type | None, scope: Scope, report: Report) -> Parameter:
    if len(as_text(value)) > MAX_LENGTH:
        message = f"this value is longer than the limit of {MAX_LENGTH:,} characters"
        report.error(value.spot, "too-large", message, "keep it in a variable")
        value = Scalar.at(value.spot, "")
    return Parameter(value, scope, usual)
