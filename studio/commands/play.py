from __future__ import annotations

import os
import random
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours import Plugin, load
from ...behaviours.plugins import vocabulary
from ...games.kit.match import Match
from ...games.kit.setup import USUAL_BOT
from ...learners import preload
from ..output import remark
from ..plugins import load_plugins
from . import options
from .matches import Flags, start

DEMO = "towers"
TRACES_KEPT = 10
_SEEDS = 1_000_000


def play(
    tree: Annotated[
        str | None, typer.Argument(metavar="[TREE]", help=options.TREE_HELP, show_default=False)
    ] = None,
    level: options.LevelName = None,
    player: options.Player = None,
    seed: options.Seed = None,
    ticks: options.Ticks = None,
    seconds: options.Seconds = None,
    companions: options.Companions = None,
    opinions: options.Opinions = None,
    variables: options.Variables = None,
    profile: options.ProfileName = None,
    history: options.HistoryPath = None,
    save_history: options.SaveHistory = None,
    trace: options.TraceTo = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Play in a window; with no tree, choose from the demos."""
    from ...games.kit import window

    flags = Flags(
        ticks, seconds, companions, opinions, variables, profile, history, save_history, as_json
    )
    sitting = Sitting(flags, load_plugins(plugins), seed, trace)
    if not window.can_open():
        remark("There is no display to open a window on, so a bot plays the match without one.")
        with sitting.match(tree or DEMO, level, player or USUAL_BOT, headless=True) as match:
            match.run()
        sitting.finish(match)
    elif tree is not None:
        sitting.finish(window.play(partial(sitting.match, tree, level, player)))
    else:
        games = [game for game in vocabulary(sitting.plugins).games.values() if game.playable]
        wants_menu = [True]
        while wants_menu and (choice := window.choose(games)):
            wants_menu.clear()
            new_match = partial(sitting.match, choice.tree, choice.level, choice.player)
            sitting.finish(window.play(new_match, to_menu=lambda: wants_menu.append(True)))


@dataclass
class Sitting:
    """The matches of one `play`, each with a trace of its own unless `trace` names one."""

    flags: Flags
    plugins: list[Plugin]
    seed: int | None
    trace: Path | None
    _latest_trace: Path | None = None

    def match(
        self,
        tree: str,
        level: str | None,
        player: str | None,
        seed: int | None = None,
        headless: bool = False,
    ) -> Match:
        """The tree is read again each time, so a restart plays it as it was last saved."""
        loaded = load(tree, plugins=self.plugins)
        seeds = (seed, self.seed, random.randrange(_SEEDS))
        setup = self.flags.setup(loaded, level, player, next(s for s in seeds if s is not None))
        self._latest_trace = self.trace or _new_trace(loaded.game.name)
        preload()
        return start(setup, self._latest_trace, headless=headless)

    def finish(self, match: Match) -> None:
        match.close()
        self.flags.finish(match)
        remark(f'The trace is saved. Read it with: pardner trace "{self._latest_trace}"')


def _new_trace(game: str) -> Path:
    """A name for the next trace, having made room for it."""
    from platformdirs import user_data_dir

    home = os.environ.get("PARDNER_HOME") or user_data_dir("pardner", appauthor=False)
    folder = Path(home, "traces")
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob("????-??-??-*.trace"))[: 1 - TRACES_KEPT]:
        old.unlink(missing_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{game}.trace"
