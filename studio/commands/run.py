from __future__ import annotations

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours import load
from ...games.kit.match import Match
from ...games.kit.setup import SetupError
from ..plugins import load_plugins
from ..timings import Timings
from . import options
from .matches import Flags, stopping_gently, with_bot, with_flags


@with_flags()
def run(
    flags: Flags,
    tree: options.TreeOrNone = None,
    trace: options.TraceTo = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="F.png", help="Draw the last frame.")
    ] = None,
    with_timings: Annotated[
        bool, typer.Option("--timings", help="Show the cost by node, fact and query.")
    ] = False,
) -> None:
    """Run a match with no window, as fast as it goes. With --load, TREE may be left out."""
    options.require_writable(screenshot, "--screenshot", ".png")
    added = load_plugins(flags.plugins)
    if flags.load is not None:
        setup = flags.resumed(*flags.loaded(tree, added))
    elif tree is None:
        raise typer.BadParameter("give a tree, or a save to --load", param_hint="TREE")
    else:
        setup = flags.setup(load(tree, plugins=added))
    # A plug-in may print as it runs, and standard output is kept for the result.
    with redirect_stdout(sys.stderr):
        match = flags.start(with_bot(setup), trace, headless=True)
    with stopping_gently(match.stop):
        timings = Timings(match) if with_timings else None
        with timings.taking() if timings else nullcontext():
            _play(match, screenshot, flags)
        flags.finish(match, timings)


def _play(match: Match, screenshot: Path | None, flags: Flags) -> None:
    with redirect_stdout(sys.stderr), match:
        if screenshot is not None and match.scene is None:
            raise SetupError(f"{match.game.name} has no scene to draw", "leave out --screenshot")
        flags.keep(match.run())
        if screenshot is not None:
            from ...games.kit.window import pictures

            pictures.screenshot(match, screenshot)
