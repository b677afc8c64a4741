"""Loads the files given with `--plugin`, and reports their faults by file and line."""

from __future__ import annotations

import contextlib
import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from ..behaviours import Plugin
from ..behaviours.plugins.errors import PluginError, blame, python_spot, summary
from ..behaviours.plugins.game_file import is_game_file, read_game
from ..behaviours.plugins.registry import vocabulary
from ..engine.contract import Game
from ..engine.reading import LoadError, Problem, Source, Spot
from ..engine.tree import Vocabulary

_PREFIX = "pardner_plugin_"


def load_vocabulary(paths: Iterable[Path] | None) -> Vocabulary:
    return vocabulary(load_plugins(paths))


def load_plugins(paths: Iterable[Path] | None) -> list[Plugin]:
    return [plugin for path in paths or () for plugin in _load(path)]


@contextlib.contextmanager
def plugin_errors() -> Iterator[None]:
    """Turns an exception from a plug-in's code into a `PluginError` that names the line."""
    try:
        yield
    except LoadError:
        raise
    except Exception as error:
        problem = blame(error, "this line") or _blame_named_class(error)
        if problem is None:
            raise
        raise PluginError([problem]) from error


def _load(path: Path) -> list[Plugin]:
    """Each `Plugin` and `Game` that the file has at its top level."""
    top = Spot(Source.read(path))
    if is_game_file(path):
        return [Plugin(games=[read_game(top.source)])]
    spec = importlib.util.spec_from_file_location(_PREFIX + path.stem, path)
    if spec is None or spec.loader is None:
        hint = "give a .py, or a game declared in a NAME.game.yaml"
        raise PluginError([top.problem("plugin", "this is not a Python file", hint)])
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        # Standard output is kept for results.
        with contextlib.redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except LoadError:
        raise
    except (Exception, SystemExit) as error:
        whole = top.problem("plugin", f"this plug-in raised {summary(error)}")
        raise PluginError([blame(error, "this plug-in") or whole]) from error
    values = vars(module).values()
    plugins = [value for value in values if isinstance(value, Plugin)]
    plugins += [Plugin(games=[value]) for value in values if isinstance(value, Game)]
    if not plugins:
        hint = "at its top level, write GAME = Game(...) or PLUGIN = Plugin(leaves=[...])"
        raise PluginError([top.problem("plugin", "this file adds nothing", hint)])
    for plugin in plugins:
        _check_facts(plugin.games, top)
    return plugins


def _check_facts(games: Iterable[Game], top: Spot) -> None:
    for game in games:
        try:
            game.schema  # noqa: B018
        except (TypeError, NameError) as error:
            whole = top.problem("plugin", f"the facts of {game.name} can't be read: {error}")
            raise PluginError([_blame_named_class(error) or whole]) from error


def _blame_named_class(error: Exception) -> Problem | None:
    """A broken contract shows in Pardner's code, in a message such as "Pal.start() must..."."""
    if not isinstance(error, TypeError | AttributeError):
        return None
    classes = {
        name: value
        for module in _plugin_modules()
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__
    }
    for name, member in re.findall(r"(\w+)(?:\.(\w+))?", str(error)):
        if name in classes:
            part = inspect.getattr_static(classes[name], member, None)
            part = getattr(part, "fget", part)
            part = part if inspect.isfunction(part) else classes[name]
            spot = python_spot(inspect.getfile(part), inspect.getsourcelines(part)[1])
            return spot.problem("plugin", str(error))
    return None


def _plugin_modules() -> list[ModuleType]:
    """The files given with `--plugin`, and the modules beside them."""
    files = {
        name: Path(file).resolve()
        for name, module in list(sys.modules.items())
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
    }
    folders = {file.parent for name, file in files.items() if name.startswith(_PREFIX)}
    return [sys.modules[name] for name, file in files.items() if file.parent in folders]
