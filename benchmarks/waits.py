"""How long the commands take over a whole match, from the start of the process to its end."""

import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from tables import Options, Rows, table

GAMES = ("towers", "caves", "turret")


def waited(folder: str, arguments: list[str]) -> float:
    command, began = [sys.executable, "-m", "pardner", *arguments], time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


@table
def commands(given: Options) -> Rows:
    yield "Tree", "`check`", "`run`", "`run --trace`", "`why`", "`habits`", "`view`"
    for game in given.size(GAMES, GAMES[-1:]):
        run = ["run", game, "--seed", "1000", *given.size([], ["--ticks", "60"])]
        asked = [["check", game], run, [*run, "--trace", "a.trace"], ["why", "a.trace"]]
        asked += [["habits", "a.trace"], ["view", "a.trace", "--out", "a.html"]]
        with TemporaryDirectory() as folder:
            rounds = [[waited(folder, each) for each in asked] for _ in range(given.size(2, 1))]
        yield f"`{game}`", *(f"{min(each):.1f} s" for each in zip(*rounds, strict=True))
