from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from ...behaviours.plugins.registry import vocabulary
from ..output import remark
from ..plugins import load_plugins
from ..quick_saves import quick_saves
from . import options
from .matches import Flags, with_flags
from .sitting import Sitting

DEMO = "towers"


@with_flags()
def play(
    flags: Flags,
    tree: options.TreeOrNone = None,
    trace: options.TraceTo = None,
    breakpoints: Annotated[
        list[str] | None,
        typer.Option("--break", metavar="NODE", help="Pause when it starts."),
    ] = None,
) -> None:
    """Play in a window; with no tree, choose from a menu.

    Tab shows the live tree, and saving the tree's file reloads it. F5 saves, and F9 loads.
    """
    from ...games.kit.window import display, menu

    added = load_plugins(flags.plugins)
    sitting = partial(Sitting, plugins=added, trace=trace, breakpoints=breakpoints or ())
    saved = None
    if flags.load is not None:
        saved, loaded = flags.loaded(tree, added)
        tree = loaded.name
    if not display.can_open():
        name = tree or DEMO
        remark(f"There is no display to open a window on, so a bot plays one match of {name}.")
        sitting(name, flags, saved=saved).play_headless()
    elif tree is not None:
        sitting(tree, flags, saved=saved).play()
    else:
        given = [game for plugin in added for game in plugin.games]
        games = vocabulary(added).games.values()
        games = sorted(games, key=lambda game: (game not in given, game.name != DEMO))
        needed = [word for path in flags.plugins or () for word in ("--plugin", str(path))]
        wants_menu = [True]
        while wants_menu and (choice := menu.choose(games, needed, quick_saves(games))):
            wants_menu.clear()
            chosen = replace(flags, level=choice.level, player=choice.player)
            sitting(choice.tree, chosen, saved=choice.save).play(lambda: wants_menu.append(True))
