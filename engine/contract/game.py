"""A game's declaration: all that is needed to check a tree written for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal

from .facts import Fact, Type, describe_facts, feature_names, walk
from .places import Place

CORRECTED = "corrected"


@dataclass(frozen=True)
class Action:
    """Something that the player can do, and so a companion too.

    `place` says that it happens somewhere. With `learn_place=False` the game's own choice of
    place is used instead of the player's habits. `params` maps a name to its default, or to a
    type if the tree must give it. Actions on different channels can run together. `undoes` names
    the actions whose work it takes away, so that the player can correct a companion with it.
    """

    name: str
    doc: str = ""
    _: KW_ONLY
    place: bool = False
    learn_place: bool = True
    channel: str = "body"
    params: Mapping[str, Any] = field(default_factory=dict)
    undoes: Sequence[str] = ()

    def __post_init__(self) -> None:
        undoes = [self.undoes] if isinstance(self.undoes, str) else self.undoes
        object.__setattr__(self, "undoes", tuple(undoes))


@dataclass(frozen=True)
class Event:
    """Something that happens. `fields` maps each name that `event.NAME` can read to its type."""

    name: str
    doc: str = ""
    _: KW_ONLY
    fields: Mapping[str, Any] = field(default_factory=dict)


class BuiltInEvent(Event):
    """One that the party itself reports. A game's own of that name takes its place."""


class Game:
    """The facts, actions and events that a tree may name.

    `facts` is a class whose annotated properties or attributes are one actor's view of the game.
    Each is a number, boolean, text (`Literal` or an `Enum` lists the choices), `Place`, a sequence
    of these, or another such class; one with a `place` is an entity. None means absent.

    Classifiers see every number, boolean and text, but for the facts or groups named in
    `not_features`. `playable` is needed only by commands that run the game; it returns a
    `pardner.games.Playable`, and is a function so that checking a tree loads no game code.

    `tile` is a class of facts about a place, and each body's `tile(place)` returns one, or None.
    With `sight`, each body has `sees(a, b)`. With `walking`, it has `walk(a, b)`: the length of the
    way, or None if there is none. `refusals` are the words that a `Refusal` may have, perhaps
    each with its meaning. `keys` are the letters and digits that its controls use, which a tree's
    orders can't have.
    """

    def __init__(
        self,
        name: str,
        facts: type,
        actions: Iterable[Action] = (),
        events: Iterable[Event] = (),
        *,
        ticks_per_second: int = 10,
        description: str = "",
        not_features: Iterable[str] = (),
        playable: Callable[[], Any] | None = None,
        tile: type | None = None,
        sight: bool = False,
        walking: bool = False,
        refusals: Iterable[str] | Mapping[str, str] = (),
        keys: str = "",
    ) -> None:
        if ticks_per_second <= 0:
            raise ValueError("ticks_per_second must be above zero")
        self.name = name
        self.facts = facts
        self.actions = {action.name: action for action in actions}
        for action in self.actions.values():
            if unknown := [name for name in action.undoes if name not in self.actions]:
                raise ValueError(f"{action.name} undoes {unknown[0]!r}, which is not an action")
        self.events = {event.name: event for event in events}
        self.events.setdefault(CORRECTED, _corrected(tuple(self.actions)))
        self.ticks_per_second = ticks_per_second
        self.description = description
        self.not_features = tuple(not_features)
        self.playable = playable
        self.refusals = (
            dict(refusals) if isinstance(refusals, Mapping) else dict.fromkeys(refusals, "")
        )
        self.keys = keys.lower()
        # The game file that declares it, if one does, for a trace to keep.
        self.files: Mapping[str, bytes] = {}
        self.tile, self.sight, self.walking = tile, sight, walking

    @cached_property
    def schema(self) -> Mapping[str, Fact]:
        """The top-level facts with their types."""
        return describe_facts(self.facts)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The dotted names of the facts that make up a state in the history."""
        return feature_names(self.schema, self.not_features)

    @property
    def feature_types(self) -> Mapping[str, Type]:
        facts = dict(walk(self.schema))
        return {name: facts[name].type for name in self.features}

    @cached_property
    def place_facts(self) -> Mapping[str, Fact]:
        """What `tile(place).NAME` can read."""
        return {} if self.tile is None else describe_facts(self.tile)

    @cached_property
    def place_features(self) -> tuple[str, ...]:
        """Those that a placer learns from: all but any that `not_features` has as `tile.NAME`."""
        names = (each.partition(".") for each in self.not_features)
        return feature_names(self.place_facts, [name for of, _, name in names if of == "tile"])

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _corrected(actions: tuple[str, ...]) -> Event:
    action = Literal[actions] if actions else str  # pyright: ignore[reportInvalidTypeForm]
    how = Literal["undone", "stopped", "not_now"]
    doc = "The player has undone, stopped or refused what the companion called `who` did."
    fields = {"who": str, "action": action, "place": Place | None, "how": how}
    return BuiltInEvent(CORRECTED, doc, fields=fields)
