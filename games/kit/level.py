"""What every game's level file has in common, and how one is read."""

from __future__ import annotations

import keyword
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from ...engine.contract import Place
from ...engine.expressions.parse import bounded, quantity
from ...engine.reading import (
    Declaration,
    Entries,
    Holds,
    Mistake,
    Problem,
    Report,
    Scalar,
    Source,
    Spot,
    fold,
    read_document,
    validate,
)
from ...engine.reading.document import folded, is_blank
from ...engine.reading.formats import in_format
from ...engine.reading.mistakes import Mistakes, read_each
from ...learners.places.regions import Box, box_of

LEVEL_FORMAT = 1
MAX_COMPANIONS = 16
MAX_MAP_SIDE = 128
_PAIR = re.compile(r"(?:place)?\(?(-?[\d.]+), *(-?[\d.]+)\)?")


class TextMap:
    """Rows of letters, one for each tile, which can say where each letter stands in its file."""

    def __init__(self, written: Any) -> None:
        if not isinstance(written, Scalar) or not written.block:
            raise Mistake("a map is rows of letters", "write 'map: |' with the rows below it")
        self._spot = written.spot
        if self._spot.source.line(self._spot.line)[self._spot.column - 1 :].startswith(">"):
            raise Mistake("after '>', YAML joins the rows into one", "write '|' in its place")
        numbered = [(number, row.strip()) for number, row in enumerate(written.split("\n"), 1)]
        self._lines = [written.spot.line + number for number, row in numbered if row]
        self.rows = tuple(row for _, row in numbered if row)
        if not self.rows:
            raise Mistake("this map has no rows", "indent the rows below 'map: |'")
        widths = [len(row) for row in self.rows]
        self.height = len(self.rows)
        if max(self.height, *widths) > MAX_MAP_SIDE:
            limit = f"a map is at most {MAX_MAP_SIDE} tiles each way"
            raise Mistake(limit, "make it smaller", code="too-large")
        self.width = max(widths, key=widths.count)
        ragged = [
            Mistake(
                f"this row has {width} tiles, but the others have {self.width}",
                "make every row the same length",
                self.spot(min(width, self.width), y),
            )
            for y, width in enumerate(widths)
            if width != self.width
        ]
        if ragged:
            raise Mistakes(ragged)

    def spot(self, x: int, y: int) -> Spot:
        line = self._spot.source.line(self._lines[y])
        indent = len(line) - len(line.lstrip())
        return Spot(self._spot.source, self._lines[y], indent + x + 1)

    def __iter__(self) -> Iterator[tuple[Place, str]]:
        for y, row in enumerate(self.rows):
            for x, letter in enumerate(row):
                yield Place(x, y), letter

    def find(self, letters: str) -> tuple[tuple[int, int], ...]:
        return tuple((int(x), int(y)) for (x, y), letter in self if letter in letters)

    def at(self, place: Sequence[float]) -> str:
        """The letter of the tile that holds a point; none beyond the edge."""
        x, y = math.floor(place[0] + 0.5), math.floor(place[1] + 0.5)
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else ""

    def absent(self, letters: str, legend: Mapping[str, str]) -> list[Mistake]:
        return [
            Mistake(f"this map has no {legend[letter]}", f"put '{letter}' on a tile")
            for letter in letters
            if not self.find(letter)
        ]

    def repeated(self, letters: str, legend: Mapping[str, str]) -> list[Mistake]:
        return [
            Mistake(f"this is a second {legend[letter]}", "keep only one", self.spot(*tile))
            for letter in letters
            for tile in self.find(letter)[1:2]
        ]


def text_map(legend: Mapping[str, str]) -> PlainValidator:
    """For a level's field: `map: Annotated[TextMap, text_map({"f": "floor", "w": "wall"})]`.

    A letter in the other case stands for the legend's, unless the legend has both.
    """
    spelling = {letter.swapcase(): letter for letter in legend} | {each: each for each in legend}
    hint = "use " + ", ".join(f"'{letter}' for {meaning}" for letter, meaning in legend.items())

    def read(written: Any) -> TextMap:
        tiles = TextMap(written)
        unknown: dict[str, Mistake] = {}
        for (x, y), letter in tiles:
            if letter not in spelling and letter not in unknown:
                spot = tiles.spot(int(x), int(y))
                unknown[letter] = Mistake(f"unknown map letter '{letter}'", hint, spot)
        if unknown:
            raise Mistakes(list(unknown.values()))
        tiles.rows = tuple("".join(spelling[letter] for letter in row) for row in tiles.rows)
        return tiles

    return PlainValidator(read)


def _coordinates(written: Any) -> Any:
    """`3, 4`, `(3, 4)` and `place(3, 4)` stand for `[3, 4]`, as they do in a tree."""
    if isinstance(written, Scalar) and (pair := _PAIR.fullmatch(written)):
        return pair.groups()
    if isinstance(written, Scalar | Entries) or len(written) != 2:
        hint = "write it as [3, 4], and a route as [[3, 4], [5, 6]]"
        raise Mistake("a place is two numbers", hint, code="wrong-type")
    return written


def _as_place(coordinates: tuple[float, float]) -> Place:
    return Place(*map(bounded, coordinates))


def _usable_names(table: Any) -> Any:
    def check(name: Any) -> None:
        if isinstance(name, Scalar) and (not name.isidentifier() or keyword.iskeyword(name)):
            hint = "use letters, digits and underscores, as in 'north_gate', and no reserved word"
            raise Mistake(f"a tree could not name 'level.{name}'", hint, name.spot, "bad-name")

    if isinstance(table, Entries):
        read_each(table, check)
    return {} if is_blank(table) else table


LevelPlace = Annotated[
    tuple[float, float], BeforeValidator(_coordinates), AfterValidator(_as_place)
]
_Named = BeforeValidator(_usable_names)


def _seconds(written: Any) -> Any:
    number = quantity(written) if isinstance(written, Scalar) else None
    return number[0] if number and number[1] in ("s", "ms") else written


LevelSeconds = Annotated[float, BeforeValidator(_seconds)]
Written = Annotated[Scalar, PlainValidator(lambda value: _scalar(value))]


def _scalar(value: Any) -> Scalar:
    if not isinstance(value, Scalar):
        raise Mistake("this must be a single value", "put a list in quotes: '[1, 2]'")
    return value


class Role(Declaration):
    """One of a level's companions. With no `tree` it runs the tree that the match was given."""

    name: Written
    tree: Written | None = None
    variables: dict[str, Written] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _refuse_a_word(cls, written: Any) -> Any:
        if isinstance(written, Scalar) and not written.blank:
            hint = "write each as {name: Bo, tree: pal.yaml}; the tree may be left out"
            raise Mistake(f"expected a companion, not '{written}'", hint, code="wrong-type")
        return written


class Level(Declaration):
    """A game adds its map and settings in a subclass, and says how large the level is."""

    # Who joins when the level lists no companions, or fewer than were asked for.
    NAMES: ClassVar[tuple[str, ...]] = ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")

    format: int = LEVEL_FORMAT
    game: Annotated[Written | None, Holds("game")] = None
    description: str = ""
    player: Annotated[Written | None, Holds("player")] = None
    """The bot that suits this level; the game's typical one unless given."""
    places: Annotated[dict[str, LevelPlace], _Named] = Field(default_factory=dict)
    routes: Annotated[dict[str, list[LevelPlace]], _Named] = Field(default_factory=dict)
    companions: list[Role] = Field(default_factory=list, max_length=MAX_COMPANIONS)

    @property
    def size(self) -> tuple[Any, ...]:
        """The width and height, or the lowest and highest corners, in the game's own units."""
        return (1, 1)

    @property
    def is_generated(self) -> bool:
        """Whether each seed gives another map."""
        return False

    def _obstacle_at(self, place: Sequence[float]) -> str | None:
        """What is there that nobody will ever walk through."""
        return None

    _in_format = in_format(LEVEL_FORMAT, "level")

    @model_validator(mode="after")
    def _names_differ(self) -> Level:
        names = [role.name for role in self.companions]
        for index, name in enumerate(names):
            if name in names[:index]:
                raise Mistake(f"two companions are called '{name}'", "rename one", name.spot)
        return self


LevelType = TypeVar("LevelType", bound=Level)


def read_level(declaration: type[LevelType], source: Source, game: str | None = None) -> LevelType:
    """Raises `LoadError` with every problem in the file; or, if it is not for `game`, with that."""
    report = Report()
    document = read_document(source, report)
    if not document:
        hint = "copy one of the game's levels, or start with 'game: ...'"
        raise report.refuse(document.spot, "empty", "this file is empty", hint)
    named = folded(document).get("game")
    if game and isinstance(named, Scalar) and not named.blank and fold(named) != fold(game):
        message = f"this level is for '{named}', not '{game}'"
        raise report.refuse(named.spot, "wrong-game", message, "run it with a tree for that game")
    level = validate(declaration, document, report)
    if level is not None and type(level).size is not Level.size:
        _check_places(level, folded(document), report)
    report.raise_errors()
    assert level is not None
    return level


def bounds_of(level: Level) -> Box:
    return box_of(level.size)


def extent_of(level: Level) -> tuple[str, str]:
    """How far the level reaches, and a hint on how its places are counted."""
    box = bounds_of(level)
    if any(box.low):
        low, high = (", ".join(f"{part:g}" for part in corner) for corner in (box.low, box.high))
        return f"from [{low}] up to [{high}]", "keep each number below the second corner's"
    return " by ".join(f"{side:g}" for side in box.size), "count from [0, 0], at the top left"


def _route_points(level: Level, keys: Any) -> Iterator[tuple[Any, tuple[float, float]]]:
    for name, route in level.routes.items():
        yield from zip(keys["routes"][name], route, strict=True)


def _check_places(level: Level, keys: Any, report: Report) -> None:
    named = [(keys["places"][name], place) for name, place in level.places.items()]
    for written, place in (*named, *_route_points(level, keys)):
        if place not in bounds_of(level):
            extent, hint = extent_of(level)
            message = f"this place is outside the level, which is {extent}"
            report.error(written.spot, "range", message, hint)


def route_warnings(level: Level, source: Source | None) -> list[Problem]:
    """A named place is left alone, since a tree may only aim at it or measure from it."""
    if source is None or not level.routes:
        return []
    hint = "nobody can stand there; move it to open ground"
    return [
        written.spot.problem("blocked-route", f"this route point is in {obstacle}", hint, "warning")
        for written, place in _route_points(level, folded(read_document(source, Report())))
        if (obstacle := level._obstacle_at(place))
    ]
