"""Stopping at any tick, loading and going on gives the run that was never stopped."""

import json
import random
import subprocess
import sys
from contextlib import nullcontext

import pytest

from pardner import Game, SimpleBody, load
from pardner.games import Playable, Saving, check_game
from pardner.games.kit.grid import Grid
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.paths import DistanceMap, Paths
from pardner.games.kit.save_files import read_save, saved_setup, write_save

# A tree, a level, a bot, and the last tick at which to stop.
RUNS = [
    ("towers", "quick", "typical", 900),
    ("towers", "single-wall", "architect", 500),
    ("towers", "random", "random", 500),
    ("caves", "cave", "explorer", 700),
    ("caves", "den", "fighter", 700),
    ("turret", "yard", "steady", 1200),
    ("turret", "training", "novice", 1500),
    ("turret", "siege", "rush", 900),
    ("turret", "yard", "still", 300),
]
MORE_TICKS = 120


def loaded(save, tree):
    return Match(saved_setup(json.loads(json.dumps(save)), tree), headless=True)


def step_to(match, tick):
    while match.ticks < tick and not match.over:
        match.step()


def unsaved(first, second, differences):
    listed = {
        **first.playable.saving.caches,
        Paths: ("_version", "_graph", "_cuts", "_maps", "_parts"),
    }
    listed[DistanceMap] = listed[Grid] = ("_steps", "_pinches")
    return differences(
        (first.world, first._bot),
        (second.world, second._bot),
        ignoring=tuple(first.playable.saving.fixed),
        caches=lambda cls: [name for each in cls.__mro__ for name in listed.get(each, ())],
    )


@pytest.mark.parametrize(("seed", "run"), list(enumerate(RUNS)))
def test_a_loaded_match_is_the_match_that_was_saved(seed, run, differences):
    name, level, player, latest = run
    tree, stops = load(name), random.Random(seed).sample(range(latest), 2)
    first = Match(Setup(tree, level, player, seed), headless=True)
    for stop in sorted(stops):
        step_to(first, stop)
        second = loaded(first.save(), tree)
        assert second.dropped == [] and unsaved(first, second, differences) == []
        for match in (first, second):
            step_to(match, match.ticks + MORE_TICKS)
        assert second.result() == first.result()
        first = second


# What each of the farm's actions, and its event, stand for.
FARM_WORDS = ("sow", "water", "rest", "shout", "dawn")
WORDS = {
    "towers": ("build_wall", "move", "wait", "mine", "player_works"),
    "caves": ("explore", "move", "wait", "chop_wood", "player_works"),
    "turret": ("move", "sneak", "duck", "fire", "player_hits"),
}


@pytest.mark.parametrize("seed", range(6))
def test_a_random_tree_ends_the_same_however_often_it_is_loaded(seed, random_tree, tree):
    game, text = list(WORDS)[seed % 3], random_tree(seed)
    for old, new in zip(FARM_WORDS, WORDS[game], strict=True):
        text = text.replace(f'"{old}"', f'"{new}"')
    text = text.replace('"foes"', "[3]")
    grown = tree(json.dumps({"game": game, **json.loads(text)}))
    setup = Setup(grown, "den" if game == "caves" else None, seed=seed)
    whole, broken = Match(setup, headless=True), Match(setup, headless=True)
    for stop in sorted(random.Random(seed).sample(range(500), 3)):
        step_to(broken, stop)
        broken = loaded(broken.save(), grown)
    for match in (whole, broken):
        step_to(match, 520)
    assert broken.result()["digest"] == whole.result()["digest"]


GO_ON = """
import json, sys
from pathlib import Path
from pardner import load
from pardner.games.kit.match import Match
from pardner.games.kit.save_files import read_save, saved_setup, tree_of
for file in sys.argv[2:]:
    save = read_save(Path(file))
    match = Match(saved_setup(save, load(tree_of(save))))
    while match.ticks < save["tick"] + int(sys.argv[1]) and not match.over:
        match.step()
    print(match.result()["digest"])
"""


def test_a_new_process_goes_on_to_the_same_digest_even_during_a_training(tmp_path):
    files, digests = [], []
    for name in ("towers/mimic", "caves", "turret"):
        match = Match(Setup(load(name), seed=3), headless=True)
        step_to(match, 200)
        while name == "towers/mimic" and not is_training(match):
            assert not match.over
            match.step()
        files.append(tmp_path / f"{len(files)}.save")
        write_save(files[-1], match.save())
        step_to(match, match.ticks + MORE_TICKS)
        digests.append(match.result()["digest"])
    command = [sys.executable, "-c", GO_ON, str(MORE_TICKS), *files]
    assert subprocess.check_output(command, text=True).split() == digests


def is_training(match):
    trainers = match.runtime.learning.trainers.values()
    return any(each.due is not None and each._examples() for _, each in trainers)


def test_one_who_has_left_is_still_in_the_result():
    tree = load("caves")
    first = Match(Setup(tree, "den"), headless=True)
    step_to(first, 60)
    person = first.world.expedition.companions[0]
    person.health = 0
    first.world.bury(person)
    second = loaded(first.save(), tree)
    assert person.name in [each["name"] for each in second.result()["companions"]]
    assert second.result() == first.result()


class Drifter:
    outcome = None

    def __init__(self, stage):
        self.score, self.drift, self.extra = 0, 0, None
        stage.party.join("Ada", SimpleBody(Nothing()))

    def step(self, inputs):
        self.drift += 1
        self.score += self.drift

    def metrics(self):
        return {}

    def scene(self):
        return None


class Hoarder(Drifter):
    def step(self, inputs):
        self.extra = iter(())


class Nothing:
    pass


@pytest.mark.parametrize(
    ("world", "caches", "problem"),
    [
        (Drifter, {}, None),
        (Drifter, {Drifter: {"drift": None}}, "loaded on tick 150 goes on differently"),
        (Hoarder, {}, "holds a tuple_iterator, which can't be saved"),
    ],
)
def test_check_game_finds_what_a_game_does_not_save(world, caches, problem):
    playable = Playable(world, saving=Saving([__name__], caches=caches))
    with pytest.raises(AssertionError, match=problem) if problem else nullcontext():
        check_game(Game("drift", Nothing, playable=lambda: playable))


SAVE_FOR_EVER = """
import os, random, signal, sys, time
from pathlib import Path
from pardner.engine.saving import sealed
from pardner.games.kit.save_files import read_save, write_save
path, chance, ticks = Path(sys.argv[1]), random.Random(0), set()
saves = [sealed("match", "g", tick, world=str(tick) * 200_000) for tick in range(3)]
write_save(path, saves[0])
for _ in range(200):
    begun, beginning = os.pipe()
    if not (child := os.fork()):
        os.write(beginning, b".")
        while True:
            write_save(path, chance.choice(saves))
    os.read(begun, 1)
    time.sleep(chance.uniform(0, 0.004))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(begun), os.close(beginning)
    assert read_save(path) in saves
print(len(list(path.parent.glob(".*.tmp"))))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_200_kills_during_a_save_never_lose_the_last_good_one(tmp_path):
    command = [sys.executable, "-c", SAVE_FOR_EVER, tmp_path / "a.save"]
    cut_short = int(subprocess.check_output(command, text=True))
    assert cut_short > 0 and read_save(tmp_path / "a.save")["game"] == "g"
