"""A trace among other programs, and under names that SQLite would take for something else."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pardner.engine.trace import Trace, TraceError, database
from pardner.engine.trace import format as trace_format

READING = "BEGIN; SELECT * FROM chunks"
EDITING = "BEGIN; DELETE FROM meta"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="an open file stays put there")


def holding(path, statements):
    other = sqlite3.connect(path)
    other.executescript(statements)
    return closing(other)


def ticks_in(path):
    with Trace(path) as trace:
        assert trace.about("game") == "farm"
        return [step.tick for step in trace.steps()]


@pytest.fixture
def game(farm, monkeypatch):
    monkeypatch.setattr(database, "_LAST_WAIT_MS", 10)
    game = farm("tree: {wait: 0.2}")
    game.tick(50)
    return game


@pytest.mark.parametrize("statements", [READING, EDITING, "BEGIN EXCLUSIVE"])
def test_a_run_goes_on_while_its_trace_is_locked(game, statements):
    with holding(game.path, statements):
        game.tick(400)
    game.party.close()
    assert ticks_in(game.path) == list(range(450))


@posix_only
@pytest.mark.parametrize("statements", [READING, EDITING])
def test_a_trace_that_is_still_locked_at_the_end_is_whole(game, statements):
    with holding(game.path, statements):
        game.tick(400)
        game.party.close()
        assert ticks_in(game.path) == list(range(450))
    assert list(game.path.parent.glob("*.trace")) == [game.path]


def test_a_locked_trace_that_cannot_be_replaced_is_finished_beside_it(game, monkeypatch, caplog):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse)
    with holding(game.path, READING):
        game.tick(400)
        game.party.close()
    (copy,) = set(game.path.parent.glob("*.trace")) - {game.path}
    assert copy.name in caplog.text and ticks_in(copy) == list(range(450))


@posix_only
def test_a_trace_that_is_being_read_can_be_recorded_over(game, pardner):
    game.party.close()
    with holding(game.path, READING):
        assert pardner("run", "towers/idle", "--ticks", 7, "--trace", game.path).code == 0
    with Trace(game.path) as trace:
        assert trace.ticks == 7


def test_a_locked_trace_is_not_called_damaged(game, monkeypatch):
    game.party.close()
    monkeypatch.setattr(trace_format, "LOCK_WAIT_SECONDS", 0.01)
    with holding(game.path, "BEGIN EXCLUSIVE"), pytest.raises(TraceError, match="another program"):
        Trace(game.path)


@pytest.mark.skipif(sys.platform == "win32", reason="no file has such a name there")
@pytest.mark.parametrize("name", [":memory:", "file:x.trace", "file:x?mode=memory"])
def test_a_traces_name_is_only_a_name(name, pardner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert pardner("run", "towers/idle", "--ticks", 7, "--trace", name).code == 0
    assert [each.name for each in tmp_path.iterdir()] == [name]
    assert pardner("replay", name, "--json").json["ticks"] == 7
