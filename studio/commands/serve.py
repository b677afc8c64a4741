from __future__ import annotations

from typing import Annotated

import typer

from ..output import say_json
from ..plugins import load_plugins
from . import options

_PORT_HELP = "Listen on this loopback port, or with 0 on any that is free."


def serve(
    tree: Annotated[
        str | None,
        typer.Argument(metavar="[TREE]", help="Unless 'hello' names one."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help=_PORT_HELP),
    ] = None,
    seed: options.Seed = None,
    trace: options.TraceTo = None,
    profile: options.ProfileName = None,
    language: options.Language = None,
    plugins: options.Plugins = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Only print the protocol's JSON Schema.")
    ] = False,
    as_json: options.Json = True,
) -> None:
    """Run companions for a game in any engine, over JSON lines on standard input and output."""
    from ..serve import transport
    from ..serve.opening import Defaults
    from ..serve.schema import protocol_schema

    if schema:
        say_json(protocol_schema())
    else:
        recording, words = (None if each is None else str(each) for each in (trace, language))
        transport.serve(
            Defaults(tree, load_plugins(plugins), seed, recording, profile, words), port
        )
