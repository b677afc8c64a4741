"""The `pardner` command."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from ..engine.reading import LoadError
from ..engine.saving import SaveError
from ..engine.trace import TraceError
from ..games.kit.setup import SetupError
from ..learners import LearningError
from .commands import profile
from .output import remark
from .plugins import plugin_errors

FAULT, WRONG_USAGE = 1, 2
# In the order of the help. Each is a module in `commands`, with a function of the same name.
_COMMANDS = """play run check show list_ new schema trace why replay test view watch edit lsp
    lines learn habits study tune serve bundle"""
# Python's usual 700 costs a command up to a third of its time, but a long sweep drops a frame.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_KEEP_TIME = ("play", "serve")

app = typer.Typer(
    name="pardner",
    help="Game companions written as YAML behaviour trees, which learn from the player.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    says_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if says_version:
        print(f"pardner {version('pardner')}")
        raise typer.Exit
    if context.invoked_subcommand not in _KEEP_TIME:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


for _name in _COMMANDS.split():
    _module = import_module(f".commands.{_name}", __package__)
    app.command(_name.rstrip("_"))(getattr(_module, _name))
app.add_typer(profile.profile, name="profile")

# Python would look through all that is loaded for garbage as it exits, which can take a second.
atexit.register(gc.freeze)


def main(arguments: list[str] | None = None) -> None:
    """Always ends by raising `SystemExit`. A user's mistake prints no traceback."""
    # The matrices are small, so numpy's helper threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with plugin_errors():
            app(arguments, prog_name="pardner")
    except (LoadError, SaveError, TraceError, LearningError) as error:
        _leave(str(error), FAULT)
    except SetupError as error:
        _leave(f"error: {error}", WRONG_USAGE)
    except OSError as error:
        _leave(f"{error.filename or 'pardner'}: error: {error.strerror or error}", FAULT)


def _leave(message: str, status: int) -> None:
    remark(message)
    raise SystemExit(status)
