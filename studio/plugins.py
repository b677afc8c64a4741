"""Loads the Python files given with `--plugin`."""

from __future__ import annotations

import importlib.util
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path

from ..behaviours import Plugin
from ..engine.contract import Game
from ..engine.reading import LoadError, Source, Spot


def load_plugins(paths: Iterable[Path] | None) -> list[Plugin]:
    return [plugin for path in paths or () for plugin in _load(path)]


def _load(path: Path) -> list[Plugin]:
    """Each `Plugin` and `Game` that the file defines at its top level."""
    source = Source.read(path)
    name = f"pardner_plugin_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise LoadError([Spot(source).problem("plugin", "this is not a Python file", "give a .py")])
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == spec.origin]
        line = (lines[-1] if lines else getattr(error, "lineno", None)) or 1
        message = f"this plug-in raised {type(error).__name__}: {error}"
        raise LoadError([Spot(source, line).problem("plugin", message)]) from None
    values = vars(module).values()
    plugins = [value for value in values if isinstance(value, Plugin)]
    plugins += [Plugin(games=[value]) for value in values if isinstance(value, Game)]
    if not plugins:
        hint = "define a pardner.Game or a pardner.Plugin at its top level"
        raise LoadError([Spot(source).problem("plugin", "this file adds nothing", hint)])
    return plugins
