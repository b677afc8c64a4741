"""How long a saved tree takes to be running, and what a reload costs the game's own thread."""

import statistics
import tempfile
import time
from pathlib import Path

from tables import Options, Rows, table

from pardner import load, trees
from pardner.behaviours.party.reloading import TreeWatcher
from pardner.games.kit.inputs import reload_input
from pardner.games.kit.match import Match, Setup

SAVES = 20
WARM_UP_SECONDS = 150
FRAME_SECONDS = 1 / 60


@table
def delay(given: Options) -> Rows:
    text = (Path(trees.__file__).parent / "towers/companion.yaml").read_text(encoding="utf-8")
    saves, delays, costs = given.size(SAVES, 2), [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pal.yaml")
        path.write_text(text, encoding="utf-8")
        tree = load(path)
        match, watcher = Match(Setup(tree)), TreeWatcher([tree])
        while match.ticks < WARM_UP_SECONDS * tree.game.ticks_per_second:
            match.step()
        for number in range(saves):
            path.write_text(f"{text}\n# save {number}\n", encoding="utf-8")
            saved = time.perf_counter()
            while not (newer := watcher.take()):
                time.sleep(FRAME_SECONDS)
            began = time.thread_time()
            match.step([reload_input(newer[0])])
            costs.append(time.thread_time() - began)
            delays.append(time.perf_counter() - saved)
        watcher.close()
    yield "Nodes", "Companions", "Saves", "Median wait", "Longest wait", "Median CPU in that tick"
    seconds = statistics.median(delays), max(delays), statistics.median(costs)
    sizes = len(tree.nodes()), len(match.party.companions), saves
    yield *sizes, *(f"{1000 * each:.0f} ms" for each in seconds)
