"""A game that Pardner itself runs, in a window or headless."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .scene import Scene

# One thing that a player did, as JSON data with a "kind". Inputs are all that a replay needs.
Input = Mapping[str, Any]


class World(Protocol):
    """The rules and state of one match. The same seed and inputs must give the same run."""

    @property
    def outcome(self) -> str | None:
        """How the match ended, such as "won" or "lost"; None while it goes on."""
        ...

    @property
    def score(self) -> float:
        """The game's one number; higher is better."""
        ...

    def metrics(self) -> Mapping[str, float]: ...

    def step(self, inputs: Sequence[Input]) -> None:
        """Advance one tick, telling the party what the player did and what happened."""
        ...

    def scene(self) -> Scene | None:
        """What there is to see now. Reading it must not change the world."""
        ...
