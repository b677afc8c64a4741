"""Training in another process."""

import pickle
import subprocess
import sys
import time
from random import Random

import psutil
import pytest

from pardner import load
from pardner.behaviours.learning.workshop import WORKSHOP, Workshop
from pardner.games.kit.match import Match, Setup
from pardner.learners import CLASSIFIERS, ClassifierSettings, History
from pardner.learners.classifiers.fitting import fit_snapshot
from pardner.learners.training import on_one_core

GAME = """
    import sys
    from pardner import load
    from pardner.games.kit.match import Match, Setup

    print("once")
    Match(Setup(load("turret"), ticks=40)).run()
    print("played", flush=True)
    sys.stdin.read()
"""


def history():
    made, rng = History(), Random(0)
    for _ in range(450):
        state = {"gold": rng.randrange(200), "foe": rng.choice(["rat", "bat", None])}
        made.record(state, "mine" if state["gold"] < 80 else rng.choice(["sow", "rest"]))
    return made


@pytest.fixture
def only_elsewhere(monkeypatch):
    def fail(*_):
        raise AssertionError("it was fitted in the game's own process")

    monkeypatch.setattr("pardner.learners.classifiers.kinds.build", fail)
    monkeypatch.setattr("pardner.learners.places.weights.minimised", fail)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_a_model_that_has_crossed_answers_explains_and_learns_alike(kind, request):
    rows = history()
    order = (rows.snapshot(), ClassifierSettings(kind), 7, (), None)
    here = on_one_core(fit_snapshot, *order)
    request.getfixturevalue("only_elsewhere")
    there = WORKSHOP.fit(fit_snapshot, *order)
    for row in list(rows)[::15]:
        ours, theirs = (model.rank(row.state, row.previous) for model in (here, there))
        assert (ours.choices, ours.evidence()) == (theirs.choices, theirs.evidence())
        here.saw(row)
        there.saw(row)


@pytest.mark.parametrize(("game", "ticks"), [("towers", 1200), ("caves", 400)])
def test_a_match_has_the_same_digest_though_its_worker_is_killed(game, ticks, request, caplog):
    setup = Setup(load(game), ticks=ticks)
    expected = Match(setup, headless=True).run().result()
    request.getfixturevalue("only_elsewhere")
    with Match(setup) as match:
        first = WORKSHOP._process
        while not match.over:
            match.step()
            if match.ticks == ticks // 2:
                first.kill()
        assert match.result() == expected
    assert WORKSHOP._process not in (first, None)
    assert "could not be trained" not in caplog.text


def test_a_fit_that_fails_there_raises_its_own_error():
    with pytest.raises(KeyError, match="unheard_of"):
        WORKSHOP.fit(
            fit_snapshot, history().snapshot(), ClassifierSettings("unheard_of"), 0, (), None
        )


def test_if_the_worker_will_not_start_the_thread_fits_and_says_so(caplog):
    workshop = Workshop()
    workshop.command = [sys.executable, "-c", ""]
    order = (history().snapshot(), ClassifierSettings("knn"), 0, (), None)
    assert [workshop.fit(fit_snapshot, *order).examples for _ in range(2)] == [450, 450]
    assert caplog.text.count("the training process would not start") == 1


@pytest.mark.parametrize("says", [b"", pickle.dumps(["ready"])], ids=["starting", "fitting"])
def test_a_worker_that_hangs_is_not_waited_for(says, monkeypatch):
    monkeypatch.setattr("pardner.behaviours.learning.workshop.PATIENCE_SECONDS", 0.3)
    workshop = Workshop()
    workshop.command = [
        sys.executable,
        "-c",
        f"import os, time; os.write(1, {says}); time.sleep(999)",
    ]
    order = (history().snapshot(), ClassifierSettings("knn"), 0, (), None)
    assert workshop.fit(fit_snapshot, *order).examples == 450


@pytest.mark.parametrize("ending", ["kill", "exit"])
def test_a_script_needs_no_main_guard_and_its_worker_ends_with_it(write, ending):
    command = [sys.executable, write("game.py", GAME)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert [game.stdout.readline().strip() for _ in range(2)] == [b"once", b"played"]
        [worker] = psutil.Process(game.pid).children()
        game.kill() if ending == "kill" else game.stdin.close()
    deadline = time.monotonic() + 20
    while is_working(worker) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_working(worker)


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
