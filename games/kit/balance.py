"""Reads a game's numbers from the YAML file beside their declaration."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...engine.reading import Declaration, Source, read_declared

Balance = TypeVar("Balance", bound=Declaration)


def balance_loader(declaration: type[Balance], module_file: str) -> Callable[[], Balance]:
    """The file is read once, when it is first needed."""
    path = Path(module_file).with_suffix(".yaml")
    return functools.cache(lambda: read_declared(declaration, Source.read(path)))
