"""Checks an expression's types and writes the Python for it.

Names are looked up in the scope and text goes through `repr`, so nothing that a user typed is
ever run as code.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..contract.facts import BOOLEAN, NONE, NUMBER, TEXT, Type
from ..reading import Document, Mistake, Scalar, Source, Spot, did_you_mean
from ..reading.mistakes import read_each
from .expression import Expression, Reading, Term
from .parse import as_scalar, parse, quantity, refuse_long_text
from .scope import Scope, Site
from .types import fits, mismatch

# Arguments are expressions too, so nested subtrees could double one at every level.
MAX_TERMS = 5000
# Python reads no more than 200.
_MOST_BRACKETS = 190
_PLAIN_WORDS = re.compile(r"[\w '!?.-]+")
_DOTTED_NAME = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)+")
# How far past its spot a value's text may start: there may be an anchor and a quote between.
_LONGEST_LEAD_IN = 100
_INSTEAD: dict[type, str] = {
    ast.BitAnd: "write 'and' instead of '&'",
    ast.BitOr: "write 'or' instead of '|'",
    ast.BitXor: "write pow(x, 2)",
    ast.FloorDiv: "write (a - a % b) / b, or round(a / b)",
    ast.Invert: "write 'not' instead of '~'",
    ast.GeneratorExp: "put it in any(), all(), sum(), count(), min(), max() or [ ]",
    ast.Pow: "write pow(x, 2)",
}

_NAMED = (ast.Attribute, ast.Subscript, ast.Call)
_unparsed = functools.lru_cache(maxsize=8192)(ast.unparse)

# For each kind of syntax that is allowed, the function that translates it.
Translations = Mapping[type, Callable[["Compiler", Any, Type | None], Term]]


def translated(
    translations: Translations,
    written: Document,
    expected: Type | None,
    scope: Scope,
    part: ast.expr | None = None,
) -> Expression:
    """With `part`, only that part of what is written."""
    scalar = as_scalar(written, wants_place=expected is not None and expected.kind == "place")
    compiler = Compiler(translations, scope, scalar)
    try:
        term = compiler.whole(expected) if part is None else compiler.term(part, expected)
        if term.code.count("(") > _MOST_BRACKETS and _depth(term.code) > _MOST_BRACKETS:
            raise RecursionError
    except Mistake as mistake:
        mistake.spot = mistake.spot or scalar.spot
        if expected is not None and expected.kind == "text" and mistake.code == "expression":
            mistake.hint = "put it in quotes if it is meant as text"
        raise
    except RecursionError:
        message = "with its arguments and defines, this expression is nested too deeply"
        raise Mistake(message, "keep the value in a variable", scalar.spot, "too-deep") from None
    return Expression(
        " ".join(scalar.split()) if part is None else compiler.show(part),
        scalar.spot,
        term,
        is_constant=compiler.is_constant,
        is_random=compiler.draws > 0,
        is_costly=compiler.is_costly,
        size=compiler.size,
        uses=compiler.uses,
        reading=compiler.reading,
        calls=compiler.calls,
    )


def _depth(code: str) -> int:
    return max(itertools.accumulate(1 if c in "([" else -1 for c in re.findall(r"[][()]", code)))


def is_text(written: Scalar, scope: Scope, certain: bool = True) -> bool:
    """Whether a whole value is the text itself. Bare words are, only if text is `certain`."""
    if written.quoted or not certain:
        return written.quoted
    if not _PLAIN_WORDS.fullmatch(written) or _DOTTED_NAME.fullmatch(written):
        return False
    if written.lower() == "none" or written.startswith("'"):
        return False
    words = written.replace(".", " ").split()
    is_choice = " if " in written and " else " in written
    return not is_choice and not (words and scope.knows(words[0]))


def _reads_as_expression(compiler: Compiler, written: Scalar, expected: Type | None) -> bool:
    """Only a call or a choice counts: a quoted name or sum is more likely meant as text."""
    try:
        node = parse(written)
        Compiler(compiler.translations, compiler.scope, written).term(node, expected)
    except Mistake:
        return False
    return isinstance(node, ast.Call | ast.IfExp)


class Compiler:
    def __init__(self, translations: Translations, scope: Scope, written: Scalar) -> None:
        self.translations, self.scope = translations, scope
        self.is_constant = True
        self.is_costly = False
        self.draws = self.loops = 0
        # The code of each `it` that it has read, and each name of a `for` that is not complete.
        self.bound_reads: list[str] = []
        self.size = 0
        self.uses: set[str] = set()
        self.reading = Reading()
        self.calls: dict[str, Callable[[Any], Any]] = {}
        self._written = written
        self._temporaries = 0

    @property
    def source(self) -> Source:
        return self._written.spot.source

    @property
    def reads(self) -> dict[str, str]:
        return self.reading.reads

    @property
    def site(self) -> Site:
        return Site(self.scope, self._written, self.reading)

    @contextlib.contextmanager
    def at(self, site: Site) -> Iterator[None]:
        """To read other text into the same expression."""
        outer = self.site
        self.scope, self._written, self.reading = site
        try:
            yield
        finally:
            self.scope, self._written, self.reading = outer

    def fresh(self, letter: str) -> str:
        """A Python name that nothing else in the expression has."""
        self._temporaries += 1
        return f"{letter}{self._temporaries}"

    def whole(self, expected: Type | None, is_strict: bool = True) -> Term:
        """The forms that only a whole value can take (`null`, `2s`, bare text), then any other."""
        written, kind = self._written, expected.kind if expected else None
        if written.blank and written.strip():
            return Term("None", NONE)  # `null` and `~`
        if kind in (None, "text") and is_text(written, self.scope, certain=kind == "text"):
            if written.quoted and _reads_as_expression(self, written, expected):
                message = "in quotes, this is the text itself and is not worked out"
                hint = "write it without the quotes, on a line of its own"
                self.scope.warn(written.spot, "quoted-expression", message, hint)
            return self.text(str(written), expected)
        if kind in (None, "number") and (number := quantity(written)):
            return Term(f"({number[0]!r})", NUMBER, False)
        return (self.term if is_strict else self.guess)(parse(written), expected)

    def term(self, node: ast.expr, expected: Type | None = None) -> Term:
        """`node` as the expected type. An entity stands for its place where one is expected."""
        varying = self._varying
        term = self.guess(node, expected)
        if expected is None or term.type is expected or fits(term.type, expected):
            return term
        if term.type.kind == "entity" and expected.kind == "place":
            is_steady = varying == self._varying
            return self._once(term.as_place()) if is_steady else term.as_place()
        raise self.mistake(node, *mismatch(self.show(node), term.type, expected), "wrong-type")

    def guess(self, node: ast.expr, expected: Type | None = None) -> Term:
        """`node` as whatever type it has; `expected` only settles what could be read two ways."""
        translate = self.translations.get(type(node))
        if translate is None:
            raise self.not_allowed(node)
        self.grow(1)
        varying = self._varying
        try:
            term = translate(self, node, expected)
        except Mistake as mistake:
            mistake.spot = mistake.spot or self.spot(node)
            raise
        if self.scope.candidate and varying == self._varying:
            term = replace(term, is_steady=True)
        if varying != self._varying or not self._is_named(node):
            return term
        if isinstance(node, ast.Name) and term.code == repr(node.id):
            return term  # it was read as a word
        self.reads[self.show(node)] = term.code
        return term if self.is_constant else self._once(term)

    @property
    def _varying(self) -> int:
        return self.draws + len(self.bound_reads)

    def _once(self, term: Term) -> Term:
        """In a query or a `for`, what is the same for all is worked out for the first only."""
        if not (self.scope.candidate or self.loops):
            return term
        self._temporaries += 1
        key = self._temporaries
        code = f"(c.once[{key}] if {key} in c.once else c.once.setdefault({key}, {term.code}))"
        return replace(term, code=code)

    def _is_named(self, node: ast.expr) -> bool:
        """Names and calls are what a designer would ask the value of."""
        if isinstance(node, ast.Name):
            return self.scope.knows(node.id)
        return isinstance(node, _NAMED) and not self.is_constant

    def grow(self, terms: int) -> None:
        self.size += terms
        if self.size > MAX_TERMS:
            message = f"with its arguments and defines, this has more than {MAX_TERMS:,} terms"
            raise Mistake(message, "keep the value in a variable", code="too-large")

    def text(self, value: str, expected: Type | None) -> Term:
        refuse_long_text(value)
        if expected and expected.choices and value not in expected.choices:
            hint = did_you_mean(value, expected.choices)
            raise Mistake(f"'{value}' is not a value that this can have", hint, code="unknown-name")
        return Term(repr(value), TEXT, False)

    def is_bare_word(self, node: ast.expr) -> bool:
        """A word that names nothing, or a parameter that was given one: it may be text."""
        if not isinstance(node, ast.Name):
            return False
        if node.id in self.scope.bound or (parameter := self.scope.parameters.get(node.id)) is None:
            return self.scope.is_word(node.id)
        given, scope = parameter.scope.follow(parameter.written)
        if parameter.usual in (NUMBER, BOOLEAN) or not isinstance(given, Scalar):
            return False
        return given.isidentifier() and not given.quoted and scope.is_word(given)

    def terms(self, nodes: Sequence[ast.expr], expected: Type) -> list[Term]:
        return read_each(nodes, lambda node: self.term(node, expected))

    def present(self, terms: Sequence[Term]) -> tuple[list[str], list[str]]:
        """Tests that each term is present, and the code for each value once they have passed."""
        tests, values = [], []
        for term in terms:
            if term.may_be_absent:
                self._temporaries += 1
                tests.append(f"(t{self._temporaries} := {term.code}) is not None")
            values.append(f"t{self._temporaries}" if term.may_be_absent else term.code)
        return tests, values

    def apply(
        self, pattern: str, terms: Sequence[Term], result: Type, certain: bool = True
    ) -> Term:
        """`pattern` filled with the terms' values; absent if any is, or unless `certain`."""
        tests, values = self.present(terms)
        code = pattern.format(*values)
        if tests:
            code = f"{code} if {' and '.join(tests)} else None"
        return Term(f"({code})", result, bool(tests) or not certain, ("apply", pattern), terms)

    def show(self, node: ast.expr) -> str:
        return node.id if isinstance(node, ast.Name) else _unparsed(node)

    def spot(self, node: ast.expr) -> Spot:
        """Where `node` stands in the file, if the expression is written on one line as it is."""
        spot, text = self._written.spot, str(self._written)
        end = spot.column + _LONGEST_LEAD_IN + len(text)
        start = spot.source.line(spot.line).find(text, spot.column - 1, end)
        if start < 0:
            return spot
        before = text.lstrip().encode()[: node.col_offset].decode(errors="ignore")
        return Spot(spot.source, spot.line, start + len(before) + 1)

    def mistake(self, node: ast.expr, message: str, hint: str, code: str = "expression") -> Mistake:
        return Mistake(message, hint, self.spot(node), code)

    def not_allowed(self, node: ast.expr) -> Mistake:
        hint = "expressions have + - * / %, comparisons, and, or, not, in, 'a if c else b', xs[i]"
        hint = _INSTEAD.get(type(getattr(node, "op", node)), hint)
        return self.mistake(node, f"'{self.show(node)}' is not allowed in an expression", hint)
