"""How long the commands take over a whole match, from the start of the process to its end."""

import compileall
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from tables import Options, Rows, table

GAMES = ("towers", "caves", "turret")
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


@table
def edit(given: Options) -> Rows:
    """From a save until `watch` has the whole match ready. The edit changes a first remark."""
    yield "Tree", "Match", "From a save to the whole match"
    for game in given.size(GAMES, GAMES[-1:]):
        with TemporaryDirectory() as folder:
            file = shutil.copytree(TREES / game, Path(folder, game)) / "companion.yaml"
            text = file.read_text("utf-8")
            text += "" if "\nbackground:\n" in text else "\nbackground:\n"
            flags = ["--no-browser", "--json", "--seed", "1000", *given.size([], ["--ticks", "60"])]
            command, waits = [sys.executable, "-m", "pardner", "watch", file, *flags], []
            with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL) as watcher:
                assert watcher.stdout
                try:
                    news = json.loads(watcher.stdout.readline())
                    for turn in range(given.size(3, 1)):
                        remark = f"\nbackground:\n  - sequence: [say: Take {turn}, wait: 9999]\n"
                        began = time.perf_counter()
                        file.write_text(text.replace("\nbackground:\n", remark), "utf-8")
                        news = json.loads(watcher.stdout.readline())
                        waits.append(time.perf_counter() - began)
                        assert news["difference"]["tick"] is not None, news
                finally:
                    watcher.terminate()
        yield f"`{game}`", news["status"].rpartition("after ")[2].rstrip("."), f"{min(waits):.1f} s"
