"""Named files that keep what companions have learned about one player."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any

from ..data.files import MEGABYTE, data_folder, read_text, write_atomically
from ..data.history import History
from ..errors import LearningError, require, require_format
from ..opinions import Opinion, check_saved
from . import storage
from .forgetting import Forgotten, Where, restored, without
from .merging import Part, merged
from .undo import read_undo, undo_file, write_undo

FORMAT = 1
SIZE_LIMIT = 200 * MEGABYTE
NAME = re.compile(r"\w(?:[\w '’-]{0,58}\w)?")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


class Profile:
    """For each game: a history, opinions and permanent bans.

    Whatever it is not told to replace, such as another game or an opinion that today's tree
    lacks, stays as it was loaded.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._data: dict[str, Any] = {"format": FORMAT, "games": {}}
        # Each game that has been updated, as it stood when it was loaded or last saved.
        self._starts: dict[str, Part] = {}

    @property
    def games(self) -> list[str]:
        return sorted(self._data["games"])

    def history(self, game: str) -> History:
        """A fresh copy of the game's history, empty if there is none."""
        saved = self._game(game).get("history")
        return History() if saved is None else History.from_json(saved)

    def opinions(self, game: str) -> dict[str, list[dict[str, Any]]]:
        """The game's opinions by name, each ready for `Opinion.restore`."""
        return deepcopy(self._game(game).get("opinions", {}))

    def bans(self, game: str) -> tuple[str, ...]:
        """The actions that the player said Never to."""
        return tuple(self._game(game).get("bans", ()))

    def update(
        self,
        game: str,
        *,
        history: History | None = None,
        opinions: Mapping[str, Opinion] | None = None,
        bans: Iterable[str] | None = None,
    ) -> None:
        """Replace the parts given. Of the opinions, only those named are replaced."""
        self._starts.setdefault(game, self._game(game))
        saved = self._data["games"][game] = dict(self._game(game))
        if history is not None:
            saved["history"] = history.to_json()
        if opinions:
            named = {name: opinion.to_json() for name, opinion in opinions.items()}
            saved["opinions"] = saved.get("opinions", {}) | named
        if bans is not None:
            saved["bans"] = sorted(bans)

    def to_json(self, game: str | None = None) -> dict[str, Any]:
        """The whole profile as plain data or, for a trace, only one game's part of it."""
        games = self._data["games"]
        kept = {name: saved for name, saved in games.items() if game in (None, name)}
        return deepcopy({**self._data, "games": kept})

    @classmethod
    def from_json(cls, name: str, data: Any) -> "Profile":
        """Undo `to_json`, refusing data that is damaged or from a newer version."""
        require_format(data, FORMAT, "profile")
        require(isinstance(data.get("games"), dict), "the profile is damaged: it lists no games")
        for game, saved in data["games"].items():
            damaged = f"the profile's part for {game!r} is damaged"
            require(isinstance(saved, dict), damaged)
            opinions, bans = saved.get("opinions", {}), saved.get("bans", [])
            require(isinstance(opinions, dict) and isinstance(bans, list), damaged)
            require(all(isinstance(action, str) for action in bans), damaged)
            for opinion in opinions.values():
                check_saved(opinion)
            if "history" in saved:
                History.from_json(saved["history"])
        profile = cls(name)
        profile._data = data
        return profile

    def _game(self, game: str) -> dict[str, Any]:
        return self._data["games"].get(game, {})


class Profiles:
    """The profiles in a folder: by default `profiles` in `$PARDNER_HOME`, or else in the user's
    data folder. Letter case does not matter in a name.
    """

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self.folder = data_folder() / "profiles" if folder is None else Path(folder)

    def names(self) -> list[str]:
        stems = (path.stem for path in self.folder.glob("*.json"))
        return sorted((stem for stem in stems if NAME.fullmatch(stem)), key=str.casefold)

    def path(self, name: str) -> Path:
        """The file that holds, or would hold, this profile. It is always inside the folder."""
        name = unicodedata.normalize("NFC", name)
        require(
            bool(NAME.fullmatch(name)) and not WINDOWS_DEVICE.fullmatch(name),
            f"{name!r} cannot be the name of a profile",
            "use up to 60 letters, digits, spaces, hyphens and underscores, such as Mum",
        )
        same = (other for other in self.names() if other.casefold() == name.casefold())
        return self.folder / f"{next(same, name)}.json"

    def load(self, name: str, *, missing_ok: bool = False) -> Profile:
        """Read a profile. With `missing_ok`, one that is not saved yet starts empty."""
        if missing_ok and not self.path(name).exists():
            return Profile(name)
        path = self._existing(name)
        if not storage.pending(path).exists():
            return _read(path, path.stem)
        with storage.locked(self.folder):
            return _read(storage.latest(path), path.stem)

    def save(self, profile: Profile) -> Path:
        """Write a profile atomically. What another process has saved meanwhile is kept,
        and a file that is damaged or from a newer version is left untouched.
        """
        with storage.locked(self.folder):
            path, data = self.path(profile.name), profile._data
            if path.exists():
                on_disk = _read(storage.latest(path), profile.name)._data["games"]
                changed = {
                    game: merged(start, on_disk.get(game, start), data["games"][game])
                    for game, start in profile._starts.items()
                }
                data = {**data, "games": {**data["games"], **on_disk, **changed}}
            storage.write(path, _dump(data))
        profile._starts = {}
        return path

    def export(self, name: str, file: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Copy a profile to a file that can be passed on."""
        profile = self.load(name)
        if Path(file).exists() and not overwrite:
            raise LearningError("the file already exists", "choose another name", file)
        write_atomically(Path(file), _dump(profile._data))

    def import_file(
        self, file: str | PathLike[str], name: str | None = None, *, overwrite: bool = False
    ) -> Profile:
        """Check an exported file and keep it, under the file's name unless one is given."""
        name = Path(file).stem if name is None else name
        profile, path = _read(Path(file), name), self.path(name)
        taken = f"there is already a profile called {path.stem!r}"
        with storage.locked(self.folder):
            require(overwrite or not path.exists(), taken, "choose another name")
            storage.write(path, _dump(profile._data))
            write_undo(path, [])
        return profile

    def forget(
        self,
        name: str,
        game: str,
        *,
        action: str | None = None,
        where: Where | None = None,
        last: int | None = None,
        opinion: str | None = None,
        dry_run: bool = False,
    ) -> Forgotten:
        """Remove an opinion, or the demonstrations of `action` for which `where` is true, or only
        the `last` of those. The result says what went, or with `dry_run` what would.
        """
        path = self._existing(name)
        with storage.locked(self.folder):
            profile = _read(storage.latest(path), path.stem)
            require(game in profile.games, f"{profile.name} has not played {game!r}")
            part, forgotten = without(game, profile._game(game), action, where, last, opinion)
            if forgotten and not dry_run:
                write_undo(path, [*read_undo(path), forgotten])
                profile._data["games"][game] = part
                storage.write(path, _dump(profile._data))
        return forgotten

    def undo_forget(self, name: str, *, dry_run: bool = False) -> Forgotten:
        """Bring back what was forgotten last. What has been learned since then stays."""
        path = self._existing(name)
        with storage.locked(self.folder):
            undo = read_undo(path)
            require(bool(undo), f"{path.stem} has forgotten nothing that can be brought back")
            if not dry_run:
                profile, game = _read(storage.latest(path), path.stem), undo[-1].game
                profile._data["games"][game] = restored(profile._game(game), undo[-1])
                storage.write(path, _dump(profile._data))
                write_undo(path, undo[:-1])
        return undo[-1]

    def import_history(
        self, history: History, name: str, game: str, *, overwrite: bool = False
    ) -> Profile:
        """Keep a history as a profile's for one game. Its other games, opinions and bans stay."""
        with storage.locked(self.folder):
            path = self.path(name)
            profile = _read(storage.latest(path), path.stem) if path.exists() else Profile(name)
            taken = f"{profile.name} already has demonstrations in {game}"
            require(overwrite or not len(profile.history(game)), taken, "choose another name")
            profile.update(game, history=History.of(history))
            storage.write(path, _dump(profile._data))
            write_undo(path, [each for each in read_undo(path) if each.game != game])
        return self.load(name)

    def delete(self, name: str) -> None:
        path = self._existing(name)
        try:
            with storage.locked(self.folder):
                pending = storage.pending(path)
                path.unlink()
                pending.unlink(missing_ok=True)
                undo_file(path).unlink(missing_ok=True)
        except OSError as error:
            raise LearningError(f"cannot delete it: {error.strerror}", file=path) from None

    def _existing(self, name: str) -> Path:
        path = self.path(name)
        hint = f"the profiles are: {', '.join(self.names()) or 'none yet'}"
        require(path.exists(), f"there is no profile called {name!r}", hint)
        return path


def _dump(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def _read(path: Path, name: str) -> Profile:
    hint = "the file has been left as it is; restore a copy, or use another profile"
    try:
        return Profile.from_json(name, json.loads(read_text(path, SIZE_LIMIT, hint)))
    except LearningError as error:
        raise LearningError(error.cause, error.hint or hint, path, error.line) from None
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        cause = f"the profile is damaged: it is not JSON ({getattr(error, 'msg', error)})"
        raise LearningError(cause, hint, path, line) from None
