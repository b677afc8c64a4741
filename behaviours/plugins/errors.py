"""Finds the line of a programmer's own Python that an exception came from."""

from __future__ import annotations

import sysconfig
import traceback
from importlib.metadata import entry_points
from pathlib import Path
from types import FrameType

from ...engine.reading import LoadError, Problem, Source, Spot

GAMES_GROUP, PLUGINS_GROUP = "pardner.games", "pardner.plugins"
_OURS = "pardner"
_MOST_CALLERS_NAMED = 4


class PluginError(LoadError):
    """A plug-in's Python has failed. `problems` says where, and `__cause__` has the traceback."""


def blame(error: BaseException, culprit: str) -> Problem | None:
    """The problem at the innermost line that the user wrote; None if the error passed none."""
    cause = f"{culprit} raised {summary(error)}"
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return python_spot(error.filename, error.lineno or 1).problem("plugin", cause)
    frames = users_frames(error)
    if not frames:
        return None
    *callers, (frame, line) = frames
    names = [described(*caller) for caller in reversed(callers)][:_MOST_CALLERS_NAMED]
    hint = f"it was called from {', from '.join(names)}" if names else ""
    return python_spot(frame.f_code.co_filename, line).problem("plugin", cause, hint)


def summary(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def described(frame: FrameType, line: int) -> str:
    return f"{short_path(frame.f_code.co_filename)}:{line} ({frame.f_code.co_name})"


def users_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """Outermost first, leaving out Pardner's, Python's, and those of libraries."""
    points = (*entry_points(group=GAMES_GROUP), *entry_points(group=PLUGINS_GROUP))
    plugged_in = {point.module.partition(".")[0] for point in points}
    libraries = [sysconfig.get_path("stdlib"), sysconfig.get_path("scripts")]

    def is_users(frame: FrameType) -> bool:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        file = Path(frame.f_code.co_filename)
        if package == _OURS or not file.is_file():
            return False
        is_installed = {"site-packages", "dist-packages"} & set(file.parts)
        is_library = is_installed or any(map(file.is_relative_to, libraries))
        return package in plugged_in or not is_library

    return [each for each in traceback.walk_tb(error.__traceback__) if is_users(each[0])]


def python_spot(file: str, line: int) -> Spot:
    source = Source.read(file, short_path(file))
    text = source.line(line)
    return Spot(source, line, len(text) - len(text.lstrip()) + 1)


def short_path(file: str) -> str:
    path, here = Path(file).absolute(), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
