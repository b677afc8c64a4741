from __future__ import annotations

import contextlib
import json
import signal
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.trace import Trace
from ...engine.tree import Tree, Vocabulary
from ...games.kit.setup import USUAL_BOT, Setup
from ..output import remark, say
from ..plugins import load_plugins
from . import options
from .matches import Flags, with_flags

if TYPE_CHECKING:
    from starlette.routing import Route

    from ..watch import Bulletin, Follower, News, Reruns

_RECORDING_HELP = "Run the tree against this trace, in place of a match."
_PORT_HELP = "The file's usual one, unless given."
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help=_PORT_HELP)]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]


class Live(NamedTuple):
    verb: str
    bulletin: Bulletin
    runs: Reruns | Follower
    routes: Sequence[Route] = ()

    def serve(self, name: object, port: int | None, no_browser: bool) -> None:
        from ..watch import serving, usual_ports

        ports = usual_ports(self.runs.file) if port is None else [port]
        with (
            serving(self.bulletin, *ports, routes=self.routes) as address,
            contextlib.suppress(KeyboardInterrupt),
        ):
            # Being told to end is the same as Ctrl+C, so the traces are cleared away.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            remark(f"{self.verb} {name} at {address} (Ctrl+C to stop)")
            if not no_browser:
                webbrowser.open(address)
            self.runs.forever()


def live_command(start: Callable[..., Live]) -> Callable[..., None]:
    """`watch` and `edit` have the same flags. Each one's help is the docstring of its `start`."""

    def command(
        flags: Flags,
        tree: options.TreeName,
        level: options.LevelName = None,
        player: options.Player = None,
        seed: options.Seed = None,
        recording: Annotated[
            Path | None,
            typer.Option(metavar="TRACE", help=_RECORDING_HELP),
        ] = None,
        port: Port = None,
        no_browser: NoBrowser = False,
        plugins: options.Plugins = None,
    ) -> None:
        if 0 in (flags.ticks, flags.seconds):
            raise typer.BadParameter("a run of no ticks has nothing to show")
        setup_for = partial(flags.setup, level=level, player=player or USUAL_BOT, seed=seed or 0)
        words, announce = vocabulary(load_plugins(plugins)), partial(_announce, flags.as_json)
        if recording is not None:
            from ..replay.sittings import with_game_of

            if (flags, level, player, seed) != (Flags(as_json=flags.as_json), None, None, None):
                message = "it decides the match, so leave out the flags that would"
                raise typer.BadParameter(message, param_hint="--recording")
            with Trace(recording) as trace:
                words = with_game_of(trace, words)
        with tempfile.TemporaryDirectory(prefix="pardner-") as folder:
            live = start(tree, words, setup_for, announce, Path(folder), recording)
            live.serve(tree, port, no_browser)

    command.__doc__ = start.__doc__
    return with_flags("profile", "save_history", "save", "load", "language")(command)


def _watching(
    tree: str,
    words: Vocabulary,
    setup_for: Callable[[Tree], Setup],
    announce: Callable[[News], Any],
    folder: Path,
    recording: Path | None,
) -> Live:
    """Open a live viewer: each save checks the tree, runs it again and shows what changed."""
    from ..watch import Bulletin, Reruns

    bulletin = Bulletin(announce)
    runs = Reruns(LIBRARY.open(tree).name, words, setup_for, bulletin, folder, recording)
    return Live("Watching", bulletin, runs)


watch = live_command(_watching)


def _announce(as_json: bool, news: News) -> None:
    if as_json:
        print(json.dumps(asdict(news)))
    else:
        say(*news.lines())
    sys.stdout.flush()
