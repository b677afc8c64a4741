"""Finds the files that a command is meant to read when it is given a folder."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

# A workspace may be a home folder, and each of these is read to see what it includes.
_MOST_FILES_SEARCHED = 2000
# Of a virtual environment, and of a bundle.
_SIGNS_OF_AN_INSTALL = ("pyvenv.cfg", "_internal/pardner")


def neighbours(folders: Iterable[Path]) -> Iterator[str]:
    """The files that might use a name which is being looked for or changed."""
    files = (file.as_posix() for folder in folders for file in yaml_files(folder))
    return islice(files, _MOST_FILES_SEARCHED)


def yaml_files(folder: Path) -> Iterator[Path]:
    """At any depth, but not in hidden folders, or in those that hold Pardner's own."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(each for each in folders if _is_the_users(Path(parent, each)))
        paths = (Path(parent, file) for file in sorted(files))
        yield from (path for path in paths if path.suffix.lower() in (".yaml", ".yml"))


def _is_the_users(folder: Path) -> bool:
    is_installed = any(os.path.exists(folder / sign) for sign in _SIGNS_OF_AN_INSTALL)  # noqa: PTH110
    return not folder.name.startswith(".") and not is_installed
