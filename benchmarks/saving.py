"""What saving, loading and rewinding cost, in CPU time."""

import itertools
import json
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from histories import filled
from tables import Options, Rows, table
from timing import duration

from pardner import Party, SimpleBody, load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.save_files import saved_setup
from pardner.games.kit.window.rewinding import SNAPSHOT_TICKS, Past
from pardner.learners import History, preload

DEMONSTRATIONS, SAVES, LOADS = 1000, 9, 3
TREE = """
game: towers
learners:
  habits: {classifier: %s}
  spots: {placer: auto}
  combos: {ngram: 2}
tree:
  sequence:
    - selector: [ngram_shortcut: combos, ask_learned_classifier: habits]
    - pick_location: spots
    - claim
    - perform
"""


def cpu(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def long_history(rows: int) -> History:
    """With the facts of each place and of its rivals, as a match records them."""
    played = Match(Setup(load("towers/idle"), ticks=2500), headless=True).run().party.history
    history = History()
    history.extend(
        replace(row, site=real.site, rivals=real.rivals)
        for row, real in zip(filled(played, rows), itertools.cycle(played))
    )
    return history


@table
def party(given: Options) -> Rows:
    preload()
    history = long_history(given.size(DEMONSTRATIONS, 30))
    saves = "First save", "Later: median", "Later: best", "The history alone, as a profile"
    yield "Classifier", *saves, "Load", "With its training", "Size"
    for classifier in given.size(("auto", "forest"), ("knn",)):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "pal.yaml").write_text(TREE % classifier, encoding="utf-8")
            tree = load(Path(folder, "pal.yaml"))
        yield classifier, *_party_costs(Match(Setup(tree, history=history), headless=True))


def _party_costs(match: Match) -> list[str]:
    party, saves = match.party, []
    while len(party.companions) < 3:
        match.step()
    for _ in range(SAVES):
        for _ in range(15):
            match.step()
        saves.append(cpu(lambda: party.save(id)))
    party.retrain()
    text = json.dumps(party.save(id))
    loads = [_load_costs(match, text) for _ in range(LOADS)]
    later = statistics.median(saves[1:]), min(saves[1:])
    times = saves[0], *later, cpu(party.history.to_json), *map(min, zip(*loads, strict=True))
    return [*map(duration, times), f"{len(text) / 1e6:.1f} MB"]


def _load_costs(match: Match, text: str) -> tuple[float, float]:
    """On the game's own thread, and with the fits that start again on others."""
    party = Party(match.setup.tree, match.level.size)
    for each in match.party.companions:
        party.join(each.name, SimpleBody(each.facts))
    own, whole = time.thread_time(), time.process_time()
    party.restore(json.loads(text))
    own = time.thread_time() - own
    for thread in threading.enumerate():
        if thread.name == "pardner-training":
            thread.join()
    return own, time.process_time() - whole


@table
def rewinding(given: Options) -> Rows:
    preload()
    yield "Game", "Rewind to", "Snapshot", "Load", "Rewind", "The same from tick 0"
    for name in ("towers", "caves", "turret"):
        match = Match(Setup(load(name)), headless=True)
        past, spent = Past(match), {}
        while not match.over and match.ticks < given.size(10 * SNAPSHOT_TICKS, SNAPSHOT_TICKS * 2):
            past.keep_up()
            spent[match.ticks] = cpu(match.step)
        last = (match.ticks - SNAPSHOT_TICKS // 2 - 1) // SNAPSHOT_TICKS
        for tick in (number * SNAPSHOT_TICKS + SNAPSHOT_TICKS // 2 for number in (last, 1)):
            costs = (
                *_rewind_costs(past, match, tick),
                sum(map(spent.get, range(tick), [0] * tick)),
            )
            yield name, f"tick {tick:,}", *map(duration, costs)


def _rewind_costs(past: Past, match: Match, tick: int) -> tuple[float, ...]:
    rewind = min(cpu(lambda: (past.go_to_snapshot(tick), past.play({}, tick))) for _ in range(3))
    setup = saved_setup(match.save(), match.setup.tree)
    return cpu(match.save), cpu(lambda: Match(setup, headless=True)), rewind
