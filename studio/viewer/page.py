"""Puts the viewer's files and a run's data into one HTML page."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

_WEB = Path(__file__).parent / "web"


def page(
    exported: Mapping[str, Any] | None,
    news: Mapping[str, Any] | None = None,
    more: Path | None = None,
) -> str:
    """With `news` the page is live: it asks its server for more, and may have no run yet.
    `more` is a folder of further modules and styles."""
    files = [path for folder in (_WEB, more) if folder for path in sorted(folder.iterdir())]
    imports = {f"viewer/{path.name}": _module(path) for path in files if path.suffix == ".js"}
    panes = [name for name in imports if name.endswith("-pane.js")]
    data = {**(exported or {}), "news": news, "panes": panes}
    return Template((_WEB / "page.html").read_text("utf-8")).substitute(
        connect="'none'" if news is None else "'self'",
        styles="\n".join(path.read_text("utf-8") for path in files if path.suffix == ".css"),
        imports=json.dumps({"imports": imports}),
        data=json.dumps(data).replace("<", "\\u003c"),
    )


@cache
def edition(more: Path | None = None) -> str:
    """Differs from one version of the page's code to another."""
    return hashlib.sha256(page(None, None, more).encode()).hexdigest()


def _module(path: Path) -> str:
    """A data URL has no folder, so modules find each other through the import map."""
    code = path.read_text("utf-8").replace(' from "./', ' from "viewer/')
    code += f"//# sourceURL={path.name}\n"
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(code.encode()).decode()}"
