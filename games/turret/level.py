"""A level file of Turret Yard."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from ...engine.reading import Declaration, Mistake, Word
from ...engine.reading.mistakes import Mistakes
from ..kit.grid import tile_of
from ..kit.level import Level, TextMap, text_map
from .kinds import RaiderKind
from .script import Step
from .world.board import COVER, FLOOR, START, TURRET, WALL, board_of

_LETTERS = {FLOOR: "floor", WALL: "wall", COVER: "cover", TURRET: "turret", START: "player's start"}
_LEAST_FLOOR = 12


def _check_map(tiles: TextMap) -> TextMap:
    if seconds := tiles.repeated(TURRET + START, _LETTERS):
        raise Mistakes(seconds)
    if len(tiles.find(FLOOR)) < _LEAST_FLOOR:
        hint = f"draw at least {_LEAST_FLOOR} tiles of '{FLOOR}'"
        raise Mistake("this map has too little floor to fight on", hint, tiles.spot(0, 0))
    board = board_of(tiles.rows)
    if not board.doorstep & board.reachable:
        x, y = board.start
        message = f"there is no way through to the turret here from the start, at [{x}, {y}]"
        hint = "leave a gap in the walls; nobody squeezes between two corners"
        raise Mistake(message, hint, tiles.spot(*board.turret))
    if not board.cover & board.reachable:
        hint = f"put '{COVER}' on some tiles near the turret, and on some further out"
        raise Mistake("this map has no cover that can be reached", hint, tiles.spot(*board.start))
    return tiles


class Round(Declaration):
    strength: float = Field(default=1, ge=0.05, le=100)
    """Multiplies the turret's health."""
    damage: float = Field(default=1, ge=0, le=100)
    """Multiplies every enemy's damage."""
    raiders: dict[Annotated[RaiderKind, Word], Annotated[int, Field(ge=0, le=50)]] = Field(
        default_factory=dict
    )
    """How many of each kind come once the turret wakes."""
    seconds: float | None = Field(default=None, gt=0, le=1800)
    """The match is lost if the round lasts longer."""


class TurretLevel(Level):
    map: Annotated[TextMap, text_map(_LETTERS), AfterValidator(_check_map)]
    rounds: list[Round] = Field(default_factory=lambda: [Round()], min_length=1, max_length=100)
    script: list[Step] = Field(default_factory=list, max_length=200)

    @property
    def size(self) -> tuple[float, ...]:
        return (self.map.width, self.map.height)

    def _obstacle_at(self, place: Sequence[float]) -> str | None:
        if tile_of(place) == board_of(self.map.rows).turret:
            return "the turret"
        return "a wall" if self.map.at(place) == WALL else None

    @field_validator("script", mode="wrap")
    @classmethod
    def _can_be_reached(cls, written: Any, read: Any, info: ValidationInfo) -> list[Step]:
        steps: list[Step] = read(written)
        if "map" not in info.data:
            return steps
        reachable = board_of(info.data["map"].rows).reachable
        hint = "give a tile as [column, row], counted from 0"
        mistakes = [
            Mistake(f"nobody can walk to {list(step.reach)}", hint, entry.spot)
            for step, entry in zip(steps, written, strict=True)
            if step.reach and tile_of(step.reach) not in reachable
        ]
        if mistakes:
            raise Mistakes(mistakes)
        return steps
