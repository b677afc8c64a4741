from __future__ import annotations

import json
import signal
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from ...behaviours.shipped import LIBRARY
from ...engine.trace import Trace
from ...engine.tree import Vocabulary
from ..output import remark, say
from ..plugins import load_vocabulary
from . import options
from .matches import Flags, with_flags

if TYPE_CHECKING:
    from starlette.routing import Route

    from ..watch import Bulletin, Follower, News, Reruns

_RECORDING_HELP = "Run the tree against this trace, in place of a match."
_PORT_HELP = "The file's usual one, unless given."
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help=_PORT_HELP)]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]
Recording = Annotated[Path | None, typer.Option(metavar="TRACE", help=_RECORDING_HELP)]
with_live_flags = with_flags("profile", "save_history", "save", "load", "language")


@with_live_flags
def watch(
    flags: Flags,
    tree: options.TreeName,
    recording: Recording = None,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open a live viewer: each save checks the tree, runs it again and shows what changed."""
    from ..watch import Bulletin, Reruns

    words, bulletin = words_for(flags, recording), Bulletin(partial(announce, flags.as_json))
    with TemporaryDirectory(prefix="pardner-") as folder:
        name = LIBRARY.open(tree).name
        runs = Reruns(name, words, flags.unattended, bulletin, Path(folder), recording)
        serve(f"Watching {tree}", bulletin, runs, port, no_browser)


def words_for(flags: Flags, recording: Path | None) -> Vocabulary:
    """Refuses flags that leave nothing to show, or that the recording would overrule."""
    from ..replay.sittings import with_game_of

    if 0 in (flags.ticks, flags.seconds):
        raise typer.BadParameter("a run of no ticks has nothing to show")
    words = load_vocabulary(flags.plugins)
    if recording is None:
        return words
    if flags != Flags(plugins=flags.plugins, as_json=flags.as_json):
        message = "it decides the match, so leave out the flags that would"
        raise typer.BadParameter(message, param_hint="--recording")
    with Trace(recording) as trace:
        return with_game_of(trace, words)


def serve(
    doing: str,
    bulletin: Bulletin,
    runs: Reruns | Follower,
    port: int | None,
    no_browser: bool,
    routes: Sequence[Route] = (),
) -> None:
    from ..watch import serving, usual_ports

    ports = usual_ports(runs.file) if port is None else [port]
    with serving(bulletin, *ports, routes=routes) as address, suppress(KeyboardInterrupt):
        # Being told to end is the same as Ctrl+C, so the traces are cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        remark(f"{doing} at {address} (Ctrl+C to stop)")
        if not no_browser:
            webbrowser.open(address)
        runs.forever()


def announce(as_json: bool, news: News) -> None:
    if as_json:
        print(json.dumps(asdict(news)))
    else:
        say(*news.lines())
    sys.stdout.flush()
