from __future__ import annotations

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from . import options
from .matches import Flags
from .watch import NoBrowser, Port, Recording, announce, serve, with_live_flags, words_for


@with_live_flags
def edit(
    flags: Flags,
    tree: options.TreeName,
    recording: Recording = None,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Edit a tree by sight, in the live viewer: each change runs the match again."""
    from ..editor import WEB
    from ..editor.desk import Desk
    from ..editor.routes import routes
    from ..editor.runs import DraftRuns
    from ..watch import Bulletin

    desk = Desk(tree, words_for(flags, recording))
    bulletin = Bulletin(partial(announce, flags.as_json), WEB)
    with TemporaryDirectory(prefix="pardner-") as folder:
        runs = DraftRuns(desk, flags.unattended, bulletin, Path(folder), recording)
        serve(f"Editing {tree}", bulletin, runs, port, no_browser, routes(desk))
