"""How long a saved tree takes to be running, and what a reload costs the game's own thread.

python benchmarks/reloading.py
"""

import statistics
import tempfile
import time
from pathlib import Path

from pardner import load, trees
from pardner.behaviours.party.reloading import TreeWatcher
from pardner.games.kit.inputs import reload_input
from pardner.games.kit.match import Match, Setup

SAVES = 20
WARM_UP_SECONDS = 150
FRAME_SECONDS = 1 / 60


def main() -> None:
    text = (Path(trees.__file__).parent / "towers/companion.yaml").read_text(encoding="utf-8")
    delays, costs = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pal.yaml")
        path.write_text(text, encoding="utf-8")
        tree = load(path)
        match, watcher = Match(Setup(tree)), TreeWatcher([tree])
        while match.ticks < WARM_UP_SECONDS * tree.game.ticks_per_second:
            match.step()
        for number in range(SAVES):
            path.write_text(f"{text}\n# save {number}\n", encoding="utf-8")
            saved = time.perf_counter()
            while not (newer := watcher.take()):
                time.sleep(FRAME_SECONDS)
            began = time.thread_time()
            match.step([reload_input(newer[0])])
            costs.append(time.thread_time() - began)
            delays.append(time.perf_counter() - saved)
        watcher.close()
    print(f"{len(tree.nodes())} nodes, {len(match.party.companions)} companions, {SAVES} saves")
    for name, seconds in (("from save to running", delays), ("CPU in that tick", costs)):
        middle, most = statistics.median(seconds), max(seconds)
        print(f"{name}: median {1000 * middle:.0f} ms, longest {1000 * most:.0f} ms")


if __name__ == "__main__":
    main()
