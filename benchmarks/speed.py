"""Pardner beside its peers: answers, and a whole `check`."""

import compileall
import re
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import answers
from tables import Options, Rows, table
from timing import Row

import pardner

PROCESS_ROUNDS = 7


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
    return Row("`pardner check towers`, whole process", "`import sklearn.ensemble`", *medians)


@table
def peers(given: Options) -> Rows:
    yield "Work", "Pardner", "Peer", "Its time", "Faster"
    rows = answers.rows()
    for row in [*rows, check_row(given.size(PROCESS_ROUNDS, 1))]:
        yield row.cells()
