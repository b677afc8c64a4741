from __future__ import annotations

import contextlib
import json
import signal
import sys
import tempfile
import webbrowser
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...behaviours.plugins.registry import vocabulary
from ...games.kit.setup import USUAL_BOT
from ..output import remark, say
from ..plugins import load_plugins
from . import options
from .matches import Flags

if TYPE_CHECKING:
    from ..watch import News


def watch(
    tree: options.TreeName,
    level: options.LevelName = None,
    player: options.Player = None,
    seed: options.Seed = None,
    ticks: options.Ticks = None,
    seconds: options.Seconds = None,
    companions: options.Companions = None,
    opinions: options.Opinions = None,
    variables: options.Variables = None,
    history: options.HistoryPath = None,
    without: options.Without = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=65535,
            help="The tree's usual one, unless given.",
            show_default=False,
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Open a live viewer: each save checks the tree, runs it again and shows what changed."""
    from ..watch import Bulletin, Reruns, serving, usual_ports

    if 0 in (ticks, seconds):
        raise typer.BadParameter("a run of no ticks has nothing to show")
    flags = Flags(
        ticks, seconds, companions, opinions, variables, None, history, None, as_json, without
    )
    setup_for = partial(flags.setup, level=level, player=player or USUAL_BOT, seed=seed or 0)
    bulletin = Bulletin(partial(_announce, as_json))
    with tempfile.TemporaryDirectory(prefix="pardner-") as folder:
        reruns = Reruns(tree, vocabulary(load_plugins(plugins)), setup_for, bulletin, Path(folder))
        ports = usual_ports(reruns.file) if port is None else [port]
        with serving(bulletin, *ports) as address, contextlib.suppress(KeyboardInterrupt):
            # Being told to end is the same as Ctrl+C, so the traces are cleared away.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            remark(f"Watching {tree} at {address} (Ctrl+C to stop)")
            if not no_browser:
                webbrowser.open(address)
            reruns.forever()


def _announce(as_json: bool, news: News) -> None:
    if as_json:
        print(json.dumps(asdict(news)))
    else:
        say(*news.lines())
    sys.stdout.flush()
