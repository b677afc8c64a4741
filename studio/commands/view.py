from __future__ import annotations

import hashlib
import webbrowser
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ...engine.trace import Trace
from ..output import remark, say, say_json
from ..plugins import load_vocabulary
from . import options
from .watch import NoBrowser, Port, serve

_PAGES_KEPT = 10
_NAME_LENGTH = 12


def view(
    path: options.TracePath,
    out: Annotated[
        Path | None,
        typer.Option(metavar="F.html", help="Only write the page, here."),
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Keep up with a game that is writing it.")
    ] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Open a recorded run in the viewer: one page that works offline."""
    from ..viewer import export, page

    options.require_writable(out, "--out", ".html", ".htm")
    games = load_vocabulary(plugins).games
    if follow:
        from ..watch import Bulletin, Follower

        if out is not None:
            raise typer.BadParameter("a page that is written can't follow", param_hint="--out")
        bulletin = Bulletin(print)
        serve(f"Following {path}", bulletin, Follower(path, games, bulletin), port, no_browser)
        return
    with Trace(path) as trace:
        html = page(export(trace, games))
    target = out or _cached_page(path)
    target.write_text(html, "utf-8")
    if as_json:
        say_json({"page": str(target)})
    else:
        say(str(target))
    if out is None and not no_browser and not webbrowser.open(target.as_uri()):
        remark("No browser could be started; open that file in one.")


def _cached_page(trace: Path) -> Path:
    """A trace keeps its page's address, so that a bookmark to a tick goes on working."""
    folder = platformdirs.user_cache_path("pardner", appauthor=False, ensure_exists=True)
    pages = sorted(folder.glob("view-*.html"), key=lambda each: each.stat().st_mtime)
    for old in pages[:-_PAGES_KEPT]:
        old.unlink(missing_ok=True)
    name = hashlib.sha256(bytes(trace.resolve())).hexdigest()[:_NAME_LENGTH]
    return folder / f"view-{name}.html"
