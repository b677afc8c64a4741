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
    hello = {"kind": "hello", "protocol": 1, "tree": str(TREE), "bounds": [[0, 0], [20, 13]]}
    half_a_tick = 0.5 / server.exchange(hello)["ticks_per_second"]
    first = {
        "join": [{"name": name} for name in NAMES],
        "places": {"sow_poppy": BEDS, "sow_bluebell": BEDS},
        "tiles": [{"at": at, "facts": {"plot": "west" if at[0] < 10 else "east"}} for at in BEDS],
    }
    random, due, jobs, warm_up = Random(0), {0: first}, 0, given.size(WARM_UP_TICKS, 0)
    for tick in range(warm_up + given.size(1000, 20)):
        message = tick_message(tick, random) | due.pop(tick, {})
        reply = server.exchange(message)
        assert "errors" not in reply, reply
        time.sleep(half_a_tick)
        echo.exchange(message)
        time.sleep(half_a_tick)
        ended = [{"job": each["job"], "status": "success"} for each in reply.get("start", ())]
        due[tick + JOB_TICKS] = {"ended": ended} if ended else {}
        jobs += len(ended)
    yield "Other process", "Jobs started", "Median", "9 in 10 within", "99 in 100 within"
    for name, peer, started in (("`pardner serve`", server, jobs), ("An echo", echo, "")):
        peer.process.communicate()
        cuts = statistics.quantiles(peer.seconds[1 + warm_up :], n=100)
        yield name, started, *(f"{cuts[percent - 1] * 1000:.2f} ms" for percent in (50, 90, 99))
