from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.trace import Trace
from ...engine.tree import read_tree
from ..output import counted, remark, say, say_json, shown
from ..plugins import load_plugins
from . import options

if TYPE_CHECKING:
    from ..why import Explanation


def replay(
    path: options.TracePath,
    tree: Annotated[
        str | None,
        typer.Option("--tree", metavar="TREE", help="Play it with this tree instead."),
    ] = None,
    keep: options.TraceTo = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Run a recorded match or game again, and say whether it goes the same way.

    With --tree it stops at the first decision that differs, and gives both reasons.
    """
    from ..replay.recorded import changed_versions
    from ..replay.running import OTHERWISE, run_again
    from ..replay.sittings import with_game_of

    added = load_plugins(plugins)
    with Trace(path) as trace, TemporaryDirectory(prefix="pardner-") as folder:
        if keep is not None and keep.exists() and keep.samefile(path):
            raise typer.BadParameter("this is the trace being replayed", param_hint="--trace")
        versions = changed_versions(trace)
        for name, pair in versions.items():
            remark(f"warning: recorded with {name} {pair['was']}, and this is {pair['now']}")
        new_trace = keep or Path(folder, "replay.trace")
        words, is_match = with_game_of(trace, vocabulary(added)), bool(trace.about("setup"))
        edited = None if tree is None else read_tree(LIBRARY.open(tree), words, LIBRARY)
        replayed = run_again(trace, words, edited, new_trace)
        difference, result, reasons = replayed.difference, replayed.result, {}
        if difference is not None and difference.agent is not None:
            for key, each in (("was", path), ("now", new_trace)):
                reasons[key] = _explain(each, difference.tick, difference.agent)
    if as_json:
        say_json(
            {
                "same": difference is None,
                "first_difference": difference and asdict(difference),
                "reasons": {key: each.to_json() for key, each in reasons.items()} or None,
                **{key: result[key] for key in ("ticks", "outcome", "score", "digest")},
                "unrecorded": replayed.unrecorded,
                "changed_versions": versions,
            }
        )
    elif difference is None:
        same = "Every decision is the same" if tree else "The replay is exact"
        ticks = counted(result["ticks"], "tick")
        ending = f", score {shown(result['score'])}, digest {result['digest']}"
        say(f"{same}: {ticks}{ending * is_match}")
    else:
        who, seconds = difference.agent or "the world", difference.tick / trace.ticks_per_second
        say(f"The runs part on tick {difference.tick} ({seconds:.1f} s).")
        say(f"  was: {who} {difference.was}", f"  now: {who} {difference.now}")
        if not is_match:
            say(*filter(None, [replayed.unrecorded, OTHERWISE]))
        for heading, each in zip(("In the recording", "Now"), reasons.values(), strict=False):
            say("", f"{heading}:", *(f"  {line}".rstrip() for line in each.sentences()))
    if difference is not None and tree is None:
        cause = "the versions above" if versions else "a change in the game's code or a plug-in"
        remark(f"error: the run did not repeat; the likely cause is {cause}")
        raise typer.Exit(1)


def _explain(path: Path, tick: int, agent: str) -> Explanation:
    from ..why import Story

    with Trace(path) as trace:
        return Story(trace, last=tick).explain(tick, agent)
