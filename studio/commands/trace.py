from __future__ import annotations

import json
from typing import Annotated

import typer

from ...engine.reading import did_you_mean
from ...engine.trace import Trace
from ...games.kit.setup import SetupError
from ..output import say
from ..transcript import transcript
from . import options


def trace(
    path: options.TracePath,
    first: Annotated[int, typer.Option("--from", metavar="TICK", min=0, help="Start here.")] = 0,
    last: Annotated[
        int | None,
        typer.Option("--to", metavar="TICK", min=0, help="End after this."),
    ] = None,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="One companion only.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Open failed branches too.")] = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Print the ticks of a recorded run."""
    if last is not None and last < first:
        raise typer.BadParameter("it is before --from", param_hint="--to")
    with Trace(path) as recorded, recorded.reading():
        agent = agent and find_agent(recorded, agent)
        if not as_json:
            for line in transcript(recorded, first, last, agent, full):
                say(line)
            return
        encoded: dict[str, tuple[object, str]] = {}
        for step in recorded.steps(first, last):
            if agent not in (None, step.agent):
                continue
            # Most ticks repeat the last one's nodes, which are then encoded only once.
            if encoded.get(step.agent, (None,))[0] is not step.nodes:
                encoded[step.agent] = (step.nodes, json.dumps(step.nodes))
            time = step.tick / recorded.ticks_per_second
            head = {"tick": step.tick, "time": time, "agent": step.agent, "status": step.status}
            print(f'{json.dumps(head)[:-1]}, "nodes": {encoded[step.agent][1]}}}')


def find_agent(recorded: Trace, wanted: str) -> str:
    names = list(dict.fromkeys(n["agent"] for n in recorded.notes() if n["kind"] == "join"))
    for name in sorted(names, key=lambda name: name != wanted):
        if name.casefold() == wanted.casefold():
            return name
    raise SetupError(
        f"no companion in this trace is called '{wanted}'", did_you_mean(wanted, names)
    )
