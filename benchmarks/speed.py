"""Pardner beside its peers: ticks, answers, a whole match and a whole `check`."""

import compileall
import re
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import answers
import ticks
from tables import Options, Rows, table
from threadpoolctl import threadpool_limits
from timing import Row

import pardner
from pardner import load
from pardner.games.kit.match import Match, Setup

PROCESS_ROUNDS = 7


def match_row(seeds: range) -> Row:
    """The seed with the median speed."""
    tree, runs = load("towers"), []
    for seed in seeds:
        began = time.process_time()
        with threadpool_limits(1), Match(Setup(tree, seed=seed), headless=True) as match:
            runs.append((match.run().result()["seconds"], time.process_time() - began))
    played, spent = sorted(runs, key=lambda run: run[0] / run[1])[len(runs) // 2]
    return Row("A whole match of Towers, three companions", "Real time", spent, played, 200)


def check_row(count: int) -> Row:
    def process(*arguments: str) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-P", *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    # pip compiles what it installs, the peer included, but not an editable install.
    compileall.compile_dir(Path(pardner.__file__).parent, quiet=1, rx=re.compile(r"[/\\]\.venv"))
    ours = partial(process, "-m", "pardner", "check", "towers")
    theirs = partial(process, "-c", "import sklearn.ensemble")
    rounds = [(ours(), theirs()) for _ in range(count)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    return Row("`pardner check towers`, whole process", "`import sklearn.ensemble`", *medians, 2)


@table
def peers(given: Options) -> Rows:
    yield "Work", "Pardner", "Peer", "Its time", "Faster", "Aim"
    rows = [*ticks.rows(), *answers.rows(), match_row(given.seeds(5))]
    for row in [*rows, check_row(given.size(PROCESS_ROUNDS, 1))]:
        yield row.cells()
