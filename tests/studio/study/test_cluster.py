"""Studies on a real cluster."""

import socket
from pathlib import Path

import pytest

from pardner.studio.study import cluster as cluster_module

distributed = pytest.importorskip("distributed")

TIMES = ("training_ms", "decision_us", "cpu_seconds")
STUDY = "{trees: thrower.yaml, levels: pub.yaml, seeds: 6, vary: {aim: [10, 20]}}"


def without_times(rows):
    return [{key: value for key, value in row.items() if key not in TIMES} for row in rows]


def test_a_cluster_gives_the_same_results_and_outlives_its_workers(pub, cluster, monkeypatch):
    towers = "{trees: towers/random, seeds: 2, seconds: 60}"
    for text in (towers, STUDY):
        assert pub.study(text, "--cluster", cluster, "--out", "there").code == 0
        assert pub.study(text, "--out", "here").code == 0
        rows = pub.rows("there/results.csv")
        assert rows and without_times(rows) == without_times(pub.rows("here/results.csv"))

    # The workers have imported the old version of this module, and don't have the file.
    pub.write("bull.txt", "40")
    reads = "int(Path(__file__).with_name('bull.txt').read_text())"
    pub.write("darts_board.py", f"from pathlib import Path\nBULL = {reads}")
    pub.write("pub.yaml", "{raises_on: 1, dies_on: 2}")
    outcome = pub.study(STUDY.replace("10, 20", "10"), "--cluster", cluster, "--json")
    assert (outcome.code, outcome.json["played"]) == (1, 4)
    errors = [row["error"] for row in pub.rows()]
    assert "the board fell down" in errors[1] and "worker died" in errors[2]
    assert {row["miss"] for row in pub.rows()} == {"30", ""}

    # The second run tries the fatal match again, and so loses the last worker.
    monkeypatch.setattr(cluster_module, "NO_WORKER_SECONDS", 0)
    outcome = pub.study(STUDY.replace("10, 20", "10").replace("6", "9"), "--cluster", cluster)
    assert outcome.code == 1 and "has had no worker" in outcome.err
    assert len(list(Path("s-results/matches").iterdir())) == 4


def test_a_match_that_never_ends_costs_only_its_worker(pub, cluster, monkeypatch):
    """The rest are played by the other one."""
    monkeypatch.setattr(cluster_module, "START_UP_SECONDS", 60)
    assert pub.study(STUDY, "--cluster", cluster, "--seeds", 1).code == 0
    monkeypatch.setattr(cluster_module, "START_UP_SECONDS", 0)
    pub.write("pub.yaml", f"{{stalls_on: 0, stalls_while: {pub.write('stall', '')}}}")
    text = "{trees: thrower.yaml, levels: pub.yaml, seeds: 3, timeout: 2}"
    outcome = pub.study(text, "--cluster", cluster, "--jobs", 1, "--json")
    (failure,) = outcome.json["failures"]
    assert outcome.json["played"] == 2 and "stopped after 2 s" in failure["error"]


def test_a_scheduler_that_is_not_there_is_an_error_with_its_address(pub, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        outcome = pub.study(STUDY, "--cluster", address)
    assert outcome.code == 1 and f"can't reach a Dask scheduler at {address}" in outcome.err
