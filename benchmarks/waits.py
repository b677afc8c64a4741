"""How long the commands take over a whole match, from the start of the process to its end."""

import compileall
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

from tables import Options, Rows, table

GAMES = ("towers", "caves", "turret")
POLL_SECONDS = 0.1
ROOT = Path(__file__).parents[1]
TREES, SOURCE = ROOT / "trees", ("behaviours", "engine", "games", "learners", "studio")


def waited(folder: str, arguments: list[str]) -> float:
    command, began = [sys.executable, "-m", "pardner", *arguments], time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


@table
def commands(given: Options) -> Rows:
    yield "Tree", "`check`", "`run`", "`run --trace`", "`why`", "`habits`", "`view`"
    for name in SOURCE:  # as an installed package is, even where Python is told to keep no bytecode
        compileall.compile_dir(ROOT / name, quiet=1)
    for game in given.size(GAMES, GAMES[-1:]):
        run = ["run", game, "--seed", "1000", *given.size([], ["--ticks", "60"])]
        asked = [["check", game], run, [*run, "--trace", "a.trace"], ["why", "a.trace"]]
        asked += [["habits", "a.trace"], ["view", "a.trace", "--out", "a.html"]]
        with TemporaryDirectory() as folder:
            rounds = [[waited(folder, each) for each in asked] for _ in range(given.size(2, 1))]
        yield f"`{game}`", *(f"{min(each):.1f} s" for each in zip(*rounds, strict=True))


def news_when(address: str, is_wanted: Callable[[Any], object]) -> Any:
    while True:
        with build_opener(ProxyHandler({})).open(f"{address}news") as reply:
            if is_wanted(news := json.load(reply)):
                return news
        time.sleep(POLL_SECONDS)


def edited(file: Path, text: str, address: str, run: int) -> tuple[float, float]:
    began = time.perf_counter()
    remark = f"\nbackground:\n  - sequence: [say: Take {run}, wait: 9999]\n"
    file.write_text(text.replace("\nbackground:\n", remark), "utf-8")
    first = news_when(
        address, lambda news: (news["run"], news["state"]) != (run, "done") and news["difference"]
    )
    assert first["difference"]["tick"] is not None, first
    found = time.perf_counter()
    news_when(address, lambda news: news["run"] > run)
    return found - began, time.perf_counter() - began


@table
def edit(given: Options) -> Rows:
    """From a save until `watch` has each ready. The edit changes a first remark."""
    yield "Tree", "Match", "To the first difference", "To the whole match"
    for game in given.size(GAMES, GAMES[-1:]):
        with TemporaryDirectory() as folder:
            file = shutil.copytree(TREES / game, Path(folder, game)) / "companion.yaml"
            text = file.read_text("utf-8")
            text += "" if "\nbackground:\n" in text else "\nbackground:\n"
            flags = ["--no-browser", "--seed", "1000", *given.size([], ["--ticks", "60"])]
            command = [sys.executable, "-m", "pardner", "watch", file, *flags]
            with subprocess.Popen(command, stdout=DEVNULL, stderr=PIPE, text=True) as watcher:
                assert watcher.stderr
                try:
                    address = watcher.stderr.readline().split(" at ")[-1].split()[0]
                    status = news_when(address, lambda news: news["run"])["status"]
                    runs = range(1, 1 + given.size(3, 1))
                    waits = [edited(file, text, address, run) for run in runs]
                finally:
                    watcher.terminate()
        best = (f"{min(each):.1f} s" for each in zip(*waits, strict=True))
        yield f"`{game}`", status.rpartition("after ")[2].rstrip("."), *best
