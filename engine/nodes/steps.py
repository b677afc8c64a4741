"""What `pursue` reads: its goal, and each child's `needs`, `gives` and `cost`."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from ..contract.facts import BOOLEAN, walk
from ..expressions import Expression, Scope, compile_expression, reads
from ..expressions.assignments import destination
from ..expressions.fields import number
from ..expressions.parse import parse
from ..reading import Declaration, Document, Entries, Holds, Mistake, Scalar, did_you_mean
from ..reading.declaration import Argument, describe
from ..reading.mistakes import read_each


class Gift(NamedTuple):
    """`name` would become `value`. It is `key` in the context's `table`, and `now` reads it."""

    name: str
    table: str
    key: str
    now: Expression
    value: Expression


def overlaps(names: Iterable[str], uses: Iterable[str]) -> bool:
    """Whether an expression uses any of these, or a part of one, or what one is part of."""
    read = [f"{each}." for each in uses if each != "shared"]
    return any(a.startswith(b) or b.startswith(a) for a in (f"{n}." for n in names) for b in read)


def _steady(expression: Expression) -> Expression:
    if expression.is_random:
        hint = "draw it beforehand with 'set', and read the variable"
        raise Mistake("a search can't rest on a random value", hint, expression.spot)
    return expression


def _tests(written: Document, scope: Scope) -> tuple[Expression, ...]:
    """The parts that `and` joins, so that it can be told which does not hold."""
    whole = _steady(compile_expression(written, BOOLEAN, scope))
    node = parse(written) if isinstance(written, Scalar) and " and " in whole.text else None
    if not (isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)):
        return (whole,)
    return tuple(compile_expression(written, BOOLEAN, scope, part) for part in node.values)


def _gift(name: Scalar, value: Document, scope: Scope) -> Gift:
    facts, root = dict(walk(scope.game.schema)), name.partition(".")[0]
    is_hidden = root in scope.parameters or scope.define(root, name.spot.source)
    if root in scope.outputs or root == "shared" or scope.variable(root, name.spot.source):
        target = destination(name, scope)
        table, key, type_ = target.table, target.key, target.type
    elif name in facts and facts[name].type.kind != "group" and not is_hidden:
        table, key, type_ = "facts", str(name), facts[name].type
    else:
        hint = did_you_mean(name, [*facts, *scope.variables], "name a fact or a variable")
        if is_hidden:
            hint = "name the fact or the variable that it reads"
        raise Mistake(f"'{name}' is not a fact or a variable", hint, name.spot, "unknown-name")
    now = compile_expression(Scalar.at(name.spot, f"({name})"), None, scope)
    return Gift(str(name), table, key, now, _steady(compile_expression(value, type_, scope)))


def _gifts(written: Document, scope: Scope) -> tuple[Gift, ...]:
    if not isinstance(written, Entries) or not written:
        message = f"expected facts or variables and what they become, not {describe(written)}"
        raise Mistake(message, "write them as in {gold: gold + 40}", code="wrong-type")
    return tuple(read_each(written.items(), lambda pair: _gift(*pair, scope)))


Tests = Annotated[tuple[Expression, ...], reads(_tests), Holds(like=Expression)]
_Cost = Annotated[Expression, reads(lambda written, scope: _steady(number(written, scope, 0)))]


class Step(Declaration):
    needs: Tests = ()
    """What must hold before this child can run."""
    gives: Annotated[tuple[Gift, ...], reads(_gifts), Holds("fact", each=Argument)]
    """What facts and variables would become, as in `set`. It changes nothing real."""
    cost: _Cost = Expression.of(1)
    """What this step costs. If that is absent, it can't be taken."""
