"""How one companion acts: the tree states an intent, and the body answers with a job."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from .places import Place, Region, place_of


@dataclass(frozen=True, slots=True)
class Intent:
    """An action that the tree wants done.

    `target` is a fixed place, or the game's own entity, which is followed. `params` has a value
    for each parameter that the action declares. One that is `resumed` was under way in a save
    that has just been loaded, so whatever starting it costs has been paid.
    """

    action: str
    target: Any = None
    params: Mapping[str, Any] = field(default_factory=dict)
    resumed: bool = field(default=False, compare=False, repr=False)

    @property
    def place(self) -> Place | None:
        """Where the target is now; None if there is none, or the entity has gone."""
        return place_of(self.target)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why the body will not start an intent. The trace shows the reason to the designer.

    `word` is one of the game's `refusals`, which the tree reads as `refusal`.
    """

    reason: str
    word: str | None = None


class Job:
    """An intent under way. The game works on it while it is `running`, then ends it."""

    _word: str | None = None

    def __init__(self, intent: Intent) -> None:
        self.intent = intent
        self.status: Literal["running", "success", "failure", "cancelled"] = "running"
        self.reason = ""

    @property
    def running(self) -> bool:
        return self.status == "running"

    def succeed(self) -> None:
        if self.running:
            self.status = "success"

    def fail(self, reason: str, word: str | None = None) -> None:
        """Give a `word` as in a `Refusal`, if the game turns the job down only as it arrives."""
        if self.running:
            self.status, self.reason = "failure", reason
            self._word = word

    def cancel(self) -> None:
        """Called when the tree no longer wants it, before any new job starts."""
        if self.running:
            self.status = "cancelled"


class Body(Protocol):
    """One companion's presence in the game.

    It has `tile`, `sees` and `walk` too if its `Game` declares them. It may have `can(action,
    place)`, as a quicker way to ask whether `places` would offer one place. It may have
    `tile_facts(name, places)`, to give one fact of `tile` for each row of a numpy array of places,
    or None for a fact that is to be asked one place at a time.
    """

    @property
    def facts(self) -> Any:
        """The game's facts as this companion sees them."""
        ...

    def places(self, action: str, region: Region | None) -> Iterable[Any]:
        """The places in `region` (or anywhere) where `action` is legal now, best first. For an
        action that is aimed at things, give the entities themselves.

        The party widens the region when there are none, and stops reading at the first place
        that suits it, so a generator keeps this cheap. It must not change the world.
        """
        ...

    def start(self, intent: Intent) -> Job | Refusal: ...
