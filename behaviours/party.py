"""The one object that a game talks to."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ..engine.contract import Body, Scene
from ..engine.contract.places import place_of
from ..engine.expressions import plain
from ..engine.reading import LoadError, Problem, Spot, did_you_mean
from ..engine.tree import Tree
from ..learners import Box, History, Profile
from .commons import Commons, Start
from .companion import Companion
from .events import apply_event
from .keepsake import Keepsake
from .mind import Mind
from .player_side import PlayerSide
from .recording import Recording


class Party(PlayerSide):
    """Companions, and all that they share: the history of the player, opinions, bans, claims,
    requests, the profile and the trace. Call `tick` once for each of the game's ticks, and
    `close` at the end, or use it in a `with`.

    `bounds` is the map's size, or its lowest and highest corners. `profile` is loaded now and
    saved by `close`; `history` is added to the profile's. `opinions` and `variables` replace
    starting values. `places` and `routes` are what a tree reads as `level.NAME`. Without
    `background_training` a run is the same, but a tick may take as long as a fit.
    """

    def __init__(
        self,
        tree: Tree,
        bounds: Sequence[float] | Sequence[Sequence[float]],
        *,
        seed: int = 0,
        trace: str | os.PathLike[str] | None = None,
        profile: str | Profile | None = None,
        history: History | None = None,
        opinions: Mapping[str, float] | None = None,
        variables: Mapping[str, Any] | None = None,
        places: Mapping[str, Sequence[float]] | None = None,
        routes: Mapping[str, Sequence[Sequence[float]]] | None = None,
        background_training: bool = True,
    ) -> None:
        game = _runnable(tree).game
        self._keepsake = keepsake = Keepsake(profile, game)
        start = Start(
            keepsake.history(history),
            keepsake.profile.bans(game.name),
            keepsake.profile.opinions(game.name),
            opinions or {},
            {name: place_of(place) for name, place in (places or {}).items()},  # pyright: ignore[reportArgumentType]
            {name: list(map(place_of, route)) for name, route in (routes or {}).items()},  # pyright: ignore[reportArgumentType]
        )
        is_traced = trace is not None
        commons = Commons(
            game, _box(bounds), seed, start, traced=is_traced, background=background_training
        )
        super().__init__(commons)
        commons.overrides = variables or {}
        commons.declare(tree)
        self._tree_name = tree.name
        self._roles: dict[str, tuple[str, Mapping[str, Any]]] = {}
        self._companions: dict[Mind, Companion] = {}
        self._joined = 0
        self._events: list[tuple[str, Mapping[str, Any]]] = []
        self._is_closed = False
        self._recording = None if trace is None else Recording(trace, commons)
        if self._recording:
            self._recording.writer.tree_id(tree)
            self._recording.writer.describe(
                profile=keepsake.profile.to_json(game.name) if keepsake.is_wanted else None,
                history=history and history.to_json(),
            )

    @property
    def companions(self) -> list[Companion]:
        """Those who have joined and not left, in the order of joining."""
        return list(self._companions.values())

    @property
    def ticks(self) -> int:
        """How many ticks have passed, which is also the number of the next."""
        return self._commons.clock.tick

    @property
    def ready(self) -> bool:
        """False if `tick` would have to wait for a model; draw another frame instead."""
        return not self._commons.learning.is_late

    @property
    def history(self) -> History:
        return self._commons.learning.history

    @property
    def faults(self) -> list[Problem]:
        """What has gone wrong in the trees so far. Each is also logged, to "pardner"."""
        return list(self._commons.faults.values())

    def enlist(
        self, name: str, tree: Tree | None = None, variables: Mapping[str, Any] | None = None
    ) -> None:
        """Give the companion who will join as `name` a tree or starting variables of its own.

        That tree's opinions are observed from now on.
        """
        if tree is not None and tree.name not in self._commons.trees:
            self._commons.declare(_runnable(tree, self._commons.game.name))
            if self._recording:
                self._recording.writer.tree_id(tree)
        self._roles[name] = (tree.name if tree else self._tree_name, variables or {})

    def join(self, name: str, body: Body) -> Companion:
        commons = self._commons
        if any(mind.name == name for mind in commons.minds):
            raise ValueError(f"a companion called {name!r} has joined already")
        tree_name, variables = self._roles.get(name, (self._tree_name, {}))
        mind = Mind(commons, commons.trees[tree_name], name, variables)
        mind.body, mind.facts, mind.index = body, body.facts, self._joined
        self._joined += 1
        mind.grow(mind.tree)
        commons.minds.append(mind)
        if self._recording:
            self._recording.follow(mind, "join")
        self._companions[mind] = Companion(mind)
        return self._companions[mind]

    def leave(self, name: str) -> None:
        """Take a companion out, cancelling its jobs."""
        commons = self._commons
        by_name = {str(mind.name): mind for mind in commons.minds}
        mind = by_name[_known(name, by_name, "companion")]
        mind.stop()
        commons.minds = [each for each in commons.minds if each is not mind]
        del self._companions[mind]
        commons.learning.drop_unused()
        if self._recording:
            self._recording.drop(mind)

    def saw(self, facts: Any, action: str, at: Any = None) -> None:
        """The player is starting `action` at a place or entity. Call it before anything changes."""
        commons, place = self._commons, place_of(at)
        _known(action, commons.game.actions, "action")
        commons.player = facts
        commons.witness(None, {"action": action, "place": plain(place)})
        commons.learning.saw(facts, action, place)

    def event(self, name: str, /, **fields: Any) -> None:
        """Something has happened. Opinions and `events` rules hear of it as the next tick begins."""
        events = self._commons.game.events
        declared = events[_known(name, events, "event")].fields
        for field in fields:
            _known(field, declared, f"field of {name}")
        self._events.append((name, fields))

    def retrain(self) -> None:
        """Train every classifier on the history as it stands."""
        self._commons.learning.retrain("asked for")

    def reload(self, tree: Tree) -> None:
        """Put a new version of a tree in place of the one with its name, from the next tick.

        History, models and opinions stay, as do variables whose declarations are the same.
        """
        _known(_runnable(tree, self._commons.game.name).name, self._commons.trees, "tree")
        self._pending.append(lambda: self._reload(tree))

    def tick(self) -> None:
        commons = self._commons
        minds = commons.minds
        for mind in minds:
            mind.open_tick()
        while self._pending:
            self._pending.pop(0)()
        if self._events:
            events, self._events = self._events, []
            for name, fields in events:
                apply_event(commons, name, fields)
        commons.learning.hand_over()
        for mind in minds:
            mind.think()
        for mind in minds:
            mind.hands.act()
        if self._recording:
            self._recording.record_tick()
        commons.clock.tick += 1

    def show(self, scene: Scene) -> None:
        """Record what the tick just past looked like, for the trace viewer."""
        if self._recording:
            self._recording.writer.add_scene(scene)

    def close(self) -> None:
        """Save the profile and finish the trace."""
        if self._is_closed:
            return
        self._is_closed = True
        try:
            self._keepsake.save(self._commons)
        finally:
            recording, self._recording = self._recording, None
            if recording:
                recording.writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _reload(self, tree: Tree) -> None:
        commons = self._commons
        minds = [mind for mind in commons.minds if mind.tree.name == tree.name]
        for mind in minds:
            mind.stop()
        commons.declare(tree)
        for mind in minds:
            mind.grow(tree)
            if self._recording:
                self._recording.follow(mind, "reload")
        commons.learning.drop_unused()


def _runnable(tree: Tree, game: str | None = None) -> Tree:
    spot = Spot(tree.sources[tree.name])
    if tree.root is None:
        hint = "add one, or use this file through 'include'"
        raise LoadError([spot.problem("no-tree", "this file has no 'tree' to run", hint)])
    if game not in (None, tree.game.name):
        message = f"this tree is for '{tree.game.name}', but the party plays '{game}'"
        raise LoadError([spot.problem("wrong-game", message, f"write 'game: {game}'")])
    return tree


def _known(name: str, known: Mapping[str, Any], what: str) -> str:
    if name not in known:
        raise ValueError(
            f"{name!r} is not a known {what}; {did_you_mean(name, known)}".rstrip("; ")
        )
    return name


def _box(bounds: Any) -> Box:
    if isinstance(bounds[0], Sequence):
        return Box(tuple(bounds[0]), tuple(bounds[1]))
    return Box((0,) * len(bounds), tuple(bounds))
