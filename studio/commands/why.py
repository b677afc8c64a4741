from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.reading import did_you_mean
from ...engine.trace import Trace, TraceError
from ...games.kit.setup import SetupError
from ..output import say, say_json
from . import options
from .trace import find_agent

if TYPE_CHECKING:
    from ..why import Explanation, Story

_PATHS_LISTED = 8
_NODE_HELP = "Why this node did not run: its name, BRANCH/NAME, FILE:LINE or path."
_AT_HELP = "Why this place lost, or won, in a 'find' or a 'pick_location'."


def why(
    path: options.TracePath,
    tick: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="The last, unless given."),
    ] = None,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="One companion only.")] = None,
    node: Annotated[str | None, typer.Option(metavar="NAME", help=_NODE_HELP)] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y", help=_AT_HELP)] = None,
    is_open: Annotated[
        bool, typer.Option("--open", help="Show each define's text, and the values in it.")
    ] = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Say why a companion did what it did at one tick of a recorded run."""
    from ..why import Story

    place = None if at is None else _place(at)
    with Trace(path) as trace, trace.reading():
        if trace.ticks == trace.first_tick:
            raise TraceError(path, "this trace has no ticks", "record a longer run")
        tick = trace.ticks - 1 if tick is None else tick
        if tick >= trace.ticks:
            raise SetupError(f"there is no tick {tick}", f"the last is {trace.ticks - 1}")
        if tick < trace.first_tick:
            hint = f"it begins where a save was loaded, on tick {trace.first_tick}"
            raise SetupError(f"this trace has no tick {tick}", hint)
        story = Story(trace)
        lacks = "".join(f", without {each}" for each in trace.about("without") or ())
        agents = _present(story, tick, agent and find_agent(trace, agent))
        if node is None:
            explanations = [story.explain(tick, each) for each in agents]
        else:
            explanations = _of_node(story, tick, agents, node)
        if place is not None:
            explanations = [story.with_place(each, place) for each in explanations]
    has_defines = any(line.kind == "define" for each in explanations for line in each.lines)
    explanations = explanations if is_open else list(map(_closed, explanations))
    if as_json:
        say_json([each.to_json() for each in explanations])
        return
    for number, each in enumerate(explanations):
        if number:
            say("")
        say(f"== {each.agent}, tick {tick} ({tick / trace.ticks_per_second:.1f} s){lacks}")
        say(*each.sentences())
    if has_defines and not is_open:
        say("", "Add --open to see inside the defines.")


def _closed(explanation: Explanation) -> Explanation:
    return replace(explanation, lines=[each for each in explanation.lines if each.kind != "define"])


def _place(text: str) -> tuple[float, ...]:
    """As typed, or as copied from an explanation."""
    try:
        place = tuple(map(float, text.strip("()[] ").replace(",", " ").split()))
    except ValueError:
        place = ()
    if len(place) not in (2, 3) or not all(map(math.isfinite, place)):
        raise typer.BadParameter(f"'{text}' is not a place; write it as 3,4", param_hint="--at")
    return place


def _present(story: Story, tick: int, agent: str | None) -> list[str]:
    wanted = [agent] if agent else list(story.agents)
    if present := [name for name in wanted if story.outline(tick, name)]:
        return present
    stays = []
    for name in wanted:
        spans = [ticks for ticks, _ in story.agents[name].spans()]
        starts, stops = {each.start for each in spans}, {each.stop for each in spans}
        for start, stop in zip(sorted(starts - stops), sorted(stops - starts), strict=True):
            stays.append(f"{name} is there from tick {start} to {stop - 1}")
    who = f"{agent} is not" if agent else "no companion is"
    raise SetupError(f"{who} in the party at tick {tick}", ", ".join(stays))


def _of_node(story: Story, tick: int, agents: list[str], wanted: str) -> list[Explanation]:
    explanations, names = [], []
    for agent in agents:
        outline = story.outline(tick, agent)
        assert outline is not None
        found = outline.find(wanted)
        if len(found) > 1:
            paths = [f"'{outline.nodes[each]['path']}'" for each in found[:_PATHS_LISTED]]
            more = ", ..." if len(found) > _PATHS_LISTED else ""
            hint = f"write BRANCH/NAME, or one of {', '.join(paths)}{more}"
            raise SetupError(f"{len(found)} nodes are called '{wanted}'", hint)
        explanations += [story.explain(tick, agent, each) for each in found]
        names += [each["name"] for each in outline.nodes]
    if not explanations:
        hint = did_you_mean(wanted, list(dict.fromkeys(names)), "see 'pardner show TREE'")
        raise SetupError(f"no node is called '{wanted}'", hint)
    return explanations
