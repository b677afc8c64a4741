"""A level file of Lord of Towers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from ...engine.reading import Declaration, Mistake, Word
from ...engine.reading.mistakes import Mistakes
from ..kit.grid import Grid, Tile, tile_of
from ..kit.level import Level, LevelSeconds, TextMap, text_map
from ..kit.paths import Paths
from .kinds import EnemyKind, Terrain

GRASS, ROAD, ROCK, TOWN, GATE, QUARRY, SPRING, START = ".,#TEQHP"
TERRAIN: dict[str, Terrain] = {
    GRASS: "grass",
    ROAD: "road",
    ROCK: "rock",
    TOWN: "town",
    GATE: "gate",
    QUARRY: "quarry",
    SPRING: "spring",
}
_MAP_LETTERS = {**TERRAIN, START: "player's start"}
_NOTHING = "."
_BLUEPRINT_LETTERS = {
    _NOTHING: "nothing",
    "w": "wall",
    "x": "trench",
    "t": "plain tower",
    "d": "damage tower",
    "r": "range tower",
    "s": "slow tower",
    "a": "area tower",
}
# A headless match is cut short after an hour, so nothing may be put off for most of one.
_LONGEST_WAIT = 1800

Seconds = Annotated[LevelSeconds, Field(ge=0, le=_LONGEST_WAIT)]


def _check_map(tiles: TextMap) -> TextMap:
    mistakes = tiles.absent(TOWN + GATE + QUARRY + SPRING, _MAP_LETTERS)
    mistakes += tiles.repeated(QUARRY + SPRING + START, _MAP_LETTERS)
    if town := tiles.find(TOWN):
        ground = Grid(tiles.width, tiles.height, tiles.find(ROCK))
        ways = Paths(ground).to(*town)
        for letter in (GATE, QUARRY, SPRING, START):
            message = f"rocks cut this {_MAP_LETTERS[letter]} off from the town"
            hint = "leave a gap; nobody squeezes between two corners"
            cut_off = [tile for tile in tiles.find(letter) if tile not in ways]
            mistakes += [Mistake(message, hint, tiles.spot(*tile)) for tile in cut_off[:1]]
    if mistakes:
        raise Mistakes(mistakes)
    return tiles


class WaveSettings(Declaration):
    first_after: Seconds = 30
    """Unless the player starts them sooner."""
    strength: float = Field(default=1, ge=0.1, le=100)
    """Multiplies every enemy's health."""
    kinds: list[Annotated[EnemyKind, Word]] = Field(default_factory=list)
    """Only these come, all from the first wave."""


class Arrivals(Declaration):
    first: Seconds = 20
    every: Seconds = 60
    after: Annotated[Literal["start", "first_wave"], Word] = "start"


class Blueprint(Declaration):
    """What the `architect` bot builds."""

    map: Annotated[TextMap, text_map(_BLUEPRINT_LETTERS)]
    order: Annotated[Literal["mixed", "from_left"], Word] = "mixed"
    waves_after: int | None = Field(default=None, ge=0)
    """How many pieces stand when it starts the waves; all of them unless given."""

    def pieces(self) -> list[tuple[Tile, str]]:
        return [(tile_of(place), letter) for place, letter in self.map if letter != _NOTHING]


class TowersLevel(Level):
    map: Annotated[TextMap, text_map(_MAP_LETTERS), AfterValidator(_check_map)]
    gold: int = Field(default=400, ge=0, le=1_000_000)
    lives: int = Field(default=20, ge=1, le=1000)
    waves: WaveSettings = Field(default_factory=WaveSettings)
    arrivals: Arrivals = Field(default_factory=Arrivals)
    player_dies_after: Seconds | None = None
    """Counted from the first wave. The player stays unless it is given."""
    blueprint: Blueprint | None = None

    @property
    def size(self) -> tuple[float, ...]:
        return (self.map.width, self.map.height)

    def _obstacle_at(self, place: Sequence[float]) -> str | None:
        return "rock" if self.map.at(place) == ROCK else None

    @model_validator(mode="after")
    def _blueprint_fits(self) -> TowersLevel:
        if self.blueprint is None:
            return self
        plan = self.blueprint.map
        if (plan.width, plan.height) != self.size:
            message = (
                f"this blueprint is {plan.width} by {plan.height} tiles, "
                f"but the map is {self.map.width} by {self.map.height}"
            )
            raise Mistake(message, "make them the same size", plan.spot(0, 0))
        mistakes = [
            Mistake(
                f"nothing can be built on the {TERRAIN[self.map.rows[y][x]]} here",
                "move this piece onto grass",
                plan.spot(x, y),
            )
            for (x, y), _ in self.blueprint.pieces()
            if self.map.rows[y][x] not in (GRASS, START)
        ]
        if mistakes:
            raise Mistakes(mistakes)
        return self
