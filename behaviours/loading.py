"""Loads a tree file with the whole language."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..engine.contract import Game
from ..engine.tree import Tree, read_tree
from .plugins.registry import Plugin, vocabulary
from .shipped import LIBRARY


def load(
    tree: str | os.PathLike[str], game: Game | None = None, *, plugins: Sequence[Plugin] = ()
) -> Tree:
    """Read and check a tree file, or a shipped tree such as "towers/mimic".

    With no `game`, the file's own `game` key chooses among those installed and the plug-ins'.
    Raises `LoadError`, which lists every problem in the file.
    """
    return read_tree(LIBRARY.open(tree), vocabulary(plugins), LIBRARY, game)
