"""The files that a plug-in reads from its own folder, which a cluster's workers must be sent."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...engine.reading import Mistake

MOST_MEGABYTES = 50
_MOST_BYTES = MOST_MEGABYTES * 1_000_000
_SEPARATOR = re.compile(r"[/\\]")


def named_files(folder: Path, sources: Iterable[bytes]) -> Iterator[Path]:
    """Those whose every part is in a string of the code, as in `HERE / "maps" / "den.json"`.

    The largest are left out if they would pass the limit.
    """
    room = _MOST_BYTES
    for file in sorted(_named(folder, _words(sources)), key=lambda file: file.stat().st_size):
        room -= file.stat().st_size
        if room >= 0:
            yield file


def listed_files(path: Path, plugins: Sequence[Path]) -> list[Path]:
    """The file, or all that is in the folder. Raises `Mistake`."""
    if not os.path.exists(path):  # noqa: PTH110
        raise Mistake(f"there is no file or folder '{path}'", "check its path", code="unreadable")
    whole = path.parent.resolve() / path.name if path.is_file() else path.resolve()
    if not any(whole.is_relative_to(plugin.resolve().parent) for plugin in plugins):
        raise Mistake(f"'{path}' is not in a plug-in's folder", "give its plug-in with --plugin")
    inside = (each for each in whole.rglob("*") if "__pycache__" not in each.parts)
    return [each for each in (whole, *inside) if each.is_file()]


def require_room(files: Iterable[Path]) -> None:
    if sum(file.stat().st_size for file in files) > _MOST_BYTES:
        hint = "install the plug-in and its data on the workers, as a package"
        raise Mistake(f"the data is over the limit of {MOST_MEGABYTES} MB", hint, code="too-large")


def _words(sources: Iterable[bytes]) -> set[str]:
    with warnings.catch_warnings(action="ignore"):  # they were given when it was imported
        nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {part for each in values if isinstance(each, str) for part in _SEPARATOR.split(each)}


def _named(folder: Path, words: set[str]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if each in words]
        paths = (Path(parent, each) for each in sorted(files) if each in words)
        yield from (path for path in paths if path.is_file() and os.access(path, os.R_OK))
