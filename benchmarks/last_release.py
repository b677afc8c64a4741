"""Whole matches and a whole `check`, beside the last release. It needs the git history."""

import compileall
import itertools
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from io import BytesIO
from pathlib import Path

from tables import Options, Rows, table

RELEASE = "8cfa913"
ROOT = Path(__file__).resolve().parents[1]
GAMES = ("towers", "caves", "turret")
# Prints the game's seconds and the clock's, with start-up left out.
_MATCHES = """
import sys, time, sklearn.tree
from pardner import load
from pardner.games.kit.match import Match, Setup
tree, began = load(sys.argv[1]), time.perf_counter()
matches = [Match(Setup(tree, seed=int(seed)), headless=True).run() for seed in sys.argv[2:]]
print(sum(each.result()["seconds"] for each in matches), time.perf_counter() - began)
"""


def large_tree(size: int) -> str:
    """Few of its expressions are alike."""
    text = "game: towers\nvariables: {n: 0}\ntree:\n  selector:\n"
    branches: list[str] = []
    while len(text) < size:
        n = len(branches)
        branches.append(
            f"    - name: branch {n}\n      if: gold > {n} and me.health < 0.{n % 97}1\n"
            f"      sequence:\n        - check: wave >= {n % 30} or total.towers < {n}\n"
            f"        - set: {{n: n + {n}}}\n        - say: Line number {n} of the tree\n"
            f"        - {{do: build_wall, at: [{n % 24}, {n % 12}], timeout: {n % 9 + 1}s}}\n"
        )
        text += branches[-1]
    return text


def unpacked(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder / "pardner", filter="data")
    compileall.compile_dir(folder, quiet=2)
    return folder


def python(version: Path, *arguments: object) -> str:
    # One thread for numpy, without which the release is slower still.
    environment = os.environ | {"PYTHONPATH": str(version), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.run(
        command, env=environment, check=True, capture_output=True, text=True
    ).stdout


def speed(version: Path, tree: Path | str, seeds: range) -> float:
    played, spent = map(float, python(version, "-c", _MATCHES, tree, *seeds).split()[-2:])
    return played / spent


def checking(version: Path, tree: Path) -> float:
    began = time.perf_counter()
    python(version, "-m", "pardner", "check", tree)
    return time.perf_counter() - began


@table
def speeds(given: Options) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        versions = [unpacked(each, Path(folder, each)) for each in (RELEASE, "HEAD")]
        rounds, seeds = range(given.size(2, 1)), given.seeds(4, first=1000)
        yield "Work", "Last release", "Now", "Faster", "Aim"
        for is_same_file, game in itertools.product((True, False), GAMES):
            file = versions[0] / "pardner" / "trees" / game / "companion.yaml"
            tree, label = (file, "the same file") if is_same_file else (game, "each its own tree")
            speeds = [[speed(each, tree, seeds) for each in versions] for _ in rounds]
            old, new = map(max, zip(*speeds, strict=True))
            cells = (f"{each:.0f}× real time" for each in (old, new))
            yield f"`{game}`, {label}", *cells, f"{new / old:.2f}×", "2×" if is_same_file else ""
        large = Path(folder, "large.yaml")
        large.write_text(large_tree(given.size(995_000, 10_000)), encoding="utf-8")
        times = [[checking(each, large) for each in versions] for _ in rounds]
        old, new = map(min, zip(*times, strict=True))
        yield "`check` of a 1 MB tree", f"{old:.1f} s", f"{new:.1f} s", f"{old / new:.2f}×", "3×"
