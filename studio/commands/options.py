"""The arguments and flags that several commands share, and a check of those that name a file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ...engine.trace.format import is_trace
from ...games.kit.level import MAX_COMPANIONS
from ...games.kit.save_files import is_save

TREE_HELP = "A tree file, or a shipped name such as towers/mimic."


def _option(flag: str, metavar: str, text: str, **limits: float) -> object:
    return typer.Option(flag, metavar=metavar, help=text, **limits)  # pyright: ignore[reportArgumentType, reportCallIssue]


TreeName = Annotated[str, typer.Argument(metavar="TREE", help=TREE_HELP)]
TreeOrNone = Annotated[str | None, typer.Argument(metavar="[TREE]", help=TREE_HELP)]
TracePath = Annotated[Path, typer.Argument(metavar="TRACE", help="A recorded run.")]
GameName = Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Plugins = Annotated[
    list[Path] | None,
    _option("--plugin", "FILE", "Add games, leaves or classifiers: a .py or a .game.yaml."),
]

LevelName = Annotated[str | None, _option("--level", "NAME|FILE", "The level to play.")]
Player = Annotated[str | None, _option("--player", "NAME", "The bot that plays.")]
Seed = Annotated[int | None, _option("--seed", "N", "Equal seeds give equal runs.")]
Ticks = Annotated[int | None, _option("--ticks", "N", "Stop after this many ticks.", min=0)]
Seconds = Annotated[
    float | None, _option("--seconds", "S", "Stop after this much game time.", min=0, max=1e9)
]
Companions = Annotated[
    int | None, _option("--companions", "N", "How many may join.", min=0, max=MAX_COMPANIONS)
]
Opinions = Annotated[
    list[str] | None, _option("--opinion", "NAME=VALUE", "Start an opinion at 0 to 2, or a pole.")
]
Variables = Annotated[
    list[str] | None,
    _option("--set", "VARIABLE=VALUE", "Start a variable at this value, or set LEARNER.SETTING."),
]
Without = Annotated[
    list[str] | None, _option("--without", "learning|opinions", "Switch one off, or both.")
]
ProfileName = Annotated[
    str | None, _option("--profile", "NAME", "Start from this profile, and save to it.")
]
Language = Annotated[
    Path | None, _option("--language", "F.po", "Translate what the companions say.")
]
HistoryPath = Annotated[Path | None, _option("--history", "F.csv", "Start with these actions.")]
SaveHistory = Annotated[
    Path | None, _option("--save-history", "F.csv", "Save the player's actions at the end.")
]
SaveTo = Annotated[Path | None, _option("--save", "FILE", "Save the match when it stops.")]
LoadFrom = Annotated[
    Path | None, _option("--load", "FILE", "Go on from a save, on its level and seed.")
]
TraceTo = Annotated[Path | None, _option("--trace", "FILE", "Record the run in this file.")]

ActionColumn = Annotated[
    str | None, _option("--action", "COLUMN", "The log's column of what the player did.")
]
EpisodeColumn = Annotated[
    str | None, _option("--episode", "COLUMN", "The log's column that tells players apart.")
]
DroppedColumns = Annotated[
    list[str] | None, _option("--drop", "COLUMN", "Leave it out; * is any text. Repeatable.")
]


def require_writable(path: Path | None, flag: str, *suffixes: str) -> None:
    """An output may replace only a file of its own kind. Better to hear of a fault now than after
    a long match. With no `suffixes` it is a save, which may have any name."""
    if path is None:
        return
    if not path.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {str(path.parent)!r}", param_hint=flag)
    is_taken = path.is_file() and path.stat().st_size > 0
    is_own = path.suffix.lower() in suffixes and is_taken and not is_trace(path)
    if is_taken and not (is_own if suffixes else is_save(path)):
        kind = f"{suffixes[0]} file" if suffixes else "save"
        message = f"{str(path)!r} exists and is not a {kind}, so it would be lost"
        raise typer.BadParameter(message, param_hint=flag)
