"""What it costs for a trace to keep what the game told the party, beside the same trace without."""

import importlib
import json
import math
import re
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from unittest import mock

from bridge import BEDS, JOB_TICKS, TICKS_A_SPELL, TREE, tick_message
from tables import Options, Rows, table
from timing import duration

from pardner import Party, load
from pardner.behaviours.party.runtime import Runtime
from pardner.engine.trace import writer
from pardner.engine.trace.columns import pack
from pardner.games.kit import match as matches
from pardner.studio.serve.server import Server

GUIDE = Path(__file__).parents[1] / "docs/your-game.md"
# As in the Godot example. Speed is in tiles a tick, and its add-on rounds places to `FINEST`.
SPEED, WORK_TICKS, GROWING_TICKS, FINEST = 220 / 48 / 10, 5, 160, 0.0001
SOWING = ("sow_poppy", "sow_bluebell")
# Each message, given the reply to the last.
Messages = Generator[dict[str, Any], dict[str, Any], None]
# The party's CPU seconds in each call, and the ticks.
Run = tuple[list[float], int]


def garden(trace: Path) -> Run:
    """The guide's own program."""
    files = re.findall(r"```\w+\n(# (\w+\.(?:py|yaml))\n.*?)```", GUIDE.read_text("utf-8"), re.S)
    for text, name in files:
        trace.with_name(name).write_text(text, "utf-8")
    with mock.patch.object(sys, "path", [str(trace.parent), *sys.path]):
        main, spent = importlib.import_module("main"), []
    with Party(load(trace.with_name("pal.yaml"), main.GAME), main.SIZE, trace=trace) as party:
        main.play(timing(party, spent), 0)
    return spent, party.ticks


def demo(game: str, ticks: int, trace: Path) -> Run:
    """As if it had a loop of its own. A match that Pardner runs needs only the player's inputs."""
    spent = []

    def party(*given: Any, **named: Any) -> Party:
        return timing(Party(*given, **named | {"record": True}), spent)

    setup = matches.Setup(load(game), seed=1000, ticks=ticks)
    with mock.patch.object(matches, "Party", party), matches.Match(setup, trace) as match:
        return spent, match.run().ticks


def served(game: Callable[[], Messages], ticks: int, trace: Path) -> Run:
    """The Godot example's tree."""
    hello = {"kind": "hello", "protocol": 1, "tree": str(TREE), "bounds": [[0, 0], [20, 13]]}
    messages, reply, spent = game(), None, []
    with Server() as server:
        server.exchange(json.dumps({**hello, "trace": str(trace)}).encode())
        for _ in range(ticks):
            line = json.dumps(messages.send(reply)).encode()  # pyright: ignore[reportArgumentType]
            reply = json.loads(timed(server.exchange, spent)(line))
            assert "errors" not in reply, reply
            server.rest()
    return spent, ticks


def jumping() -> Messages:
    """Everyone is at a new random place on every tick, which nothing can compress."""
    random, due = Random(0), {0: {"join": [{"name": "Ada"}], "places": dict.fromkeys(SOWING, BEDS)}}
    for tick in count():
        message = tick_message(tick, random) | due.pop(tick, {})
        reply = yield message | {"companions": {"Ada": message["companions"]["Ada"]}}
        ended = [{"job": each["job"], "status": "success"} for each in reply.get("start", ())]
        due[tick + JOB_TICKS] = {"ended": ended}


def errand(at: list[float], bed: list[Any]) -> Iterator[bool]:
    while (gap := math.dist(at, bed)) > FINEST:
        share = min(1, SPEED / gap)
        at[:] = (
            round((a + (b - a) * share) / FINEST) * FINEST for a, b in zip(at, bed, strict=True)
        )
        yield True
    yield from [True] * WORK_TICKS


def meadow(has_scenes: bool) -> Messages:
    """The player and Pip walk from bed to bed, and sow and pick, as the Godot add-on would tell."""
    random, sown, listed = Random(0), dict[tuple[int, ...], int](), None
    at, work = {"player": [9.0, 6.0], "Pip": [10.0, 6.0]}, dict[str, Any]()
    tiles = [{"at": bed, "facts": {"plot": "west" if bed[0] < 10 else "east"}} for bed in BEDS]
    message: dict[str, Any] = {"join": [{"name": "Pip"}], "tiles": tiles}
    for tick in count():
        for who, (steps, action, bed, job) in list(work.items()):
            if not next(steps, False):
                sown.pop(tuple(bed), None) if action == "pick" else sown.setdefault(
                    tuple(bed), tick
                )
                message |= {"ended": [{"job": job, "status": "success"}]} if job else {}
                del work[who]
        ripe = [list(bed) for bed, when in sown.items() if tick - when >= GROWING_TICKS]
        empty, is_raining = (
            [bed for bed in BEDS if tuple(bed) not in sown],
            tick // TICKS_A_SPELL % 2,
        )
        if listed != (places := {"pick": ripe} | dict.fromkeys(SOWING, empty)):
            message["places"] = listed = places
        action = "pick" if len(ripe) > 4 else SOWING[is_raining]
        if "player" not in work and places[action] and random.random() < 0.2:
            bed = min(random.choices(places[action], k=5), key=partial(math.dist, at["player"]))
            work["player"] = (errand(at["player"], bed), action, bed, None)
            message["saw"] = [{"action": action, "at": bed}]
        facts = {"player": {"place": at["player"]}, "raining": bool(is_raining), "ripe": len(ripe)}
        message["player"] = facts | {"me": {"place": at["player"]}}
        message["companions"] = {"Pip": {"facts": facts | {"me": {"place": at["Pip"]}}}}
        if has_scenes:
            shown = [*((str(bed), "poppy", bed) for bed in sown), *((n, n, at[n]) for n in at)]
            sprites = [{"id": id_, "kind": kind, "x": x, "y": y} for id_, kind, (x, y) in shown]
            message["scene"] = {"sprites": sprites, "stats": {"raining": is_raining}}
        reply, message = (yield message | {"kind": "tick"}), {}
        for job in reply.get("start", ()):
            work["Pip"] = (errand(at["Pip"], job["place"]), job["action"], job["place"], job["job"])


def timing(party: Party, spent: list[float]) -> Party:
    for name in ("saw", "tick", "show"):
        setattr(party, name, timed(getattr(party, name), spent))
    return party


def timed(work: Callable[..., Any], spent: list[float]) -> Callable[..., Any]:
    def run(*given: object, **named: object) -> Any:
        began = time.thread_time()
        result = work(*given, **named)
        spent.append(time.thread_time() - began)
        return result

    return run


def best(runs: list[Run]) -> float:
    """The runs are alike, so each call counts at its quickest."""
    return sum(map(min, zip(*(calls for calls, _ in runs), strict=True))) / runs[0][1]


@table
def cost(given: Options) -> Rows:
    yield "Game", "A tick without", "With", "Added", "Packing", "Trace without", "With", "Added"
    ticks = given.size(2400, 30)
    with tempfile.TemporaryDirectory() as folder:
        for name, play in (
            ("The guide's garden", garden),
            ("Pip in `serve`", partial(served, partial(meadow, True), ticks)),
            ("The same, with no scenes", partial(served, partial(meadow, False), ticks)),
            ("The same, with random jumps", partial(served, jumping, ticks)),
            *((f"`{game}`", partial(demo, game, ticks)) for game in ("towers", "caves", "turret")),
        ):
            trace, times, sizes = Path(folder, "a.trace"), ([], []), [0, 0]
            packings = []
            for records in (False, True) * given.size(5, 1):
                packing = []
                with (
                    nullcontext() if records else mock.patch.object(Runtime, "record"),
                    mock.patch.object(writer, "pack", timed(pack, packing)),
                ):
                    times[records].append(run := play(trace))
                packings += [sum(packing) / run[1]] * records
                sizes[records] = trace.stat().st_size
            without, with_ = map(best, times)
            kilobytes = (f"{each / 1000:.0f} kB" for each in sizes)
            slower, larger = f"{with_ / without - 1:.0%}", f"{sizes[1] / sizes[0] - 1:.0%}"
            aside = duration(min(packings))
            yield name, duration(without), duration(with_), slower, aside, *kilobytes, larger
