"""Translates a use of a subtree's parameter. Its argument is an expression in its own right."""

from __future__ import annotations

import ast
import contextlib
import copy
import functools

from ..contract.facts import BOOLEAN, NUMBER, PLACE, TEXT, Type
from ..reading import Items, Mistake, Scalar
from ..reading.document import is_blank
from ..reading.mistakes import echo
from .compiler import Compiler, is_text, translated
from .expression import FIXED, Expression, Term
from .scope import Parameter


def argument(compiler: Compiler, node: ast.Name, expected: Type | None) -> Term:
    parameter = compiler.scope.parameters[node.id]
    if parameter.fixed is not None:
        return _fixed(compiler, parameter, expected)
    expression = _cached(compiler, parameter, expected)
    compiler.grow(expression.size)
    compiler.is_constant &= expression.is_constant
    compiler.is_costly |= expression.is_costly
    compiler.uses |= expression.uses
    compiler.draws += expression.is_random
    if expression.is_random:
        parameter.read_at.add(compiler.spot(node))
    if len(parameter.read_at) > 1:
        message = f"'{node.id}' is read in more than one place, and is drawn anew for each"
        hint = "give it under 'fixed' instead of 'with', to draw it once as the subtree starts"
        compiler.scope.warn(expression.spot, "redrawn-argument", message, hint)
    function = f"argument{id(expression)}"
    compiler.calls[function] = expression.evaluate
    return Term(f"{function}(c)", expression.type, expression.term.may_be_absent)


def _fixed(compiler: Compiler, parameter: Parameter, expected: Type | None) -> Term:
    """It has one value for all its uses, so the first settles its type."""
    if parameter.held is None:
        if expected is None or expected.kind not in ("list", "text"):
            with contextlib.suppress(Mistake):
                # An entity stays one, though this use wants only its place.
                parameter.held = _cached(compiler, parameter, None)
        parameter.held = parameter.held or _cached(compiler, parameter, expected)
    compiler.is_constant = False
    compiler.uses.add(FIXED)
    return Term(f"c.locals.get({parameter.fixed!r})", parameter.held.type)


def _cached(compiler: Compiler, parameter: Parameter, expected: Type | None) -> Expression:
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
    return expression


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
