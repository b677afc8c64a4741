from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from ...behaviours import load
from ..diagrams import FORMATS
from ..output import say_json
from ..plugins import load_plugins
from ..why.outline import Outline
from . import options

Format = StrEnum("Format", list(FORMATS))


def show(
    tree: options.TreeName,
    format_: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to draw it.")
    ] = Format["text"],
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Print a tree, with its subtrees expanded."""
    outline = load(tree, plugins=load_plugins(plugins)).outline()
    if as_json:
        say_json(outline)
    else:
        print(FORMATS[format_](Outline(0, outline)))
