"""The folder of named files that keep what companions have learned about each player."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ..data.files import MEGABYTE, data_folder, write_atomically
from ..data.history import History
from ..errors import LearningError, require
from . import changes, storage
from .forgetting import Forgotten, Where, put_back, take_out
from .profile import Profile

UNDO_DEPTH = 10
NAME = re.compile(r"\w(?:[\w '’-]{0,58}\w)?")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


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

    def load(self, name: str) -> Profile:
        path = self._existing(name)
        if not storage.is_waiting(path):
            return _checked(path, path.stem, storage.read(path))
        with storage.locked(self.folder):
            return _checked(path, path.stem, storage.current(path))

    def lift(self, name: str, game: str, action: str) -> None:
        """End a permanent ban."""
        with self._changing(self._existing(name).stem) as (path, data):
            bans = data["games"].get(game, {}).get("bans", [])
            hint = f"the bans are: {', '.join(bans) or 'none'}"
            require(action in bans, f"{path.stem} has no ban on {action!r} in {game}", hint)
            changes.apply(changes.banned(action, False), data["games"][game])
            storage.write(path, data)

    def export(self, name: str, file: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Copy a profile to a file that can be passed on."""
        profile = self.load(name)
        if Path(file).exists() and not overwrite:
            raise LearningError("the file already exists", "choose another name", file)
        write_atomically(Path(file), storage.dump(profile._data))

    def import_file(
        self, file: str | PathLike[str], name: str | None = None, *, overwrite: bool = False
    ) -> Profile:
        """Check an exported file and keep it, under the file's name unless one is given."""
        name = Path(file).stem if name is None else name
        profile = _checked(Path(file), name, storage.read(Path(file), storage.SIZE_LIMIT))
        path = self.path(name)
        taken = f"there is already a profile called {path.stem!r}"
        with storage.locked(self.folder):
            require(overwrite or not path.exists(), taken, "choose another name")
            storage.write(path, profile._data)
        return profile

    def forget(
        self,
        name: str,
        game: str,
        *,
        action: str | Sequence[str] | None = None,
        where: Where | None = None,
        last: int | None = None,
        opinion: str | None = None,
        dry_run: bool = False,
    ) -> Forgotten:
        """Remove an opinion, or the demonstrations of `action` for which `where` is true, or only
        the `last` of those. The result says what went, or with `dry_run` what would.
        """
        with self._changing(self._existing(name).stem) as (path, data):
            require(game in data["games"], f"{path.stem} has not played {game!r}")
            gone = take_out(game, data["games"][game], action, where, last, opinion)
            if gone and not dry_run:
                data["forgotten"] = [*data.get("forgotten", ()), gone.to_json()][-UNDO_DEPTH:]
                storage.write(path, data)
        return gone

    def undo_forget(self, name: str, *, dry_run: bool = False) -> Forgotten:
        """Bring back what was forgotten last. What has been learned since then stays."""
        with self._changing(self._existing(name).stem) as (path, data):
            nothing = f"{path.stem} has forgotten nothing that can be brought back"
            require(bool(data.get("forgotten")), nothing)
            with storage.blaming(path):
                gone = Forgotten.from_json(data["forgotten"].pop())
            if not dry_run:
                put_back(data["games"].setdefault(gone.game, {}), gone)
                storage.write(path, data)
        return gone

    def import_history(
        self, history: History, name: str, game: str, *, overwrite: bool = False
    ) -> Profile:
        """Keep a history as a profile's for one game. Its other games, opinions and bans stay."""
        with self._changing(name) as (path, data):
            part = data["games"].setdefault(game, {})
            is_free = overwrite or not part.get("history", {}).get("demonstrations")
            require(
                is_free, f"{path.stem} already has demonstrations in {game}", "choose another name"
            )
            part["history"] = history.to_json()
            too_big = f"a profile holds up to {storage.SIZE_LIMIT // MEGABYTE} MB"
            require(len(storage.dump(data["games"])) <= storage.SIZE_LIMIT, too_big)
            with storage.blaming(path):
                data["forgotten"] = [
                    each for each in data.get("forgotten", ()) if each["game"] != game
                ]
            storage.write(path, data)
        return _checked(path, path.stem, data)

    def delete(self, name: str) -> None:
        path = self._existing(name)
        try:
            with storage.locked(self.folder):
                storage.remove(path)
        except OSError as error:
            raise LearningError(f"cannot delete it: {error.strerror}", file=path) from None

    @contextmanager
    def _changing(self, name: str) -> Iterator[tuple[Path, storage.Data]]:
        with storage.locked(self.folder):
            path = self.path(name)
            _checked(path, name, data := storage.current(path))
            yield path, data

    def _existing(self, name: str) -> Path:
        path = self.path(name)
        hint = f"the profiles are: {', '.join(self.names()) or 'none yet'}"
        require(path.exists(), f"there is no profile called {name!r}", hint)
        return path


def _checked(path: Path, name: str, data: storage.Data) -> Profile:
    with storage.blaming(path):
        return Profile.from_json(name, data)
