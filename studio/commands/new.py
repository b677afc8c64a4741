from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ...behaviours.loading import LIBRARY
from ..output import remark, say, say_json
from . import options


def new(
    tree: options.TreeName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your copy.", show_default=False)],
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Copy a shipped tree to a file that you can edit. It never overwrites."""
    source = LIBRARY.open(tree)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("xb") as copy:
            copy.write(source.data)
    except FileExistsError:
        remark(
            f"{file}: error: this file exists, so it was left alone\n    hint: choose another name"
        )
        raise typer.Exit(1) from None
    if as_json:
        say_json({"tree": source.name, "file": str(file)})
    else:
        say(f"Copied {source.name} to {file}. Edit it, then try: pardner play {file}")
