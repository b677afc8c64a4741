"""States, and how a history packs them into eight bytes a feature."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan, nan
from numbers import Real
from typing import Literal

from ..errors import LearningError

Value = float | bool | str | None
State = Mapping[str, Value]
Point = tuple[float, ...]
Kind = Literal["number", "boolean", "text"]

# Games use infinity and huge numbers to mean "there is none", so these count as missing.
LARGEST = 1e18
_USUAL_KINDS: dict[type, Kind] = {int: "number", float: "number", bool: "boolean", str: "text"}


def as_number(value: object) -> float:
    """The value as a float, or NaN if it is missing or is not a number."""
    if value is None or isinstance(value, str):
        return nan
    try:
        number = float(value)  # pyright: ignore[reportArgumentType]
    except (TypeError, OverflowError):
        return nan
    return number if -LARGEST < number < LARGEST else nan


def tidy(number: float) -> float:
    """Whole numbers as ints, so that they print without a decimal point."""
    return int(number) if number.is_integer() else number


def as_point(place: Sequence[float]) -> Point:
    point = tuple(map(as_number, place))
    if len(point) not in (2, 3) or any(map(isnan, point)):
        raise LearningError(f"a place is two or three numbers of ordinary size, not {place!r}")
    return tuple(map(tidy, point))


def _kind_of(name: str, value: object) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, str):
        return "text"
    if isinstance(value, int | float | Real):
        return "number"
    if type(value).__module__ == "numpy" and type(value).__name__.startswith("bool"):
        return "boolean"
    raise LearningError(
        f"the feature {name!r} is a {type(value).__name__}",
        "a state holds numbers, booleans, text and None",
    )


@dataclass(slots=True)
class Column:
    """Where one feature's values of one kind are kept. Text is kept as a category's index."""

    name: str
    kind: Kind
    index: int
    categories: list[str] = field(default_factory=list)
    codes: dict[str, int] = field(default_factory=dict)

    def code(self, category: str) -> int:
        if category not in self.codes:
            self.codes[category] = len(self.categories)
            self.categories.append(category)
        return self.codes[category]

    def value(self, cell: float) -> Value:
        if self.kind == "number":
            return int(cell) if cell.is_integer() else cell
        return bool(cell) if self.kind == "boolean" else self.categories[int(cell)]


class Layout:
    """The columns of one history. It only grows, so another thread may read its older part."""

    def __init__(self) -> None:
        self.columns: list[Column] = []
        self.named: dict[str, dict[Kind, Column]] = {}

    def pack(self, state: State) -> "PackedState":
        cells = [nan] * len(self.columns)
        for name, value in state.items():
            if value is None:
                continue
            kind = _USUAL_KINDS.get(value.__class__) or _kind_of(name, value)
            kinds = self.named.get(name)
            column = kinds.get(kind) if kinds else None
            if column is None:
                column = Column(name, kind, len(self.columns))
                self.named.setdefault(name, {})[kind] = column
                self.columns.append(column)
                cells.append(nan)
            if isinstance(value, str):
                cells[column.index] = column.code(value)
            else:
                is_usual = value.__class__ in _USUAL_KINDS and -LARGEST < value < LARGEST
                cells[column.index] = value if is_usual else as_number(value)
        return PackedState(self, array("d", cells).tobytes())


class PackedState(Mapping[str, Value]):
    """A recorded state. It never changes, and missing values are left out of it."""

    __slots__ = ("_layout", "packed")

    def __init__(self, layout: Layout, packed: bytes) -> None:
        self._layout = layout
        self.packed = packed

    def __getitem__(self, name: str) -> Value:
        cells = memoryview(self.packed).cast("d")
        for column in self._layout.named[name].values():
            if column.index < len(cells) and (cell := cells[column.index]) == cell:
                return column.value(cell)
        raise KeyError(name)

    def unpack(self) -> dict[str, Value]:
        """The state as a plain dict."""
        pairs = zip(self._layout.columns, memoryview(self.packed).cast("d").tolist(), strict=False)
        return {column.name: column.value(cell) for column, cell in pairs if cell == cell}

    def __iter__(self) -> Iterator[str]:
        return iter(self.unpack())

    def __len__(self) -> int:
        return len(self.unpack())

    def __repr__(self) -> str:
        return repr(self.unpack())
