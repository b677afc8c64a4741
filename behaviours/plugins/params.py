"""Turns the typed arguments of a behaviour's constructor into the keys of a YAML node."""

from __future__ import annotations

import inspect
import types
import typing
import warnings
from dataclasses import dataclass
from typing import Annotated, Any

from py_trees.behaviour import Behaviour
from pydantic import Field, ValidationInfo, create_model, model_validator

from ...engine.contract.facts import NONE, Type, as_member, type_of
from ...engine.expressions import Expression, Fault, Scope, compile_expression, reads
from ...engine.reading import Declaration, Document, Mistake, fold
from ...engine.reading.document import is_blank
from ...engine.reading.mistakes import read_each
from . import reserved
from .stock_arguments import Form, stock_form

# Pardner fills these in, so they are no keys of the node.
SUPPLIED = ("name", "companion")
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(frozen=True)
class Argument:
    """`fields` are where a node's parameters may hold it: the first argument has two."""

    name: str
    annotation: Any
    type: Type
    is_required: bool
    takes_none: bool
    fields: tuple[str, ...]
    form: Form | None = None

    def given(self, params: Any) -> list[Expression]:
        expressions = (getattr(params, field) for field in self.fields)
        return [expression for expression in expressions if expression is not None]

    def check_given(self, params: Any, key: str) -> None:
        """Raises `Mistake` if the node `key` gives it twice, or needs it and does not give it."""
        given, name = self.given(params), self.name
        if len(given) > 1:
            raise Mistake(f"'{name}' is given twice", "remove one", given[1].spot)
        if self.is_required and not given:
            hint = f"write '{key if key in self.fields else name}: ...'"
            raise Mistake(f"'{key}' needs a value for '{name}'", hint, code="missing-key")

    def converted(self, value: Any, expression: Expression) -> Any:
        """An expression's value as the constructor's annotation promises it."""
        if value is None:
            return None
        if self.form is not None:
            return self.form.convert(value)
        if self.annotation is int and not float(value).is_integer():
            raise Fault(f"'{self.name}' must be a whole number, not {value:g}", expression.spot)
        if self.type.choices and value not in self.type.choices:
            raise Fault(f"'{value}' is not a value that '{self.name}' can have", expression.spot)
        if self.annotation in (int, float):
            return self.annotation(value)
        try:
            return as_member(list(value) if self.type.kind == "list" else value, self.type)
        except ValueError as error:
            raise Fault(str(error), expression.spot) from None

    def read(self, written: Document, scope: Scope) -> Expression | None:
        if is_blank(written):
            return None
        if self.form is not None:
            return self.form.read(written, scope)
        expression = compile_expression(written, self.type, scope)
        try:
            self.converted(expression.constant, expression)
        except Fault as fault:
            raise Mistake(fault.message, "change this value", fault.spot) from None
        return expression


def arguments_of(behaviour: type[Behaviour], key: str) -> list[Argument]:
    """Raises `TypeError` for an argument that no tree could give."""
    owner = behaviour.__name__
    signature = inspect.signature(behaviour).parameters.values()
    wanted = [
        each for each in signature if each.kind not in _VARIADIC and each.name not in SUPPLIED
    ]
    arguments = []
    for parameter in wanted:
        name = parameter.name
        is_reserved = fold(name) in reserved.KEYS or fold(name) == fold(key)
        if is_reserved and arguments:
            raise TypeError(f"{owner}'s argument '{name}' has a meaning in trees; rename it")
        fields = () if is_reserved else (f"{name}_",)
        try:
            annotation, takes_none = _annotation(behaviour, parameter)
            form = stock_form(annotation)
            kind = NONE if form else _type(annotation)
        except (TypeError, NameError) as error:
            raise TypeError(f"{owner}'s argument '{name}': {error}") from None
        is_required = parameter.default is parameter.empty
        fields = fields if arguments else (key, *fields)
        arguments.append(Argument(name, annotation, kind, is_required, takes_none, fields, form))
    return arguments


def declaration(key: str, arguments: list[Argument], sees_variables: bool) -> type[Declaration]:
    def check(params: Any, info: ValidationInfo) -> Any:
        if sees_variables and (scope := info.context):
            # There is no telling which the Python uses, so none may be called unused.
            scope.used.update(("variable", name) for name in scope.variables)
        read_each(arguments, lambda argument: argument.check_given(params, key))
        return params

    fields: dict[str, Any] = {
        field: (
            Annotated[Any, reads(argument.read)],
            Field(None, alias=key if field == key else argument.name),
        )
        for argument in arguments
        for field in argument.fields
    }
    validators: dict[str, Any] = {"check": model_validator(mode="after")(check)}
    with warnings.catch_warnings():
        # A leaf may be named like one of pydantic's methods, such as `copy`.
        warnings.filterwarnings("ignore", "Field name .* shadows")
        return create_model("Params", __base__=Declaration, __validators__=validators, **fields)


def _annotation(behaviour: type, parameter: inspect.Parameter) -> tuple[Any, bool]:
    """Its type, or else its default's, and whether None is allowed too."""
    annotation = parameter.annotation
    if annotation is parameter.empty:
        if parameter.default in (parameter.empty, None):
            raise TypeError("it needs a type annotation or a default")
        # A default of 2 does not mean that 2.5 is wrong.
        return (float if type(parameter.default) is int else type(parameter.default)), False
    # One at a time, as the annotation of `companion` may have been imported only for type checkers.
    holder = types.SimpleNamespace(__annotations__={"it": annotation})
    annotation = typing.get_type_hints(holder, getattr(behaviour.__init__, "__globals__", {}))["it"]
    if typing.get_origin(annotation) not in (typing.Union, types.UnionType):
        return annotation, False
    options = typing.get_args(annotation)
    present = [each for each in options if each is not type(None)]
    return (float if float in present else present[0]), type(None) in options


def _type(annotation: Any) -> Type:
    kind = type_of(annotation)
    if kind.kind == "group":
        raise TypeError(f"a tree can't give a {annotation.__name__}; read it through 'companion'")
    return kind
