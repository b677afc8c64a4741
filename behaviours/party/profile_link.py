"""Carries what a party has learned from one run to the next, through a profile."""

from __future__ import annotations

from ...engine.contract import Game
from ...learners import History, Profile, Profiles
from .services import Services


class ProfileLink:
    """A profile given by name is loaded and saved; a `Profile` object is only updated."""

    def __init__(self, profile: str | Profile | None, game: Game) -> None:
        self._game = game.name
        self._is_on_disk = isinstance(profile, str)
        self.is_wanted = profile is not None
        if isinstance(profile, str):
            profile = Profiles().load(profile, missing_ok=True)
        self.profile = profile or Profile("")

    def history(self, more: History | None) -> History:
        history = self.profile.history(self._game)
        history.extend(more or ())
        return history

    def save(self, services: Services) -> None:
        if not self.is_wanted:
            return
        self.profile.update(
            self._game,
            history=services.learning.history,
            opinions={name: held.opinion for name, held in services.opinions.held.items()},
            bans=services.requests.bans.permanent,
        )
        if self._is_on_disk:
            Profiles().save(self.profile)
