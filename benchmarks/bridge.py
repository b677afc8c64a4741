"""What a tick costs a game in another process, beside a process that only echoes the same lines."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import Any

from tables import Options, Rows, table

TREE = Path(__file__).parents[1] / "integrations/godot/example/pip.yaml"
ECHO = """
import json, sys
for line in sys.stdin.buffer:
    print(json.dumps(json.loads(line)), flush=True)
"""
NAMES = ("Ada", "Bo", "Cy")
BEDS = [[x, y] for x in (*range(2, 9), *range(11, 18)) for y in range(3, 10)]
JOB_TICKS, TICKS_A_DEMONSTRATION, TICKS_A_SPELL = 15, 20, 160
WARM_UP_TICKS = 200
# A game gives a fit a whole second, where ticks sent back to back would give it no time at all.
FITTING_SECONDS = 0.3


class Peer:
    def __init__(self, *arguments: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.seconds: list[float] = []

    def exchange(self, message: dict[str, Any]) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        began = time.perf_counter()
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        reply = json.loads(self.process.stdout.readline())
        self.seconds.append(time.perf_counter() - began)
        return reply


def tick_message(tick: int, random: Random) -> dict[str, Any]:
    def moved() -> dict[str, Any]:
        return {"place": [random.uniform(1, 18), random.uniform(2, 10)]}

    is_raining, player = tick // TICKS_A_SPELL % 2 == 1, moved()
    message = {
        "kind": "tick",
        "facts": {"raining": is_raining, "player": player},
        "player": {"me": player},
        "companions": {name: {"facts": {"me": moved()}} for name in NAMES},
    }
    if tick % TICKS_A_DEMONSTRATION == 0:
        action = "sow_bluebell" if is_raining else "sow_poppy"
        message["saw"] = [{"action": action, "at": random.choice(BEDS)}]
    return message


@table
def round_trip(given: Options) -> Rows:
    server, echo = Peer("-m", "pardner", "serve"), Peer("-c", ECHO)
    server.exchange(
        {"kind": "hello", "protocol": 1, "tree": str(TREE), "bounds": [[0, 0], [20, 13]]}
    )
    first = {
        "join": [{"name": name} for name in NAMES],
        "places": {"sow_poppy": BEDS, "sow_bluebell": BEDS},
        "tiles": [{"at": at, "facts": {"plot": "west" if at[0] < 10 else "east"}} for at in BEDS],
    }
    random, due, jobs = Random(0), {0: first}, 0
    for tick in range(WARM_UP_TICKS + given.size(800, 20)):
        message = tick_message(tick, random) | due.pop(tick, {})
        reply = server.exchange(message)
        assert "errors" not in reply, reply
        echo.exchange(message)
        if "saw" in message:
            time.sleep(FITTING_SECONDS)
        ended = [{"job": each["job"], "status": "success"} for each in reply.get("start", ())]
        due[tick + JOB_TICKS] = {"ended": ended} if ended else {}
        jobs += len(ended)
    yield "Other process", "Jobs started", "Median", "9 in 10 within", "Aim"
    for name, peer, more in (
        ("`pardner serve`", server, (jobs, "0.5 ms")),
        ("An echo", echo, ("", "")),
    ):
        peer.process.communicate()
        tenths = statistics.quantiles(peer.seconds[WARM_UP_TICKS:], n=10)
        yield name, more[0], f"{tenths[4] * 1000:.2f} ms", f"{tenths[8] * 1000:.2f} ms", more[1]
