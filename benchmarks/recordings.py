"""What it costs for a trace to keep what the game told the party, beside the same trace without."""

import importlib
import json
import re
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from random import Random
from unittest import mock

from bridge import BEDS, JOB_TICKS, TREE, tick_message
from tables import Options, Rows, table
from timing import duration

from pardner import Party, load
from pardner.behaviours.party.runtime import Runtime
from pardner.studio.serve.server import Server

GUIDE = Path(__file__).parents[1] / "docs/your-game.md"
MEADOW_TICKS = 2400


def garden(trace: Path) -> tuple[list[float], int]:
    """The guide's own program. Gives the party's CPU seconds in each call, and the ticks."""
    files = re.findall(r"```\w+\n(# (\w+\.(?:py|yaml))\n.*?)```", GUIDE.read_text("utf-8"), re.S)
    for text, name in files:
        trace.with_name(name).write_text(text, "utf-8")
    with mock.patch.object(sys, "path", [str(trace.parent), *sys.path]):
        main, spent = importlib.import_module("main"), []
    with Party(load(trace.with_name("pal.yaml"), main.GAME), main.SIZE, trace=trace) as party:
        for name in ("saw", "tick", "show"):
            setattr(party, name, timed(getattr(party, name), spent))
        main.play(party, 0)
    return spent, party.ticks


def meadow(trace: Path) -> tuple[list[float], int]:
    """The Godot example's tree in the server, with made-up messages in which all move at random."""
    random, spent = Random(0), []
    places = dict.fromkeys(("sow_poppy", "sow_bluebell"), BEDS)
    due = {0: {"join": [{"name": "Ada"}], "places": places}}
    hello = {"kind": "hello", "protocol": 1, "tree": str(TREE), "bounds": [[0, 0], [20, 13]]}
    with Server() as server:
        server.exchange(json.dumps({**hello, "trace": str(trace)}).encode())
        for tick in range(MEADOW_TICKS):
            message = tick_message(tick, random) | due.pop(tick, {})
            message["companions"] = {"Ada": message["companions"]["Ada"]}
            reply = json.loads(timed(server.exchange, spent)(json.dumps(message).encode()))
            ended = [{"job": each["job"], "status": "success"} for each in reply.get("start", ())]
            due[tick + JOB_TICKS] = {"ended": ended}
    return spent, MEADOW_TICKS


def timed(work: Callable[..., bytes], spent: list[float]) -> Callable[..., bytes]:
    def run(*given: object, **named: object) -> bytes:
        began = time.thread_time()
        result = work(*given, **named)
        spent.append(time.thread_time() - began)
        return result

    return run


def best(runs: list[tuple[list[float], int]]) -> float:
    """The runs are alike, so each call counts at its quickest."""
    return sum(map(min, zip(*(calls for calls, _ in runs), strict=True))) / runs[0][1]


@table
def cost(given: Options) -> Rows:
    yield "Game", "A tick without", "With", "Added", "Trace without", "With", "Added"
    with tempfile.TemporaryDirectory() as folder:
        for name, play in (
            ("The guide's garden", garden),
            ("Pip in `serve`, with no scenes", meadow),
        ):
            trace, times, sizes = Path(folder, "a.trace"), ([], []), [0, 0]
            for records in (False, True) * given.size(5, 1):
                with nullcontext() if records else mock.patch.object(Runtime, "record"):
                    times[records].append(play(trace))
                sizes[records] = trace.stat().st_size
            without, with_ = map(best, times)
            kilobytes = (f"{each / 1000:.0f} kB" for each in sizes)
            slower, larger = f"{with_ / without - 1:.0%}", f"{sizes[1] / sizes[0] - 1:.0%}"
            yield name, duration(without), duration(with_), slower, *kilobytes, larger
