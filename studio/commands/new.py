from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours.loading import load
from ...behaviours.shipped import LIBRARY
from ...learners import LearningError
from ..copying import copies
from ..output import say, say_json
from ..plugins import load_plugins
from ..schema import tree_schema
from . import options

# Tells an editor which schema completes and explains the file's keys.
_MODELINE = "# yaml-language-server:"


def new(
    tree: options.TreeName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your copy.")],
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Copy a tree to edit, with its includes and a schema for your editor. It never overwrites."""
    source = LIBRARY.open(tree)
    loaded = load(tree, plugins=load_plugins(plugins))
    schema_file = file.with_name(f"{loaded.game.name}.schema.json")
    files = copies(loaded, source, file)
    text = re.sub(rf"\A{_MODELINE}.*\n", "", files[file].decode())
    files[file] = f"{_MODELINE} $schema=./{schema_file.name}\n{text}".encode()
    if taken := next(filter(Path.exists, files), None):
        raise LearningError("this file exists, so it was left alone", "choose another name", taken)
    for path, data in reversed(files.items()):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as copy:
            copy.write(data)
    if not schema_file.exists():
        schema = tree_schema(loaded.vocabulary, loaded.game)
        schema_file.write_text(json.dumps(schema, indent=1), encoding="utf-8")
    parts = [str(path) for path in files if path != file]
    if as_json:
        say_json(
            {"tree": source.name, "file": str(file), "schema": str(schema_file), "parts": parts}
        )
    else:
        also = f", with {', '.join(parts)}" if parts else ""
        say(f"Copied {source.name} to {file}{also}. Edit it, then try: pardner play {file}")
