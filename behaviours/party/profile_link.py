"""Tells a profile what the player does. A load is not one of those things, so it tells nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...engine.clock import Clock
from ...learners import Correction, Demonstration, History, Opinion, Profile
from ...learners.data.history import DEFAULT_LIMIT
from ...learners.profiles import changes
from ...learners.profiles.diary import Diary, Entry, open_diary
from ..learning.corrections import Corrections
from ..learning.opinions import Move, Opinions
from .services import Services


class ProfileLink:
    """A profile given by name is written as play goes on; a `Profile` object is only read."""

    def __init__(self, profile: str | Profile | None, game: str, clock: Clock) -> None:
        self._game, self._clock, self.is_wanted = game, clock, profile is not None
        if isinstance(profile, str):
            profile = open_diary(profile, game)
        if not isinstance(profile, Diary):
            profile = Diary("", game, profile or Profile(""))
        self.diary = profile
        # The profile's own opinions, which each move is made on too: a load changes the party's.
        self._opinions: dict[str, dict[str | None, Any]] = {
            name: {entry.get("key"): entry for entry in entries}
            for name, entries in profile.opinions(game).items()
        }
        self._bans = set(profile.bans(game))
        self._undoing: list[tuple[int, Callable[[], object]]] | None = None
        self._unsettled: Opinions | None = None

    def history(self, more: History | None) -> History:
        history = self.diary.history(self._game)
        history.limit = DEFAULT_LIMIT
        history.extend(more or ())
        return history

    def watch(self, services: Services, more: History | None) -> None:
        if self.diary.file is None:
            return
        if more and not self.diary.has_begun:
            self.diary.add(partial(changes.added, list(more)))
        self.diary.has_begun, self._unsettled = True, services.opinions
        services.learning.history.watcher = self
        services.opinions.watcher = self._moved
        services.requests.watcher = self._banned
        services.corrections.watcher = partial(self._corrected, services.corrections)

    def flush(self) -> None:
        """So that the profile is no older than a save."""
        self._settle()
        self.diary.flush()

    def loading(self) -> None:
        """Starting opinions that a load replaces before any play were never the player's."""
        if self._clock.tick:
            self._settle()
        self._unsettled = None

    def allow_rewinding(self) -> None:
        self._settle()
        self.diary.allow_rewinding()
        self._undoing = self._undoing or []

    def rewound(self) -> None:
        self.diary.take_back(self._clock.tick)
        while self._undoing and self._undoing[-1][0] >= self._clock.tick:
            self._undoing.pop()[1]()

    def close(self) -> None:
        self._settle()
        self.diary.close()

    def added(self, rows: Sequence[Demonstration], follows: Demonstration | None) -> None:
        self._add(partial(changes.added, rows, follows), partial(changes.removed, rows))

    def removed(self, rows: Sequence[Demonstration]) -> None:
        self._add(partial(changes.removed, rows), partial(changes.added, rows))

    def _corrected(self, all_: Corrections, *pair: Correction | None) -> None:
        """What the player has cleared of their own is no business of another run's."""
        old, new = (
            each and (each._replace(barred=()) if all_.lapses(each) else each) for each in pair
        )
        if any(each and each.who for each in pair):
            self._add(
                partial(changes.corrected, old, new), partial(changes.corrected, new, old, True)
            )

    def _settle(self) -> None:
        opinions, self._unsettled = self._unsettled, None
        if opinions:
            opinions.tell_of_starts()

    def _add(self, entry: Entry, undo: Entry, here: Callable[[], object] | None = None) -> None:
        """`here` undoes it in what this link holds."""
        self.diary.add(entry, self._clock.tick, undo)
        if here and self._undoing is not None:
            self._undoing.append((self._clock.tick, here))

    def _moved(self, name: str, like: Opinion, key: str | None, move: Move) -> None:
        self._settle()
        entries, opinion = self._opinions.setdefault(name, {}), Opinion(like.settings)
        old: dict[str, Any] | None = entries.get(key)
        opinion.restore([old] if old else [])
        move(opinion)
        [entries[key]] = opinion.to_json()
        if entries[key] != old:
            change = partial(changes.judged, name, key)
            here = partial(entries.__setitem__, key, old)
            self._add(partial(change, entries[key]), partial(change, old), here)

    def _banned(self, action: str, is_banned: bool) -> None:
        was, change = action in self._bans, partial(changes.banned, action)
        (self._bans.add if is_banned else self._bans.discard)(action)
        here = partial(self._bans.add if was else self._bans.discard, action)
        self._add(partial(change, is_banned), partial(change, was), here)
