"""Where F5 keeps its saves, one for each game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..engine.contract import Game
from ..engine.saving import SaveError
from ..games.kit.save_files import read_save
from ..learners.data.files import data_folder
from .output import remark


def quick_save(game: str) -> Path:
    return data_folder() / "saves" / f"{quote(game, safe='')}.save"


def quick_saves(games: Iterable[Game]) -> dict[str, Mapping[str, Any]]:
    """Those that can be read, by game."""
    found = {}
    for game in games:
        try:
            if quick_save(game.name).exists():
                found[game.name] = read_save(quick_save(game.name), game.name)
        except SaveError as error:
            remark(str(error))
    return found
