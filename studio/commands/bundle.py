from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..output import remark, say, say_json
from . import options


def bundle(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="A new folder, or an earlier bundle.")
    ] = Path("pardner-server"),
    as_json: options.Json = False,
) -> None:
    """Make a copy of 'serve' for this system that players can run with no Python installed."""
    from ..bundle import BundleError, make_bundle

    try:
        program, unknown = make_bundle(folder)
    except BundleError as error:
        remark(f"error: {error}")
        raise typer.Exit(1) from None
    for file in unknown:
        remark(f"warning: no licence was found for {file}; add it to NOTICES.txt before you ship")
    size = sum(each.lstat().st_size for each in folder.rglob("*") if not each.is_dir())
    if as_json:
        say_json({"program": str(program), "bytes": size})
    else:
        say(f"{program} ({size / 1e6:.0f} MB in all)")
