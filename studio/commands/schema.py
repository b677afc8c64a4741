from __future__ import annotations

from ..catalogue import game_called
from ..output import say_json
from ..plugins import load_vocabulary
from ..schema import tree_schema
from . import options


def schema(
    game: options.GameName = None,
    plugins: options.Plugins = None,
    as_json: options.Json = True,
) -> None:
    """Print a JSON Schema of tree files, for editors; for a game, with its actions and events."""
    words = load_vocabulary(plugins)
    say_json(tree_schema(words, None if game is None else game_called(game, words.games)))
