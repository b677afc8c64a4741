"""`pardner habits`: say what was learned."""

from pathlib import Path
from typing import Annotated

import typer

from ...behaviours import Plugin
from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.contract import Game
from ...engine.reading import Source
from ...engine.trace.format import is_trace
from ...engine.tree import read_tree
from ...games.kit.setup import SetupError
from ...learners import LearningError, Profiles, read_csv
from ...learners.data.files import write_atomically
from ...learners.errors import require
from ..catalogue import game_called
from ..habits.as_tree import as_tree
from ..habits.sources import Learned, from_log, from_profile, from_trace
from ..habits.summary import summarise
from ..output import remark, say, say_json
from ..plugins import load_plugins
from . import options
from .profile import game_in


def habits(
    source: Annotated[
        Path | None,
        typer.Argument(metavar="[SOURCE]", help="A CSV log or a trace."),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read this profile instead.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="A log's game, or one of a profile's.")
    ] = None,
    tree_file: Annotated[
        Path | None, typer.Option("--as-tree", metavar="FILE", help="Write the rules as a tree.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that tree.")] = False,
    action: options.ActionColumn = None,
    episode: options.EpisodeColumn = None,
    drop: options.DroppedColumns = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Say what was learned from a player, in a few rules."""
    if (source is None) == (profile is None):
        raise SetupError("give a log, a trace or --profile NAME", "as in: pardner habits log.csv")
    is_log = source is not None and not is_trace(source)
    if not is_log and (action or episode or drop):
        raise SetupError("--action, --episode and --drop are for a CSV log", "leave them out")
    options.require_writable(tree_file, "--as-tree", ".yaml", ".yml")
    if tree_file is not None and tree_file.exists() and not force:
        hint = "choose another name, or add --force"
        raise LearningError("the file already exists", hint, tree_file)
    added = load_plugins(plugins)
    games = vocabulary(added).games
    if source is None:
        loaded = Profiles().load(profile or "")
        learned = from_profile(loaded, game_in(loaded, game))
    elif is_log:
        named = None if game is None else game_called(game, games)
        log = read_csv(source, action=action, episode=episode, drop=drop or (), game=named)
        learned = from_log(source, log, named, games)
    else:
        learned = from_trace(source, added)
        if game is not None and game_called(game, games).name != learned.game:
            raise SetupError(f"this trace is of {learned.game}", "leave out --game")
    tree_game = None if tree_file is None else _tree_game(learned, added)
    classifiers = {name: make for each in added for name, make in each.classifiers.items()}
    summary = summarise(learned, None if tree_game is None else tree_game.features, classifiers)
    for warning in learned.warnings:
        remark(f"{source}: warning: {warning}")
    if tree_file is not None and tree_game is not None:
        text = as_tree(summary, tree_game)
        read_tree(Source(str(tree_file), text.encode()), vocabulary(added), LIBRARY)
        write_atomically(tree_file, text)
    say_json(summary.to_json()) if as_json else say(*summary.lines())
    if tree_file is not None:
        remark(f"Wrote {tree_file}")


def _tree_game(learned: Learned, plugins: list[Plugin]) -> Game:
    games = vocabulary(plugins).games
    if learned.game is None:
        raise SetupError("a tree needs a game", f"give --game, one of: {', '.join(games)}")
    game = game_called(learned.game, games)
    require(len(learned.history) > 0, f"{learned.name} has no demonstrations to make a tree from")
    for action in learned.history.counts():
        hint = f"its actions are: {', '.join(game.actions)}"
        require(action in game.actions, f"{game.name} has no action {action!r}", hint)
    return game
