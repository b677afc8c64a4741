"""Carries what a party has learned from one run to the next, through a profile."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...engine.contract import Game
from ...learners import Demonstration, History, Profile, Profiles
from ...learners.data.pages import copy_of
from .services import Services


class _Load(NamedTuple):
    """What had been learned before the last load, and the history that the load brought."""

    history: History
    bans: set[str]
    loaded: History


class ProfileLink:
    """A profile given by name is loaded and saved; a `Profile` object is only updated."""

    def __init__(self, profile: str | Profile | None, game: Game) -> None:
        self._game = game.name
        self._is_on_disk = isinstance(profile, str)
        self.is_wanted = profile is not None
        if isinstance(profile, str):
            profile = Profiles().load(profile, missing_ok=True)
        self.profile = profile or Profile("")
        self._load: _Load | None = None

    def history(self, more: History | None) -> History:
        history = self.profile.history(self._game)
        history.extend(more or ())
        return history

    @contextlib.contextmanager
    def keeping(self, services: Services) -> Iterator[None]:
        """A save may be older than the profile, or someone else's. Loading it takes nothing out."""
        if not self.is_wanted:
            yield
            return
        history, bans = self._learned(services)
        history = copy_of(history)
        yield
        unsaved = set(bans).difference(services.requests.bans.permanent)
        self._load = _Load(history, unsaved, copy_of(services.learning.history))

    def _learned(self, services: Services) -> tuple[History, Iterable[str]]:
        history, bans = services.learning.history, services.requests.bans.permanent
        if self._load is None:
            return history, bans
        earlier, earlier_bans, loaded = self._load
        whole, first_new = copy_of(earlier), loaded.revision[0]
        if forgotten := {_gist(row) for row in loaded if history.get(row.id) is None}:
            whole.forget(row.id for row in earlier if _gist(row) in forgotten)
        whole.extend(row for row in history if row.id >= first_new)
        return whole, earlier_bans.union(bans)

    def save(self, services: Services) -> None:
        if not self.is_wanted:
            return
        history, bans = self._learned(services)
        self.profile.update(
            self._game,
            history=history,
            opinions={name: held.opinion for name, held in services.opinions.held.items()},
            bans=bans,
        )
        if self._is_on_disk:
            Profiles().save(self.profile)


def _gist(row: Demonstration) -> object:
    """The same demonstration may have another id in a save than in the profile."""
    return row.action, row.time, row.place, frozenset(row.state.unpack().items())
