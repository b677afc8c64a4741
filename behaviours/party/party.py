"""The one object that a game talks to."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Self

from ...engine.clock import Clock
from ...engine.contract import Body, Scene
from ...engine.contract.places import place_of
from ...engine.expressions import plain
from ...engine.reading import Mistake, Problem, Source
from ...engine.tree import Tree
from ...learners import ClassifierSettings, History, PlacerSettings, Profile, preload
from ...learners.places.regions import box_of
from ..learning.abilities import abilities
from ..learning.workshop import WORKSHOP
from .companion import Companion
from .language import Language
from .needs import has_learner
from .player_side import PlayerSide
from .profile_link import ProfileLink
from .reloading import TreeWatcher
from .roster import known, runnable
from .runtime import Runtime
from .saving import Naming, entity_finder, entity_names
from .services import Start


class Party(PlayerSide):
    """Companions, and all that they share: the history of the player, opinions, bans, claims,
    requests, the profile and the trace. Call `tick` once for each of the game's ticks, and
    `close` at the end, or use it in a `with`.

    `bounds` is the map's size, or its lowest and highest corners. `profile` is loaded now and
    written as play goes on; `history` is added to it. `opinions` and `variables` replace
    starting values. `places` and `routes` are what a tree reads as `level.NAME`. Without
    `background_training` a run is the same, but a tick may take as long as a fit. With
    `reload`, each good save of a tree's files takes over at the next tick; see `reload_errors`.
    `without` switches off "learning" or "opinions", to show what each is worth. `language` is a
    `.po` file. Without `record`, a trace does not keep what the game says, and can't be replayed.
    `level` names the map, so that a place that the player bars is not barred on other maps.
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
        reload: bool = False,
        without: Sequence[str] = (),
        language: str | os.PathLike[str] | Source | None = None,
        record: bool = True,
        level: str = "",
    ) -> None:
        game, translation = runnable(tree).game, Language(language)
        try:
            without = abilities(without)
        except Mistake as mistake:
            raise ValueError(f"without: {mistake.message}; {mistake.hint}") from None
        for name in ("...engine.batches", "..places.maps"):  # or the first query would
            import_module(name, __package__)
        if background_training and has_learner(tree, ClassifierSettings, PlacerSettings):
            # Or libraries would load in the middle of the game, at the first training.
            WORKSHOP.start()
            preload()
            WORKSHOP.wait_until_ready()
        clock = Clock(game.ticks_per_second)
        profile_link = ProfileLink(profile, game.name, clock)
        start = Start(
            profile_link.history(history),
            profile_link.diary.bans(game.name),
            profile_link.diary.opinions(game.name),
            opinions or {},
            {name: place_of(place) for name, place in (places or {}).items()},  # pyright: ignore[reportArgumentType]
            {name: list(map(place_of, route)) for name, route in (routes or {}).items()},  # pyright: ignore[reportArgumentType]
            without,
            profile_link.diary.corrections(game.name),
            level,
        )
        box = box_of(plain(list(bounds)))
        self._runtime = runtime = Runtime(
            tree, box, seed, start, clock, profile_link, variables or {}, trace, background_training
        )
        self._is_closed, runtime.language = False, translation
        if runtime.writer:
            runtime.writer.describe(
                profile=profile_link.diary.to_json(game.name) if profile_link.is_wanted else None,
                history=history.to_json() if history else None,
                without=without,
                level=level,
            )
        if record:
            runtime.record()
        profile_link.watch(runtime, history)
        self._watcher = TreeWatcher([tree]) if reload else None

    @property
    def companions(self) -> list[Companion]:
        """Those who have joined and not left, in the order of joining."""
        return list(self._runtime.roster.companions.values())

    @property
    def ticks(self) -> int:
        """How many ticks have passed, which is also the number of the next."""
        return self._runtime.clock.tick

    @property
    def ready(self) -> bool:
        """False if `tick` would have to wait for a model; draw another frame instead."""
        return not self._runtime.learning.is_late

    @property
    def history(self) -> History:
        self._runtime.learning.backlog.catch_up()  # the caller may change it
        return self._runtime.learning.history

    @property
    def faults(self) -> list[Problem]:
        """What has gone wrong in the trees so far. Each is also logged, to "pardner"."""
        return list(self._runtime.journal.faults.values())

    @property
    def reload_errors(self) -> list[Problem]:
        """With `reload`, why the last save was refused; the old tree goes on. Also logged."""
        return self._watcher.errors if self._watcher else []

    def enlist(
        self, name: str, tree: Tree | None = None, variables: Mapping[str, Any] | None = None
    ) -> None:
        """Give the companion who will join as `name` a tree or starting variables of its own.

        That tree's opinions are observed from now on.
        """
        self._runtime.enlist(name, tree, variables or {})
        if self._watcher and tree is not None:
            self._watcher.follow(tree)

    def join(self, name: str, body: Body) -> Companion:
        return self._runtime.join(name, body)

    def leave(self, name: str) -> None:
        """Take a companion out, cancelling its jobs."""
        self._runtime.leave(name)

    def saw(
        self, facts: Any, action: str, at: Any = None, *, body: Body | None = None, ago: float = 0
    ) -> None:
        """The player is starting `action` at a place or entity. Call it before anything changes.

        A placer asks the player's `body`, or else a companion's, where else it could have been.
        An action that is known only as it ends began `ago` seconds before. It is learned from the
        facts that `player` had then.
        """
        known(action, self._runtime.game.actions, "action")
        self._runtime.saw(facts, action, at, body, ago)

    def event(self, name: str, /, **fields: Any) -> None:
        """Something has happened. Opinions and `events` rules hear of it on the next tick."""
        events = self._runtime.game.events
        declared = events[known(name, events, "event")].fields
        for field in fields:
            known(field, declared, f"field of {name}")
        self._runtime.events.append((name, fields))

    def retrain(self) -> None:
        """Train every classifier on the history as it stands."""
        self._runtime.retrain()

    def reload(self, tree: Tree) -> None:
        """Put a new version of a tree in place of the old, from the next tick.

        The old one is the tree from the same file or, in a party with only one, that one.
        History, models and opinions stay, and nodes and variables that are the same go on.
        """
        old = self._runtime.reload(tree)
        if self._watcher and old != tree.name:
            self._watcher.swap(old, tree)

    def save(self, name_of: Naming | None = None) -> dict[str, Any]:
        """All that the party knows and is doing, as plain JSON data. Call it between ticks.

        `name_of` gives text or a number for each entity that a companion holds, or None for one
        that is gone. Raises `SaveError` if a plug-in's leaf holds what can't be saved.
        """
        self._runtime.profile.flush()
        return self._runtime.save(entity_names(name_of, self._runtime.journal.warn))

    def restore(self, data: Mapping[str, Any], find: Naming | None = None) -> list[str]:
        """Go on from what `save` gave. First load the game, and have the companions join.

        `find` gives the entity with a name, or None. Jobs under way are started again. It returns,
        and logs, what the trees no longer have a place for. Raises `SaveError`, having changed
        nothing, for a save that is damaged, too new or from another game.
        """
        return self._runtime.restore(data, entity_finder(find))

    def tick(self) -> None:
        if self._watcher:
            for tree in self._watcher.take():
                self.reload(tree)
        self._runtime.tick()

    def show(self, scene: Scene) -> None:
        """Record what the tick just past looked like, for the trace viewer."""
        if writer := self._runtime.writer:
            writer.add_scene(scene)

    def close(self) -> None:
        """Save the profile and finish the trace."""
        if self._is_closed:
            return
        self._is_closed = True
        if self._watcher:
            self._watcher.close()
        self._runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def runtime_of(party: Party) -> Runtime:
    """For Pardner's own tools. It is no part of the public API."""
    return party._runtime
