from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours.loading import load
from ...behaviours.shipped import LIBRARY
from ..output import remark, say, say_json
from ..plugins import load_plugins
from ..schema import tree_schema
from . import options

# Tells an editor which schema completes and explains the file's keys.
_MODELINE = "# yaml-language-server:"


def new(
    tree: options.TreeName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your copy.", show_default=False)],
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Copy a shipped tree to edit, with a schema for your editor. It never overwrites."""
    source = LIBRARY.open(tree)
    loaded = load(tree, plugins=load_plugins(plugins))
    schema_file = file.with_name(f"{loaded.game.name}.schema.json")
    text = re.sub(rf"\A{_MODELINE}.*\n", "", source.text)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("xb") as copy:
            copy.write(f"{_MODELINE} $schema=./{schema_file.name}\n{text}".encode())
    except FileExistsError:
        remark(
            f"{file}: error: this file exists, so it was left alone\n    hint: choose another name"
        )
        raise typer.Exit(1) from None
    if not schema_file.exists():
        schema = tree_schema(loaded.vocabulary, loaded.game)
        schema_file.write_text(json.dumps(schema, indent=1), encoding="utf-8")
    if Path(source.name).parent != file.parent:
        for name in sorted(
            loaded.sources.keys() - {source.name, *LIBRARY.shipped_names(), *LIBRARY.shipped_logs()}
        ):
            remark(f"{file}: warning: it includes {name}, which was not copied with it")
    if as_json:
        say_json({"tree": source.name, "file": str(file), "schema": str(schema_file)})
    else:
        say(f"Copied {source.name} to {file}. Edit it, then try: pardner play {file}")
