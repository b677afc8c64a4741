import contextlib
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from pardner.studio.study import pool
from pardner.studio.study.code import open_plugins
from pardner.studio.study.planning import plan_study

STUDY = "{trees: thrower.yaml, levels: pub.yaml, seeds: 2}"


@pytest.fixture
def stalling(pub):
    """Seed 1 never ends."""
    pub.write("pub.yaml", f"{{stalls_on: 1, stalls_while: {pub.write('stall', '')}}}")
    yield pub
    Path("stall").unlink()


def test_a_match_that_never_ends_is_stopped_and_no_wait_is_endless(stalling, monkeypatch):
    waits, wait = [], pool.wait
    monkeypatch.setattr(pool, "wait", lambda *given: waits.append(given[1]) or wait(*given))
    outcome = stalling.study(STUDY.replace("}", ", timeout: 1s}"), "--json")
    (failure,) = outcome.json["failures"]
    assert (outcome.code, outcome.json["played"]) == (1, 1)
    assert "stopped after 1 s" in failure["error"] and "--seed 1" in failure["command"]
    # On Windows, a wait with no timeout can't be interrupted.
    assert max(waits) <= 1


def test_workers_end_with_a_study_that_is_killed(stalling):
    stalling.write("s.yaml", STUDY.replace("2", "[1]"))
    command = [sys.executable, "-m", "pardner", "study", "s.yaml", "--plugin", "darts.py"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as study:
        while not (Path("stall.pid").exists() and (pid := Path("stall.pid").read_text())):
            assert study.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(pid))
        study.kill()
    with contextlib.suppress(psutil.NoSuchProcess):
        deadline = time.monotonic() + 20
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline, "the worker is still playing"
            time.sleep(0.05)


def job_of(pub, more=""):
    path = pub.write("s.yaml", f"trees: thrower.yaml\n{more}")
    return plan_study(path, [Path("darts.py")]).variants[0].job


def test_a_plug_ins_data_goes_with_it_and_is_in_the_key(pub):
    board = (
        'BULL = int((__import__("pathlib").Path(__file__).parent / "sizes/bull.txt").read_text())'
    )
    pub.write("darts_board.py", board)
    for name in ("sizes/bull.txt", "sizes/diary.txt", "maps/den.txt"):
        pub.write(name, "30")
    job = job_of(pub, "data: maps")
    pub.write("sizes/bull.txt", "40")
    assert job_of(pub, "data: maps").key != job.key
    del sys.modules["darts_board"]
    open_plugins(job.code.plugins, is_local=False)
    try:
        there = Path(sys.modules["darts_board"].__file__).parent
        assert there != Path.cwd() and sys.modules["darts_board"].BULL == 30
        assert {each.name for each in there.rglob("*.txt")} == {"bull.txt", "den.txt"}
    finally:
        open_plugins((), is_local=False)


@pytest.mark.parametrize(("data", "cause"), [("nope", "no file or folder"), ("..", "plug-in's")])
def test_data_that_cannot_be_sent_is_refused_at_its_line(pub, data, cause):
    outcome = pub.study(f"trees: thrower.yaml\ndata: {data}")
    assert outcome.code == 1 and "s.yaml:2:7" in outcome.err and cause in outcome.err
