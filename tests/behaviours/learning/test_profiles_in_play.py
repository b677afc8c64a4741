"""Whatever is saved, loaded or killed, a profile holds what the player did, once."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from random import Random

import pytest

from pardner import Party
from pardner.learners import History, LearningError, Profiles

TREE = """
opinions:
  care: {poles: [reckless, cautious], observe: [{event: bitten, toward: event.health, rate: 50%}]}
  nerve: {poles: [timid, bold]}
tree: {sequence: [{propose: rest}, ask_player]}
"""


@pytest.fixture
def sit(farm):
    return lambda name="Mum", **options: farm(TREE, profile=name, **options)


def held(name="Mum"):
    return [row.place[0] for row in Profiles().load(name).history("farm")]


def opinions(name="Mum"):
    saved = Profiles().load(name).opinions("farm")
    return {name: entry["value"] for name, entries in saved.items() for entry in entries}


def sow(game, *xs):
    for x in xs:
        game.show("drink", (x, 0))


def say_never(game):
    game.tick()
    game.party.answer(game.party.requests[0].id, "never")
    game.tick()


@pytest.fixture
def crash(tmp_path, monkeypatch):
    """`image()` is the disk as a kill would leave it now, and `reboot` goes on with only that."""
    numbers = count()

    class Crash:
        def image(self):
            copy = tmp_path / f"home-{next(numbers)}"
            shutil.copytree(Profiles().folder, copy / "profiles")
            return copy

        def reboot(self, image=None):
            monkeypatch.setenv("PARDNER_HOME", str(image or self.image()))

    return Crash()


def test_an_older_save_takes_no_opinion_from_the_profile(sit):
    game = sit()
    game.party.teach("nerve", "bold", 0.25)
    game.tick()
    save = game.party.save()
    game.party.teach("nerve", "bold", 0.5)
    game.party.event("bitten", health=2)
    game.tick()
    game.party.restore(save)
    game.party.close()
    assert opinions() == {"nerve": 1.75, "care": 1.5}


def test_play_on_another_players_save_moves_only_your_own_opinions(sit):
    dad = sit("Dad", opinions={"nerve": 0, "care": 0})
    sow(dad, 9)
    say_never(dad)
    game = sit(opinions={"nerve": 0})
    game.party.restore(dad.party.save())
    game.party.event("bitten", health=2)
    sow(game, 1)
    game.tick()
    game.party.close()
    assert (opinions(), held(), Profiles().load("Mum").bans("farm")) == ({"care": 1.5}, [1], ())
    assert opinions("Dad") == {"nerve": 0, "care": 0}


def test_a_lifted_ban_does_not_come_back_with_a_save(sit):
    say_never(game := sit())
    save = game.party.save()
    game.party.lift("rest")
    game.tick()
    game.party.restore(save)
    game.party.close()
    assert Profiles().load("Mum").bans("farm") == ()


def test_what_came_before_a_save_survives_a_kill_straight_after_it(sit, crash):
    sow(game := sit(), *range(30))
    save = game.party.save()
    crash.reboot()
    (game := sit()).party.restore(save)
    sow(game, 30, 31)
    game.party.close()
    assert held() == list(range(32))
    assert {row.episode for row in Profiles().load("Mum").history("farm")} == {"1"}
    assert json.loads(Profiles().path("Mum").read_text())["format"] == 2


def test_play_is_written_as_it_goes_on_even_if_the_game_is_paused(sit):
    sow(sit(), 1, 2)
    for _ in range(300):
        if held():
            break
        time.sleep(0.1)
    assert held() == [1, 2]


def test_a_profile_that_is_deleted_during_a_match_stays_deleted(sit):
    sow(game := sit(), 1)
    game.party.close()
    sow(game := sit(), 2)
    Profiles().delete("Mum")
    sow(game, 3)
    game.party.close()
    assert Profiles().names() == []


def test_a_profile_keeps_more_than_a_match_holds(sit):
    log = History(None)
    for at in range(5_200):
        log.record({}, "sow" if at % 6 == 0 else "rest", (at, 0))
    Profiles().import_history(log, "Mum", "farm")
    game, thinned = sit(), History.of(log)
    assert list(game.party.history) == list(thinned)
    sow(game, 5_200)
    game.party.close()
    assert held() == list(range(5_201))


def test_a_folder_that_cannot_be_written_is_reported_at_the_start(sit, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PARDNER_HOME", str(tmp_path / "file"))
    with pytest.raises(LearningError, match="cannot write in the folder"):
        sit()


def test_what_a_full_disk_refused_is_written_once_when_there_is_room(sit, monkeypatch):
    def full(file):
        raise OSError(28, "No space left on device")

    sow(game := sit(), 1, 2)
    with monkeypatch.context() as disk, pytest.raises(LearningError, match="No space"):
        disk.setattr(os, "fsync", full)
        game.party.close()
    game.party.save()
    assert held() == [1, 2]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM that can be caught")
def test_run_saves_all_of_its_play_when_it_is_told_to_end(tmp_path):
    command = ["run", "towers/script", "--profile", "Mum", "--ticks", "9999999", "--json"]
    command += ["--save-history", str(tmp_path / "all.csv")]
    run = subprocess.Popen([sys.executable, "-m", "pardner", *command], stdout=subprocess.PIPE)
    while run.poll() is None and not (
        Profiles().names() and len(Profiles().load("Mum").history("towers"))
    ):
        time.sleep(0.1)
    run.terminate()
    assert json.loads(run.communicate()[0])["outcome"] == "stopped"
    assert run.returncode == 128 + signal.SIGTERM
    played = len((tmp_path / "all.csv").read_text().splitlines()) - 1
    assert len(Profiles().load("Mum").history("towers")) == played


class Life:
    """A player's doings, beside what their profile should hold. Each deed has its own x."""

    def __init__(self, seed, make_party, facts, crash, monkeypatch):
        self.rng, self.make_party, self.facts = Random(seed), make_party, facts
        self.crash, self.monkeypatch = crash, monkeypatch
        self.xs, self.saves, self.party = count(), [], make_party()
        self.rows, self.undo, self.nerve = set(), [], 1.0

    def play(self):
        for _ in range(self.rng.randint(1, 4)):
            self.rows.add(x := next(self.xs))
            self.party.saw(self.facts(), "drink", (x, 0))

    def teach(self):
        pole = self.rng.choice(["bold", "timid"])
        self.party.teach("nerve", pole, 0.125)
        self.party.tick()
        self.nerve = min(2, max(0, self.nerve + (0.125 if pole == "bold" else -0.125)))

    def save(self):
        self.saves.append(json.loads(json.dumps(self.party.save())))
        self.check()

    def load(self):
        if self.saves:
            self.party.restore(self.rng.choice(self.saves))

    def forget_in_play(self):
        rows = [row for row in self.party.history if self.rng.random() < 0.2]
        self.party.forget(row.id for row in rows)
        self.party.tick()
        self.rows -= {row.place[0] for row in rows}

    def forget(self):
        self.save()
        gone = {x for x in sorted(self.rows) if self.rng.random() < 0.3}
        if gone and self.survives(
            lambda: Profiles().forget("Mum", "farm", where=lambda row: row.place[0] in gone),
            self.rows - gone,
        ):
            self.undo = [*self.undo, gone][-10:]

    def undo_forget(self):
        self.save()
        if self.undo and self.survives(
            lambda: Profiles().undo_forget("Mum"), self.rows | self.undo[-1]
        ):
            self.undo.pop()

    def import_(self):
        self.save()
        log, xs = History(), [next(self.xs) for _ in range(3)]
        for x in xs:
            log.record({"raining": True}, "drink", (x, 0))
        if self.survives(
            lambda: Profiles().import_history(log, "Mum", "farm", overwrite=True), set(xs)
        ):
            self.undo = []

    def restart(self):
        self.save()
        self.survives(self.party.close, self.rows)
        self.party.close()
        self.party = self.make_party()

    def kill(self):
        """Even half-way through a write."""
        self.save()
        size, lost = Profiles().path("Mum").stat().st_size, next(self.xs)
        self.party.saw(self.facts(), "drink", (lost, 0))
        self.party.save()
        self.go_on_from(self.crash.image())
        path = Profiles().path("Mum")
        os.truncate(path, self.rng.randrange(size, path.stat().st_size))
        self.party = self.make_party()

    def survives(self, step, rows_after):
        """It may be killed as any file is synced, moved or deleted. True if it took effect."""
        images = []
        with self.monkeypatch.context() as disk:
            for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
                disk.setattr(owner, name, self.imaging(getattr(owner, name), images))
            step()
        if images and self.rng.random() < 0.5:
            self.go_on_from(self.rng.choice(images))
            self.party = self.make_party()
            if set(held()) != rows_after:
                return False
        self.rows = rows_after
        return True

    def imaging(self, function, images):
        def call(*given, **named):
            images.append(self.crash.image())
            return function(*given, **named)

        return call

    def go_on_from(self, image):
        self.party.close()
        self.crash.reboot(image)

    def check(self):
        assert held() == sorted(self.rows)
        assert opinions().get("nerve", 1) == self.nerve


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_was_saved_is_lost_or_doubled(seed, tree, farm, crash, monkeypatch):
    # Only the steps below write, so that the disk is still while it is copied.
    monkeypatch.setattr("threading.Timer.start", lambda timer: None)
    played = tree(TREE, farm.game)
    life = Life(seed, lambda: Party(played, (9, 9), profile="Mum"), farm.Facts, crash, monkeypatch)
    life.party.close()
    life.party = life.make_party()
    steps = [life.play] * 5 + [life.teach, life.load, life.forget, life.undo_forget] * 2
    steps += [life.save, life.forget_in_play, life.import_, life.restart, life.kill]
    for _ in range(70):
        life.rng.choice(steps)()
    life.party.close()
    life.check()
