"""Translates a use of a subtree's parameter. Its argument is an expression in its own right."""

from __future__ import annotations

import contextlib
import copy
import functools

from ..contract.facts import BOOLEAN, NUMBER, PLACE, TEXT, Type
from ..reading import Items, Mistake, Scalar
from ..reading.document import is_blank
from ..reading.mistakes import echo
from .compiler import Compiler, is_text, translated
from .expression import Expression, Term
from .scope import Parameter


def argument(compiler: Compiler, parameter: Parameter, expected: Type | None) -> Term:
    key = (str(expected), expected.choices if expected else ())
    if key not in parameter.compiled:
        try:
            parameter.compiled[key] = _compiled(compiler, parameter, expected)
        except Mistake as mistake:
            # Kept too, or each level of subtrees could double the work of finding it.
            parameter.compiled[key] = mistake
    expression = parameter.compiled[key]
    if isinstance(expression, Mistake):
        raise copy.copy(expression)
    compiler.grow(expression.size)
    compiler.is_constant &= expression.is_constant
    compiler.draws += expression.is_random
    function = f"argument{id(expression)}"
    compiler.calls[function] = expression.evaluate
    return Term(f"{function}(c)", expression.type, expression.term.may_be_absent)


def _compiled(compiler: Compiler, parameter: Parameter, expected: Type | None) -> Expression:
    """Where its use does not say what type it has, its default does, or else its form."""
    compile_expression = functools.partial(translated, compiler.translations)
    written, scope, usual = parameter.written, parameter.scope, parameter.usual
    if is_blank(written):
        raise echo()
    if expected is not None or usual in (NUMBER, BOOLEAN):
        return compile_expression(written, expected or usual, scope)
    if isinstance(written, Items) and len(written) in (2, 3):
        with contextlib.suppress(Mistake):
            return compile_expression(written, PLACE, scope)
    if isinstance(written, Scalar) and usual is TEXT and is_text(written, scope):
        return compile_expression(written, TEXT, scope)
    if isinstance(written, Scalar) and written.quoted and not written.isidentifier():
        # Inside braces, an expression that has a comma must be in quotes.
        with contextlib.suppress(Mistake):
            return compile_expression(Scalar.at(written.spot, written), None, scope)
    return compile_expression(written, None, scope)
