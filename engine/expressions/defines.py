"""Translates a use of a define, as if its text were written there.

It sees the file's names, its own parameters, and the `it` and `event` of the place where it is
used. Its arguments are read where they were written, so neither side can capture the other's names.
"""

from __future__ import annotations

import ast
import copy
from dataclasses import replace

from ..contract.facts import TEXT, Type
from ..reading import Mistake, Scalar
from ..reading.document import is_blank
from ..reading.mistakes import echo
from .compiler import Compiler, is_text
from .expression import Reading, Term
from .parse import as_scalar, parse
from .scope import Define, Given, Site

# For one tree. Each use costs as much to check as its text written out.
MAX_SPENT = 500_000
_FROM_THE_USE = (
    "unknown name 'it'",
    "unknown name 'state'",
    "only 'pick_location'",
    "'event' has a",
    "unknown name 'event.",
)


def use(compiler: Compiler, define: Define, node: ast.expr, expected: Type | None) -> Term:
    caller, name, size = compiler.scope, str(define.name), compiler.size
    caller.used.add(("define", name))
    if name in caller.within:
        loop = " -> ".join([*caller.within[caller.within.index(name) :], name])
        raise Mistake(f"'{name}' uses itself: {loop}", "write it out another way", code="cycle")
    if is_blank(define.body) and not define.body:
        raise echo()
    if caller.spent["terms"] > MAX_SPENT:
        message = f"written out, this tree's defines come to more than {MAX_SPENT:,} terms"
        raise Mistake(message, "keep values in variables", define.name.spot, "too-large")
    nodes = node.args if isinstance(node, ast.Call) else []
    arguments = dict(zip(define.parameters, (_given(compiler, n) for n in nodes), strict=True))
    inside = replace(
        caller,
        parameters=arguments,
        outputs={},
        bound=caller.candidate,
        within=(*caller.within, name),
    )
    reading = Reading(str(define), (name, *define.parameters))
    try:
        term = body(compiler, define, Site(inside, define.name, reading), expected)
    except Mistake as mistake:
        raise _blamed(mistake, define) from None
    finally:
        caller.spent["terms"] += 0 if caller.within else compiler.size - size
    compiler.reading.inside[compiler.show(node)] = reading
    for held, value in filter(None, (each.drawn for each in reversed(arguments.values()))):
        term = replace(term, code=f"(lambda {held}: ({term.code}))({value.code})")
    return term


def body(compiler: Compiler, define: Define, site: Site, expected: Type | None) -> Term:
    written = as_scalar(define.body, expected is not None and expected.kind == "place")
    if written.quoted and not written.isidentifier() and expected is None:
        # YAML needs quotes round some expressions, so they make text only of what is not one.
        try:
            with compiler.at(site._replace(written=Scalar.at(written.spot, written))):
                return compiler.whole(None)
        except Mistake as mistake:
            if mistake.code not in ("expression", "unknown-name"):
                raise
    if expected is None and " " in written and is_text(written, site.scope):
        try:
            parse(written)
        except Mistake:
            expected = TEXT  # words that are no expression
    with compiler.at(site._replace(written=written)):
        try:
            return compiler.whole(expected, is_strict=False)
        except Mistake as mistake:
            mistake.spot = mistake.spot or written.spot
            raise


def given(compiler: Compiler, argument: Given, expected: Type | None) -> Term:
    if argument.drawn is None:
        draws = compiler.draws
        with compiler.at(argument.site):
            term = compiler.guess(argument.node, expected)
        if compiler.draws == draws:
            return term
        argument.drawn = (compiler.fresh("a"), term)
    compiler.draws += 1
    return replace(argument.drawn[1], code=argument.drawn[0])


def _given(compiler: Compiler, node: ast.expr) -> Given:
    is_quoted = isinstance(node, ast.Constant) and isinstance(node.value, str)
    text = str(node.value) if is_quoted else compiler.show(node)  # pyright: ignore[reportAttributeAccessIssue]
    written = Scalar.at(compiler.spot(node), text, "'" if is_quoted else None)
    return Given(written, compiler.scope, node=node, site=compiler.site)


def _blamed(mistake: Mistake, define: Define) -> Mistake:
    """What is wrong only for this use is reported there, and not in the define."""
    blamed = copy.copy(mistake) if mistake.mistakes[1:] else mistake
    for each in blamed.mistakes:
        is_of_argument = each.code == "wrong-type" and define.parameters
        if is_of_argument or each.message.startswith(_FROM_THE_USE):
            each.message, each.spot = f"{each.message}, in '{define.usage}'", None
    return blamed
