"""The syntax that an expression may have. Nothing else is translated, or ever run."""

from __future__ import annotations

import ast

from ..contract.facts import Type
from ..reading import Document
from . import comparisons, functions, lists, names, operators
from .compiler import Translations, translated
from .expression import Expression
from .place_functions import PLACE_FUNCTIONS
from .scope import Scope

BUILT_IN_FUNCTIONS = functions.FUNCTIONS | PLACE_FUNCTIONS
_TRANSLATIONS: Translations = {
    ast.Attribute: names.attribute,
    ast.BinOp: operators.arithmetic,
    ast.BoolOp: operators.logic,
    ast.Call: functions.call,
    ast.Compare: comparisons.comparison,
    ast.Constant: operators.constant,
    ast.IfExp: operators.conditional,
    ast.List: operators.list_of,
    ast.ListComp: lists.comprehension,
    ast.Name: names.name,
    ast.Subscript: names.subscript,
    ast.Tuple: operators.bracketed,
    ast.UnaryOp: operators.unary,
}


def compile_expression(
    written: Document, expected: Type | None, scope: Scope, part: ast.expr | None = None
) -> Expression:
    """Raises `Mistake`, with its spot, unless `written` gives a value of the `expected` type."""
    return translated(_TRANSLATIONS, written, expected, scope, part)
