from __future__ import annotations

from typing import Any

from ..catalogue import describe_game, game_called, overview
from ..output import columns, say, say_json
from ..plugins import load_vocabulary
from . import options


def list_(
    game: options.GameName = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """List the games and shipped trees, or a game's facts, actions, events, levels and players."""
    games = load_vocabulary(plugins).games
    listing = overview(games) if game is None else describe_game(game_called(game, games))
    if as_json:
        say_json(listing)
        return
    for heading, entries in listing.items():
        rows = [(entry["name"], _signature(entry), _doc(entry)) for entry in entries]
        say(heading.capitalize(), *(columns(rows) or ["  none"]), "")


def _signature(entry: dict[str, Any]) -> str:
    parts = [entry["type"]] if "type" in entry else []
    parts += ["at"] if entry.get("place") else []
    parts += [f"with {name}" for name in entry.get("params", ())]
    return ", ".join([*parts, *entry.get("fields", ())])


def _doc(entry: dict[str, Any]) -> str:
    choices = f" One of: {', '.join(entry['choices'])}." if entry.get("choices") else ""
    channel = f" Channel: {entry['channel']}." if entry.get("channel", "body") != "body" else ""
    return f"{entry['doc']}{choices}{channel}".strip()
