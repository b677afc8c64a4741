"""A level file of Lord of Caves: the settings for a generated cave, or a drawn map."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, model_validator

from ...engine.reading import Declaration, Mistake
from ...engine.reading.mistakes import Mistakes
from ..kit.grid import SIDES, Grid
from ..kit.level import MAX_COMPANIONS, MAX_MAP_SIDE, Level, TextMap, text_map
from ..kit.paths import Paths
from .kinds import ThingKind

ROCK, FLOOR, START, ZOMBIE = "#.Pz"
THINGS: dict[str, ThingKind] = {"T": "tree", "M": "mine", "S": "spawner", "H": "house"}
_LETTERS = {ROCK: "rock", FLOOR: "floor", START: "player's start", ZOMBIE: "zombie", **THINGS}
_LASTING = {ROCK: "rock", "H": "a house"}
_SHORTEST_SIDE = 28
_TILES_FOR_A_SPAWNER = 250


def _check_map(tiles: TextMap) -> TextMap:
    starts, mistakes = tiles.find(START), tiles.absent(START + "S", _LETTERS)
    mistakes += [
        Mistake("the player already starts elsewhere", "keep one 'P'", tiles.spot(*tile))
        for tile in starts[1:]
    ]
    if starts:
        mistakes += _out_of_reach(tiles, starts[0])
    if mistakes:
        raise Mistakes(mistakes)
    return tiles


def _out_of_reach(tiles: TextMap, start: tuple[int, int]) -> list[Mistake]:
    """Trees and mines may bar the way, since they can be cleared."""
    lasting = tiles.find("".join(_LASTING))
    ways = Paths(Grid(tiles.width, tiles.height, lasting)).to(start)
    return [
        Mistake(
            f"the player has no way to this {THINGS[tiles.rows[y][x]]}",
            "open a way through the rock; corners that only touch are no gap",
            tiles.spot(x, y),
        )
        for x, y in tiles.find("SH")
        if not any((x + dx, y + dy) in ways for dx, dy in SIDES)
    ]


class CaveSettings(Declaration):
    width: int = Field(default=80, ge=_SHORTEST_SIDE, le=MAX_MAP_SIDE)
    height: int = Field(default=56, ge=_SHORTEST_SIDE, le=MAX_MAP_SIDE)
    spawners: int = Field(default=3, ge=1)
    trees: float = Field(default=4, ge=0, le=12)
    """In each room, on average; and so are `mines` and `zombies`."""
    mines: float = Field(default=1, ge=0, le=4)
    zombies: float = Field(default=1, ge=0, le=4)

    @model_validator(mode="after")
    def _spawners_fit(self) -> CaveSettings:
        most = self.width * self.height // _TILES_FOR_A_SPAWNER
        if self.spawners > most:
            message = f"a cave of {self.width} by {self.height} has room for {most} spawners"
            raise Mistake(message, "ask for fewer, or make it larger")
        return self


class Raids(Declaration):
    first: float = Field(default=90, ge=0, le=100_000)
    every: float = Field(default=75, ge=5, le=100_000)


class CavesLevel(Level):
    cave: CaveSettings = Field(default_factory=CaveSettings)
    map: Annotated[TextMap, text_map(_LETTERS), AfterValidator(_check_map)] | None = None
    gold: int = Field(default=100, ge=0, le=1_000_000)
    wood: int = Field(default=30, ge=0, le=1_000_000)
    strength: float = Field(default=1, ge=0.1, le=100)
    """Multiplies the health of zombies and spawners."""
    raids: Raids = Field(default_factory=Raids)
    escort: int = Field(default=0, ge=0, le=MAX_COMPANIONS)
    """How many companions start with the player, and not in a house."""

    @property
    def size(self) -> tuple[float, ...]:
        shape = self.map or self.cave
        return shape.width, shape.height

    @property
    def is_generated(self) -> bool:
        return self.map is None

    def _obstacle_at(self, place: Sequence[float]) -> str | None:
        return _LASTING.get(self.map.at(place)) if self.map else None

    @model_validator(mode="after")
    def _drawn_or_generated(self) -> CavesLevel:
        if self.map and "cave" in self.model_fields_set:
            message = "this level has both a drawn 'map' and settings for a generated 'cave'"
            raise Mistake(message, "keep one of them", self.map.spot(0, 0))
        return self
