"""Works an expression out for all of a query's candidates at once.

It gives just what asking each in turn would. A term of a form that is not known here is asked of
each in turn, and anything unusual, such as a fault, has the caller do so for the whole expression.
"""

from __future__ import annotations

import functools
import itertools
import operator
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .columns import (
    KINDS,
    Column,
    Unusual,
    any_absent,
    column_of,
    equal,
    merged,
    one_for_all,
    spread,
    tile_column,
)
from .expressions import Expression, Fault, Term
from .expressions.runtime import MAX_WORK
from .tiles import FOR_MANY

if TYPE_CHECKING:
    from .context import Context

IT = "c.it"
_BOUND = re.compile(r"\bc\.it\b|\bx\d+\b")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_RING, _AROUND, _LINE = (
    "c.ground.ring({}, {}, {})",
    "c.ground.ring({}, 0, {})",
    "c.ground.line({}, {})",
)
_MOST_COMPARED = 32


class Source:
    """What a name goes through. It is made a column only if arithmetic is done on it."""

    def __init__(self, items: Sequence[Any], made: Column | None = None) -> None:
        self.items, self.made = items, made

    def column(self, kind: str) -> Column:
        self.made = self.made or column_of(self.items, kind)
        return self.made


class Rows:
    """Candidates, or inside a `for` their pairs with its items. For each name that is `bound`, it
    has the position of each row's value in the source."""

    def __init__(self, bound: dict[str, tuple[Source, np.ndarray]]) -> None:
        self.bound = bound
        self.count = len(bound[IT][1])

    @classmethod
    def of(cls, candidates: Sequence[Any], made: Column | None = None) -> Rows:
        return cls({IT: (Source(candidates, made), np.arange(len(candidates)))})

    def passing(self, passed: Sequence[Any], results: bytes) -> Rows:
        made = self.bound[IT][0].made
        return Rows.of(passed, made and made.at(np.frombuffer(results, bool)))

    def only(self, rows: np.ndarray) -> Rows:
        return Rows({name: (source, at[rows]) for name, (source, at) in self.bound.items()})


def evaluate(expression: Expression, context: Context, rows: Rows) -> np.ndarray | None:
    """Booleans, or numbers with NaN for those that are absent. None if each must be asked."""
    if expression.is_random or not expression.term.form:
        return None
    work = context.work
    try:
        with np.errstate(all="raise", under="ignore"):
            value, absent = _Batch(expression, context).column(expression.term, rows)
    except (ArithmeticError, ValueError, Fault):
        context.work = work
        return None
    if expression.type.kind == "number" and absent.any():
        value = np.where(absent, np.nan, value)
    return spread(value, rows.count)


class _Batch:
    def __init__(self, expression: Expression, context: Context) -> None:
        self._function, self._context = expression.function, context

    def column(self, term: Term, rows: Rows, kind: str = "") -> Column:
        kind = kind or term.type.kind
        if not rows.count:
            return one_for_all(None, kind)
        if term.is_steady:
            return one_for_all(self._steady(term), kind)
        if term.code in rows.bound:
            source, at = rows.bound[term.code]
            return source.column(kind).at(at)
        rule = _RULES.get(term.form[0]) if term.form and kind in KINDS else None
        if rule and (column := rule(self, term, rows)):
            return column
        values, at = self._each(term, rows)
        return column_of(values, kind) if at is None else column_of(values, kind).at(at)

    def _steady(self, term: Term) -> Any:
        return self._function(term.code)(self._context)

    def _truth(self, term: Term, rows: Rows) -> np.ndarray:
        return spread(self.column(term, rows, "boolean").value, rows.count)

    def _each(self, term: Term, rows: Rows) -> tuple[list[Any], np.ndarray | None]:
        """Asked of each row in turn; or of each different one, with where each row's value is."""
        names, at = [name for name in _names_in(term.code) if name in rows.bound] or [IT], None
        positions = [rows.bound[name][1] for name in names]
        if len(names) == 1 and len(rows.bound) > 1:
            positions[0], at = np.unique(positions[0], return_inverse=True)
        lists = [
            map(rows.bound[name][0].items.__getitem__, each.tolist())
            for name, each in zip(names, positions, strict=True)
        ]
        c, function = (
            self._context,
            self._function(term.code, ", ".join(n for n in names if n != IT)),
        )
        if names == [IT]:
            return [function(c) for c.it in lists[0]], at
        if names[0] == IT:
            return [function(c, *rest) for c.it, *rest in zip(*lists, strict=True)], at
        return list(map(function, itertools.repeat(c), *lists)), at

    def _apply(self, term: Term, rows: Rows) -> Column | None:
        function = _for_many(term.form[1])
        if function is None or not all(map(_is_arithmetic, term.parts)):
            return None
        columns = [self.column(part, rows) for part in term.parts]
        if (absent := any_absent(columns)).all():
            return one_for_all(None, term.type.kind)
        return Column(function(*[each.value for each in columns]), absent)

    def _compare(self, term: Term, rows: Rows) -> Column | None:
        symbols, parts = term.form[1:], term.parts
        if symbols[0].endswith("in"):
            return self._among(term, rows)
        if any(part.type.kind not in KINDS for part in parts):
            return None
        columns = [self.column(part, rows) for part in parts]
        holds = ~any_absent(columns)
        for symbol, (a, b) in zip(symbols, itertools.pairwise(columns), strict=True):
            if symbol in _ORDERINGS:
                holds = holds & _ORDERINGS[symbol](a.value, b.value)
            else:
                holds = holds & (equal(a.value, b.value) == (symbol == "=="))
        return Column(holds)

    def _among(self, term: Term, rows: Rows) -> Column | None:
        item, listed = term.parts
        if not listed.is_steady or item.type.kind not in KINDS:
            return None
        if len(others := self._steady(listed)) > _MOST_COMPARED:
            return None
        (value, absent), found = self.column(item, rows), np.False_
        for other in others:
            found = found if other is None else found | equal(value, other)
        return Column(~absent & (found == (term.form[1] == "in")))

    def _logic(self, term: Term, rows: Rows) -> Column:
        """Each part sees only the rows that those before it have left undecided."""
        is_and, undecided = term.form[0] == "and", np.arange(rows.count)
        for part in term.parts:
            undecided = undecided[self._truth(part, rows.only(undecided)) == is_and]
        holds = np.full(rows.count, not is_and)
        holds[undecided] = is_and
        return Column(holds)

    def _not(self, term: Term, rows: Rows) -> Column:
        return Column(~self._truth(term.parts[0], rows))

    def _known(self, term: Term, rows: Rows) -> Column | None:
        [part] = term.parts
        return Column(~self.column(part, rows).absent) if part.type.kind in KINDS else None

    def _if(self, term: Term, rows: Rows) -> Column:
        if (test := term.parts[0]).is_steady:
            return self.column(term.parts[1 if self._steady(test) else 2], rows, term.type.kind)
        return self._either(self._truth(term.parts[0], rows), term, rows)

    def _otherwise(self, term: Term, rows: Rows) -> Column:
        absent = self.column(term.parts[0], rows, term.type.kind).absent
        return self._either(~spread(absent, rows.count), term, rows)

    def _either(self, is_first: np.ndarray, term: Term, rows: Rows) -> Column:
        kind, halves = term.type.kind, zip(term.parts[-2:], (is_first, ~is_first), strict=True)
        first, second = (self.column(part, rows.only(own), kind) for part, own in halves)
        return merged(is_first, first, second, kind)

    def _judged(self, term: Term, rows: Rows) -> Column | None:
        if term.parts[0].code != IT:
            return None
        return column_of(self._context.likeness.of_all(term.form[1])[rows.bound[IT][1]], "number")

    def _tile(self, term: Term, rows: Rows) -> Column | None:
        ground = self._context.ground
        if not ground.has_tile_facts:
            return None
        place, absent = self.column(term.parts[0], rows)
        if absent.any():
            return None
        places = np.array([spread(axis, rows.count) for axis in place]).T
        return tile_column(ground, term.form[1], term.type, places)

    def _fold(self, term: Term, rows: Rows) -> Column | None:
        (fold, name), (items, *tests, element) = term.form, term.parts
        # Asked in turn, these stop at the first item that decides, which spares the dear calls.
        if element.type.kind not in KINDS or (fold in ("any", "all") and _DEAR.search(term.code)):
            return None
        source, at, owners = self._items(items, rows)
        self._context.work += len(owners)
        if self._context.work > MAX_WORK:
            raise Unusual
        pairs = Rows({**rows.only(owners).bound, name: (source, at)})
        for test in tests:
            passed = self._truth(test, pairs)
            pairs, owners = pairs.only(passed), owners[passed]
        value, absent = self.column(element, pairs)
        is_counted = spread(value if element.type.kind == "boolean" else ~absent, len(owners))
        if fold == "all":
            return Column(np.bincount(owners[~is_counted], minlength=rows.count) == 0)
        owners = owners[is_counted]
        counts = np.bincount(owners, minlength=rows.count)
        if fold in ("any", "count"):
            return Column(counts > 0 if fold == "any" else counts.astype(float))
        numbers = spread(value, len(is_counted))[is_counted]
        if fold == "sum":
            return Column(FOR_MANY["bounded"](1.0 * np.bincount(owners, numbers, rows.count)))
        best = np.full(rows.count, np.nan)
        (np.fmin if fold == "min" else np.fmax).at(best, owners, numbers)
        return Column(best, counts == 0)

    def _items(self, term: Term, rows: Rows) -> tuple[Source, np.ndarray, np.ndarray]:
        """For all the rows' lists together: where each item is in a source, and whose it is."""
        numbers = np.arange(rows.count)
        if term.is_steady:
            items = self._steady(term) or ()
            if len(items) * rows.count > MAX_WORK:
                raise Unusual
            return (
                Source(items),
                np.tile(np.arange(len(items)), rows.count),
                numbers.repeat(len(items)),
            )
        if shapes := self._shapes(term, rows):
            tiles = self._context.ground.tiles
            if tiles.is_vast:
                return Source(tiles.listed(shapes[0])), np.arange(len(shapes[1])), shapes[1]
            return Source(tiles.every), tiles.numbers(shapes[0]), shapes[1]
        lists, at = self._each(term, rows)
        lists = [each or () for each in (lists if at is None else map(lists.__getitem__, at))]
        if sum(counts := list(map(len, lists))) > MAX_WORK:
            raise Unusual
        items = list(itertools.chain.from_iterable(lists))
        return Source(items), np.arange(len(items)), numbers.repeat(counts)

    def _shapes(self, term: Term, rows: Rows) -> tuple[np.ndarray, np.ndarray] | None:
        tiles, pattern = self._context.ground.tiles, term.form[-1] if term.form else ""
        is_ring = pattern in (_RING, _AROUND) and all(part.is_steady for part in term.parts[1:])
        if not (is_ring or pattern == _LINE):
            return None
        columns = [self.column(part, rows) for part in term.parts]
        if any_absent(columns).any():
            return None
        ends = [
            np.array([spread(axis, rows.count) for axis in tiles.fitted(each.value)], float)
            for each in columns[: 1 if is_ring else 2]
        ]
        if not is_ring:
            return tiles.lines(*ends)
        return tiles.rings(ends[0], *[0, *(each.value for each in columns[1:])][-2:])


_DEAR = re.compile(r"c\.ground\.(can|sees|walk)\(")
_RULES: dict[str, Callable[[_Batch, Term, Rows], Column | None]] = {
    "apply": _Batch._apply,
    "compare": _Batch._compare,
    "if": _Batch._if,
    "judged": _Batch._judged,
    "known": _Batch._known,
    "not": _Batch._not,
    "otherwise": _Batch._otherwise,
    "tile": _Batch._tile,
    **dict.fromkeys(("and", "or"), _Batch._logic),
    **dict.fromkeys(("any", "all", "count", "sum", "min", "max"), _Batch._fold),
}


def _is_arithmetic(part: Term) -> bool:
    return part.type.kind in ("number", "place") or (part.type.kind == "list" and part.is_steady)


@functools.lru_cache(maxsize=1024)
def _names_in(code: str) -> list[str]:
    return sorted(set(_BOUND.findall(code)))


@functools.lru_cache(maxsize=256)
def _for_many(pattern: str) -> Callable[..., Any] | None:
    """The compiler's own pattern as a function of arrays, if all that it calls can take them."""
    if not set(re.findall(r"[a-z_]+", pattern)) <= FOR_MANY.keys():
        return None
    names = [f"v{number}" for number in range(pattern.count("{"))]
    return eval(f"lambda {', '.join(names)}: {pattern.format(*names)}", {"__builtins__": FOR_MANY})
