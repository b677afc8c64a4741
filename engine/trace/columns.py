"""Lays a run of nested tuples out by column, so that zlib finds each fact's values side by side.

A column is a JSON list of its values, or an object that says how it is made of other columns:

- `new` has a 1 for each value that differs from the one before, and `of` is the column of those;
- `sorts` numbers each value's sort, and `of` has a column for each sort;
- `parts` has a column for each position in its tuples;
- `lengths` are those of its long lists, and `of` is the column of all their items;
- `steps` is the column of the differences between its integers;
- `near` is the column of its numbers, in ten-thousandths, and `off` of how far their bits are from
  those. With no `near`, `off` has the bits. With `whole`, a whole number is an integer.

Whatever moves or counts steadily has steps whose own steps take only a few values.
"""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, chain, compress, islice
from operator import add, itemgetter, ne, sub
from typing import Any

_FEWEST_VALUES, _MOST_PARTS = 4, 300
_DIGITS = bytes.maketrans(b"\0\1", b"01")
_LARGEST_EXACT = 2**53
_SCALE, _MOST_OFF, _NOISE = 10_000, 4, 0.7
Entry = tuple[tuple[Any, ...], Any]


class Table(dict[Any, Any]):
    """It comes back as pairs of a key and a value, in whatever order packs best."""


def pack(entries: Sequence[Entry]) -> dict[str, Any]:
    """An entry is its sort, which is a tuple of names, and its value."""
    names, packed = _by_sort(list(map(itemgetter(0), entries)), map(itemgetter(1), entries))
    return {"names": names, **packed}


def unpack(packed: dict[str, Any]) -> Iterable[Entry]:
    """Lists come back as tuples, unless they are inside an object."""
    names, sorts = _frozen(packed["names"]), packed["sorts"]
    return zip(map(names.__getitem__, sorts), _values(packed, len(sorts)), strict=True)


def _by_sort(sorts: Sequence[Hashable], values: Iterable[Any]) -> tuple[list[Any], dict[str, Any]]:
    groups: dict[Hashable, list[Any]] = {sort: [] for sort in dict.fromkeys(sorts)}
    for sort, value in zip(sorts, values, strict=True):
        groups[sort].append(value)
    numbers = {sort: number for number, sort in enumerate(groups)}
    order = list(map(numbers.__getitem__, sorts))
    return list(groups), {"sorts": order, "of": list(map(_column, groups.values()))}


def _column(values: Sequence[Any]) -> Any:
    kinds = set(map(type, values))
    if kinds == {list}:
        return {"lengths": list(map(len, values)), "of": _column(list(chain(*values)))}
    if kinds == {Table}:
        return _column(list(map(_in_order, values)))
    if len(values) < _FEWEST_VALUES:
        return values
    is_new = bytes([True, *map(bool, map(ne, values, values[1:]))])
    if is_new.count(0) * 4 > len(values):
        new = is_new.rstrip(b"\0").translate(_DIGITS).decode()
        return {"new": new, "of": _column(list(compress(values, is_new)))}
    if kinds == {int}:
        return _integers(values)
    if kinds <= {float, int} and all(abs(each) < _LARGEST_EXACT for each in values):
        return _numbers(values, int in kinds)
    if not any(issubclass(kind, tuple) for kind in kinds) and kinds != {float, type(None)}:
        return values
    sorts = [len(each) if isinstance(each, tuple) else type(each) for each in values]
    if sorts.count(sorts[0]) < len(sorts):
        return _by_sort(sorts, values)[1]
    is_narrow = 0 < len(values[0]) <= _MOST_PARTS
    return {"parts": list(map(_column, zip(*values, strict=True)))} if is_narrow else values


def _in_order(table: Table) -> list[tuple[Any, Any]]:
    pairs = list(table.items())
    with suppress(TypeError):
        pairs.sort(key=itemgetter(0))
    return pairs


def _integers(values: Sequence[int]) -> Any:
    steps = list(map(sub, values, chain([0], values)))
    bends = list(map(sub, steps, chain([0], steps)))
    forms = (values, {"steps": steps}, {"steps": {"steps": bends}})
    costs = list(map(_cost, (values, steps, bends)))
    return forms[costs.index(min(costs))]


def _cost(values: Sequence[int]) -> float:
    """Roughly in bits: each distinct value is spelt out once, and then only picked."""
    counts = Counter(values)
    picking = sum(count * math.log2(len(values) / count) for count in counts.values())
    return sum(map(int.bit_length, counts)) + picking


def _numbers(values: Sequence[float], is_whole: bool) -> Any:
    near = [round(each * _SCALE) for each in values]
    off = list(map(sub, _bits(values), _bits(each / _SCALE for each in near)))
    if max(map(abs, off)) <= _MOST_OFF:
        return {"near": _integers(near), "off": _column(off), "whole": is_whole}
    bits = _integers(_bits(values))
    # As they are, zlib may find them in another column too.
    is_noise = isinstance(bits, list) or len({*_innermost(bits)}) > len(values) * _NOISE
    return values if is_noise else {"off": bits, "whole": is_whole}


def _innermost(column: Any) -> list[int]:
    return column if isinstance(column, list) else _innermost(column["steps"])


def _bits(numbers: Iterable[float]) -> list[int]:
    return array("q", array("d", numbers).tobytes()).tolist()


def _values(column: Any, count: int) -> Sequence[Any]:
    if isinstance(column, list):
        return _frozen(column)
    if "new" in column:
        kept = [None, *_values(column["of"], column["new"].count("1"))]
        return [kept[at] for at in accumulate(map(int, column["new"].ljust(count, "0")))]
    if "parts" in column:
        return list(zip(*(_values(part, count) for part in column["parts"]), strict=True))
    if "lengths" in column:
        items = iter(_values(column["of"], sum(column["lengths"])))
        return [tuple(islice(items, length)) for length in column["lengths"]]
    if "steps" in column:
        return list(accumulate(_values(column["steps"], count)))
    if "off" in column:
        bits = _values(column["off"], count)
        if "near" in column:
            bits = map(add, bits, _bits(each / _SCALE for each in _values(column["near"], count)))
        numbers = array("d", array("q", bits).tobytes())
        return [int(n) if n.is_integer() else n for n in numbers] if column["whole"] else numbers
    sorts = column["sorts"]
    groups = [iter(_values(each, sorts.count(n))) for n, each in enumerate(column["of"])]
    return [next(groups[sort]) for sort in sorts]


def _frozen(data: Any) -> Any:
    return tuple(map(_frozen, data)) if isinstance(data, list) else data
