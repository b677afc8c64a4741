"""What a game adds to its declaration so that `run`, `play`, `replay` and `study` work."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol

from ...engine.contract import Input, World
from .level import Level, LevelType
from .saving import Saving

if TYPE_CHECKING:
    from ...behaviours import Party


@dataclass(frozen=True)
class Stage(Generic[LevelType]):
    """What a world is made from. It calls `party.join` for each of `companions` in its own time."""

    level: LevelType
    party: Party
    seed: int
    companions: tuple[str, ...]

    def random(self, purpose: str) -> Random:
        """A generator for one purpose, so that drawing from one never reshuffles another."""
        return Random(f"{self.seed}/{purpose}")


class Bot(Protocol):
    """Plays through the same inputs as a person. It reads the world and never changes it."""

    def inputs(self) -> Sequence[Input]: ...


@dataclass(frozen=True)
class Playable:
    """`levels` are files checked against `level`; `players` make a bot from a world, its party
    and a generator. The first of each is the default.

    `companions` is how many join unless the level or the user says otherwise. `screen` returns
    the game's art and controls; it is a function so that the rules never load pygame.
    `time_limit` ends a headless match that would not end by itself, in game seconds. With
    `saving`, a match can be saved and loaded.

    The rest is for studies. `building` and `repairing` name the actions that do so, and `working`
    any others that are worth doing whenever there is a place for them. A companion is idle while
    it does nothing, or only what is in `idling`. `goals` says which end of a metric is better.
    """

    world: Callable[[Stage[Any]], World]
    _: KW_ONLY
    level: type[Level] = Level
    levels: Mapping[str, Path] = field(default_factory=dict)
    players: Mapping[str, Callable[[Any, Party, Random], Bot]] = field(default_factory=dict)
    companions: int = 1
    screen: Callable[[], Any] | None = None
    time_limit: float = 3600
    saving: Saving | None = None
    building: Sequence[str] = ()
    repairing: Sequence[str] = ()
    working: Sequence[str] = ()
    idling: Sequence[str] = ()
    goals: Mapping[str, Literal["highest", "lowest"]] = field(default_factory=dict)


def styled(kind: Callable[..., Bot], style: object, description: str) -> Callable[..., Bot]:
    """One of `Playable.players`, from a bot that takes its style first."""
    make = partial(kind, style)
    make.__doc__ = description
    return make
