"""Reads the `define` section. Each use is checked where it stands, as its types come from there."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from ..expressions import Parameter, Scope, compile_expression
from ..expressions.compiler import is_text
from ..expressions.scope import Define
from ..reading import Document, Mistake, Report, Scalar
from ..reading.converting import report_repeat
from ..reading.mistakes import attempt
from .events import scope_of_event

_HEAD = re.compile(r"\s*([^\s(]*)\s*(?:\((.*)\))?\s*")


def name_and_parameters(head: str) -> tuple[str, list[str]]:
    """Of a key such as `yours(places)`."""
    found = _HEAD.fullmatch(head)
    listed = found[2].split(",") if found and found[2] and found[2].strip() else []
    return (found[1] if found else head), [each.strip() for each in listed]


def read_defines(entries: Mapping[Scalar, Document], scope: Scope, report: Report) -> None:
    """Call once the variables are declared."""
    for head, body in entries.items():
        word, parameters = name_and_parameters(head)
        name, earlier = Scalar.at(head.spot, word), scope.defines.get(word)
        if earlier and earlier.name.spot.source.name == head.spot.source.name:
            report_repeat(name, earlier.name, report)
        scope.defines[word] = define = Define(name, tuple(dict.fromkeys(parameters)), body)
        errors = report.error_count
        attempt(report, head.spot, _check_names, define, parameters, scope)
        if report.error_count > errors:
            report.knows_all_names = False
        elif body == "":
            hint = f"write an expression after '{head}:'"
            report.error(head.spot, "empty", f"'{word}' is not defined as anything", hint)


def _check_names(define: Define, parameters: list[str], scope: Scope) -> None:
    name, variable = define.name, scope.variables.get(define.name)
    if ("(" in name) != (")" in name):
        hint = "close the bracket; inside braces, put a name that has commas in quotes"
        raise Mistake(f"'{name}' can't be the name of a define", hint, code="bad-name")
    scope.check_new_name(name, "a define", bare=not parameters)
    for parameter in parameters:
        # It hides a fact only inside the define, which is too short for that to mislead.
        replace(scope, doubts={}).check_new_name(
            Scalar.at(name.spot, parameter), "a parameter", True
        )
    if len(parameters) > len(define.parameters):
        raise Mistake(f"'{name}' has a parameter twice", "rename one", code="repeated-key")
    is_rival = variable and variable.spot.source.is_shipped == name.spot.source.is_shipped
    if is_rival and not parameters:
        raise Mistake(f"'{name}' is a variable as well", "rename one", code="repeated-key")


def inside(define: Define, scope: Scope) -> Scope:
    """What its text can name, with nothing known of how it is used."""
    unknown = Parameter(Scalar.at(define.name.spot, ""), scope)
    own = () if scope.knows("state") else ("state",)
    parameters = dict.fromkeys(("it", *own, *define.parameters), unknown)
    return replace(scope_of_event(None, scope), parameters=parameters, within=(str(define.name),))


def check_unused(scope: Scope, report: Report) -> None:
    """As far as can be without a use, and leaving no sign that the tree needs what they name."""
    scratch = replace(scope, used=set(scope.used), level_names={}, doubts={})
    for name, define in scope.defines.items():
        body = define.body
        may_be_text = isinstance(body, Scalar) and (
            body == "" or is_text(body, inside(define, scope))
        )
        if ("define", name) not in scratch.used and not may_be_text:
            attempt(report, body.spot, compile_expression, body, None, inside(define, scratch))
    # Or one unused define would have all that it names called unused too.
    kinds = ("define", "variable", "shared variable")
    scope.used.update(each for each in scratch.used if each[0] in kinds)
