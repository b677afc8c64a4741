"""The arguments and flags that several commands share, and a check of those that name a file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ...engine.trace.format import is_trace
from ...games.kit.save_files import is_save

TREE_HELP = "A tree file, or a shipped name such as towers/mimic."


def option(flag: str, metavar: str, text: str, **limits: float) -> object:
    return typer.Option(flag, metavar=metavar, help=text, **limits)  # pyright: ignore[reportArgumentType, reportCallIssue]


TreeName = Annotated[str, typer.Argument(metavar="TREE", help=TREE_HELP)]
TreeOrNone = Annotated[str | None, typer.Argument(metavar="[TREE]", help=TREE_HELP)]
TracePath = Annotated[Path, typer.Argument(metavar="TRACE", help="A recorded run.")]
GameName = Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Plugins = Annotated[
    list[Path] | None,
    option("--plugin", "FILE", "Add games, leaves or classifiers: a .py or a .game.yaml."),
]

Seed = Annotated[int | None, option("--seed", "N", "Equal seeds give equal runs.")]
ProfileName = Annotated[
    str | None, option("--profile", "NAME", "Start from this profile, and save to it.")
]
Language = Annotated[
    Path | None, option("--language", "F.po", "Translate what the companions say.")
]
TraceTo = Annotated[Path | None, option("--trace", "FILE", "Record the run in this file.")]

ActionColumn = Annotated[
    str | None, option("--action", "COLUMN", "The log's column of what the player did.")
]
EpisodeColumn = Annotated[
    str | None, option("--episode", "COLUMN", "The log's column that tells players apart.")
]
DroppedColumns = Annotated[
    list[str] | None, option("--drop", "COLUMN", "Leave it out; * is any text. Repeatable.")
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
