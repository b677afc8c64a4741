"""Every figure of docs/performance.md, in a few minutes: `python benchmarks/speed.py`."""

import compileall
import os
import platform
import re
import statistics
import subprocess
import sys
import time
from functools import partial
from importlib.metadata import version
from pathlib import Path

import answers
import crowd
import growth
import ticks
from threadpoolctl import threadpool_limits
from timing import Row, show

import pardner
from pardner import load
from pardner.games.kit.match import Match, Setup

SEEDS = range(5)
PROCESS_ROUNDS = 7


def match_row() -> Row:
    """The seed with the median speed."""
    tree, runs = load("towers"), []
    for seed in SEEDS:
        began = time.process_time()
        with threadpool_limits(1), Match(Setup(tree, seed=seed), headless=True) as match:
            runs.append((match.run().result()["seconds"], time.process_time() - began))
    played, spent = sorted(runs, key=lambda run: run[0] / run[1])[len(runs) // 2]
    return Row("A whole match of Towers, three companions", "Real time", spent, played, 200)


def check_row() -> Row:
    def process(*arguments: str) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-P", *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    # pip compiles what it installs, the peer included, but not an editable install.
    compileall.compile_dir(Path(pardner.__file__).parent, quiet=1, rx=re.compile(r"[/\\]\.venv"))
    ours = partial(process, "-m", "pardner", "check", "towers")
    theirs = partial(process, "-c", "import sklearn.ensemble")
    rounds = [(ours(), theirs()) for _ in range(PROCESS_ROUNDS)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    return Row("`pardner check towers`, whole process", "`import sklearn.ensemble`", *medians, 2)


def main() -> None:
    libraries = ", ".join(
        f"{each} {version(each)}" for each in ("py_trees", "scikit-learn", "numpy")
    )
    print(f"Python {platform.python_version()}, {libraries}; {os.cpu_count()} cores\n")
    show([*ticks.rows(), *answers.rows(), match_row(), check_row()])
    crowd.report()
    # Last but for the growth, as it loads pygame.
    import frames

    frames.report()
    growth.growth()
    growth.two_hours()


if __name__ == "__main__":
    main()
