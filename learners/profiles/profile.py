"""What companions have learned about one player."""

from copy import deepcopy
from typing import Any

from ..corrections import Correction
from ..data.history import DEFAULT_LIMIT, History
from ..data.stored import stored_of
from ..errors import LearningError, require, require_format
from ..opinions import check_saved
from . import rows
from .changes import Part, is_live

FORMAT = 2  # format 1 has no corrections or changes, and keeps what was forgotten in another file


class Profile:
    """For each game: a history, corrections, opinions and permanent bans."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._data: dict[str, Any] = {"format": FORMAT, "games": {}}

    @property
    def games(self) -> list[str]:
        return sorted(self._data["games"])

    def history(self, game: str) -> History:
        """A fresh copy of the game's whole history, empty if there is none."""
        return History.from_json(self._part(game).get("history", stored_of()), None)

    def corrections(self, game: str) -> list[Correction]:
        """Those that still bar a place or weigh against an action, oldest first."""
        held = (each for each in self._part(game).get("corrections", ()) if is_live(each))
        return [Correction.from_json(id, each) for id, each in enumerate(held)]

    def opinions(self, game: str) -> dict[str, list[dict[str, Any]]]:
        """The game's opinions by name, each ready for `Opinion.restore`."""
        return deepcopy(self._part(game).get("opinions", {}))

    def bans(self, game: str) -> tuple[str, ...]:
        """The actions that the player said Never to."""
        return tuple(self._part(game).get("bans", ()))

    def to_json(self, game: str | None = None) -> dict[str, Any]:
        """The whole profile as plain data or, for a trace, only one game's part of it."""
        games = self._data["games"]
        kept = {name: saved for name, saved in games.items() if game in (None, name)}
        return deepcopy({**self._data, "games": kept})

    @classmethod
    def from_json(cls, name: str, data: Any) -> "Profile":
        """Undo `to_json`, refusing data that is damaged or from a newer version."""
        check_outline(data)
        for part in data["games"].values():
            History.from_json(part.get("history", stored_of()))
        profile = cls(name)
        profile._data = {key: each for key, each in data.items() if key != "forgotten"}
        profile._data["format"] = FORMAT
        return profile

    def _part(self, game: str) -> Part:
        return self._data["games"].get(game, {})


def check_outline(data: Any) -> None:
    """All but the rows of its histories."""
    require_format(data, FORMAT, "profile")
    require(isinstance(data.get("games"), dict), "the profile is damaged: it lists no games")
    for game, part in data["games"].items():
        damaged = f"the profile's part for {game!r} is damaged"
        require(isinstance(part, dict), damaged)
        opinions, bans = part.get("opinions", {}), part.get("bans", [])
        require(isinstance(opinions, dict) and isinstance(bans, list), damaged)
        require(all(isinstance(action, str) for action in bans), damaged)
        for opinion in opinions.values():
            check_saved(opinion)
        try:
            for each in part.get("corrections", ()):
                Correction.from_json(0, each)
        except (KeyError, TypeError, ValueError, OverflowError):
            raise LearningError(f"{damaged}, in its corrections") from None


def for_a_run(part: Part) -> Part:
    """With no more rows than a run holds. The profile itself keeps them all."""
    return part | {"history": rows.thinned(part.get("history", stored_of()), DEFAULT_LIMIT)}
