from __future__ import annotations

from typing import Annotated

import typer

from . import options


def lsp(
    plugins: options.Plugins = None,
    _stdio: Annotated[
        bool, typer.Option("--stdio", help="Some editors pass this. It changes nothing.")
    ] = False,
) -> None:
    """Serve a code editor, on standard input and output: checks, completion, hover and renaming."""
    from ..lsp import serve

    serve(plugins or ())
