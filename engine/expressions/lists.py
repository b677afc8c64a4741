"""Translates what is done with lists. To these, an absent list is an empty one."""

from __future__ import annotations

import ast
from dataclasses import replace

from ..contract.facts import BOOLEAN, NONE, NUMBER, Type
from ..reading import Mistake
from .compiler import Compiler
from .expression import Term
from .types import ANY_LIST, called

# For each function over a list: its helper, the type of item that it takes, and of its result.
FOLDS = {
    "any": ("any", BOOLEAN, BOOLEAN),
    "all": ("all", BOOLEAN, BOOLEAN),
    "sum": ("total", NUMBER, NUMBER),
    "count": ("count", None, NUMBER),
    "min": ("least", NUMBER, NUMBER),
    "max": ("greatest", NUMBER, NUMBER),
}


def fold(compiler: Compiler, name: str, node: ast.expr) -> Term:
    helper, takes, gives = FOLDS[name]
    may_be_absent = name in ("min", "max")
    if isinstance(node, ast.GeneratorExp | ast.ListComp):
        each = _each(compiler, node, takes)
        return Term(f"{helper}({each.code})", gives, may_be_absent, (name, *each.form), each.parts)
    items = compiler.term(node, Type("list", item=takes))
    return Term(f"{helper}({items.code} or ())", gives, may_be_absent)


def comprehension(compiler: Compiler, node: ast.ListComp, expected: Type | None) -> Term:
    items = _each(compiler, node, expected and expected.item)
    if items.type.kind in ("list", "group"):
        raise compiler.mistake(node, f"a list can't hold {called(items.type)}", "use a flat list")
    return Term(f"listed({items.code})", Type("list", item=items.type), False)


def _each(compiler: Compiler, node: ast.GeneratorExp | ast.ListComp, wanted: Type | None) -> Term:
    """Code for the values one by one, with the type of each. Its form is the name of the item."""
    clause = node.generators[0]
    if node.generators[1:] or clause.is_async or not isinstance(clause.target, ast.Name):
        raise Mistake("a list is gone through with one 'for' and one name", "write 'x for x in xs'")
    items, outer = compiler.term(clause.iter, ANY_LIST), compiler.scope
    name = compiler.fresh("x")
    item = Term(name, items.type.item or NONE)
    compiler.scope = replace(outer, bound={**outer.bound, clause.target.id: item})
    compiler.loops += 1
    try:
        ifs = [compiler.term(test, BOOLEAN) for test in clause.ifs]
        value = compiler.term(node.elt, wanted)
    finally:
        compiler.scope, compiler.loops = outer, compiler.loops - 1
    compiler.bound_reads[:] = [each for each in compiler.bound_reads if each != name]
    compiler.is_constant, compiler.is_costly = False, True
    tests = " and ".join(test.code for test in ifs)
    # Lambdas, as Python allows no `:=` in what a comprehension goes through.
    code = f"{'each' if outer.candidate or compiler.loops else 'afresh'}(c, {items.code})"
    code = f"filter(lambda {name}: ({tests}), {code})" if tests else code
    code = f"map(lambda {name}: ({value.code}), {code})"
    return Term(code, value.type, form=(name,), parts=[items, *ifs, value])


def cut(compiler: Compiler, items: Term, node: ast.Slice) -> Term:
    if node.step is not None:
        raise compiler.mistake(node, "a cut has no step", "write xs[1:3], xs[:2] or xs[-3:]")
    ends = [end for end in (node.lower, node.upper) if end is not None]
    pattern = ", ".join("{}" if end else "None" for end in (node.lower, node.upper))
    code = items.code.replace("{", "{{").replace("}", "}}")
    return compiler.apply(f"cut({code}, {pattern})", compiler.terms(ends, NUMBER), items.type)
