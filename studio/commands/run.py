from __future__ import annotations

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours import load
from ...games.kit.match import Match
from ...games.kit.setup import USUAL_BOT, SetupError
from ..plugins import load_plugins
from . import options
from .matches import Flags, start, stopping_gently


def run(
    tree: options.TreeName,
    level: options.LevelName = None,
    player: options.Player = None,
    seed: options.Seed = None,
    ticks: options.Ticks = None,
    seconds: options.Seconds = None,
    companions: options.Companions = None,
    opinions: options.Opinions = None,
    variables: options.Variables = None,
    without: options.Without = None,
    profile: options.ProfileName = None,
    history: options.HistoryPath = None,
    save_history: options.SaveHistory = None,
    trace: options.TraceTo = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="F.png", help="Draw the last frame.", show_default=False)
    ] = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Run a match with no window, as fast as it goes."""
    flags = Flags(
        ticks,
        seconds,
        companions,
        opinions,
        variables,
        profile,
        history,
        save_history,
        as_json,
        without,
    )
    options.require_writable(screenshot, "--screenshot", ".png")
    loaded = load(tree, plugins=load_plugins(plugins))
    setup = flags.setup(loaded, level, player or USUAL_BOT, seed or 0)
    # A plug-in may print as it runs, and standard output is kept for the result.
    with redirect_stdout(sys.stderr):
        match = start(setup, trace, headless=True)
    with stopping_gently(match.stop):
        _play(match, screenshot)
        flags.finish(match)


def _play(match: Match, screenshot: Path | None) -> None:
    with redirect_stdout(sys.stderr), match:
        if screenshot is not None and match.scene is None:
            raise SetupError(f"{match.game.name} has no scene to draw", "leave out --screenshot")
        match.run()
        if screenshot is not None:
            from ...games.kit.window import pictures

            pictures.screenshot(match, screenshot)
