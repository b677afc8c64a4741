"""Finds a tree file by the name that a user or another file gives it."""

from __future__ import annotations

import functools
import ntpath
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PureWindowsPath

from ..reading import LoadError, Problem, Source, did_you_mean
from ..reading.problems import SHIPPED_NAME


@functools.cache
def _names(folder: Path, suffix: str) -> tuple[str, ...]:
    files = folder.rglob(f"*{suffix}")
    return tuple(sorted(file.relative_to(folder).with_suffix("").as_posix() for file in files))


@dataclass(frozen=True)
class Library:
    """A name with no suffix is one of the trees under `shipped`; any other is a path.

    Files in `stored` are used in place of those on disk: a replay or a worker has only these.
    """

    shipped: Path
    stored: Mapping[str, bytes] = field(default_factory=dict)

    def shipped_names(self) -> list[str]:
        return [name for name in _names(self.shipped, ".yaml") if SHIPPED_NAME.fullmatch(name)]

    def shipped_logs(self) -> list[str]:
        """The CSV files that shipped trees start with. They too are named with no suffix."""
        return list(_names(self.shipped, ".csv"))

    def open(self, name: str | os.PathLike[str]) -> Source:
        """The tree that a user named: a file, or else a shipped name."""
        name = os.fspath(name)
        if name not in self.stored and SHIPPED_NAME.fullmatch(name) and os.path.isfile(name):  # noqa: PTH113
            name = f"./{name}"
        return self._open(name)

    def open_beside(self, reference: str, origin: Source) -> Source:
        """The tree that the file `origin` names."""
        reference = reference.replace("\\", "/")
        if SHIPPED_NAME.fullmatch(reference):
            return self._open(reference)
        path = PurePath(os.path.normpath(PurePath(origin.name).parent / reference))
        if SHIPPED_NAME.fullmatch(origin.name):
            path = path.with_suffix("")
        name = path.as_posix()
        if "\\" in origin.name:
            # A trace that was recorded on Windows may be read anywhere.
            there = ntpath.normpath(PureWindowsPath(origin.name).parent / reference)
            name = stored if (stored := there.replace("\\", "/")) in self.stored else name
        is_on_disk = name not in self.stored and not SHIPPED_NAME.fullmatch(name)
        if is_on_disk and not os.path.isfile(name):  # noqa: PTH113
            raise LoadError([self._no_file(name, reference)])
        return self._open(name)

    def path(self, name: str) -> Path:
        """Where the source called `name` is on disk."""
        if not SHIPPED_NAME.fullmatch(name):
            return Path(name)
        log = self.shipped / f"{name}.csv"
        return log if log.exists() else log.with_suffix(".yaml")

    def identity(self, name: str) -> object:
        """Equal for two names of one file, as through a link, or where a disk ignores case."""
        try:
            found = self.path(name).stat()
        except (OSError, ValueError):
            return name
        # Some network drives number no files.
        number = found.st_ino or os.path.normcase(os.path.realpath(self.path(name)))
        return found.st_dev, number

    def _no_file(self, name: str, reference: str) -> Problem:
        """Only a plain file will do: reading a pipe or a device might never end."""
        cause, hint = "No such file", f"check its path; it was looked for at '{name}'"
        shipped = reference.removesuffix(".yaml")
        if os.path.exists(name):  # noqa: PTH110
            cause = "it is not a plain file"
        elif shipped in self.shipped_names():
            hint = f"a shipped tree has no suffix: write '{shipped}'"
        return Problem(name, 1, 1, "unreadable", f"can't read this file: {cause}", hint)

    def _open(self, name: str) -> Source:
        for known in (name, f"{name}/companion"):
            if known in self.stored:
                return Source(known, self.stored[known])
        if not SHIPPED_NAME.fullmatch(name):
            own = self.identity(name)
            same = next((each for each in self.stored if self.identity(each) == own), None)
            return Source(same, self.stored[same]) if same else Source.read(name)
        shipped = [*self.shipped_names(), *self.shipped_logs()]
        for known in (name.lower(), f"{name.lower()}/companion"):
            if known in shipped:
                return Source.read(self.path(known), known)
        names = [*shipped, *(each.removesuffix("/companion") for each in shipped)]
        otherwise = f"for a file of your own, give its suffix too: '{name}.yaml'"
        message = f"there is no shipped tree called '{name}'"
        hint = did_you_mean(name, names, otherwise)
        raise LoadError([Problem(name, 1, 1, "unreadable", message, hint)])
