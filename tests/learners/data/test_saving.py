import os

import pytest

from pardner.learners import History, LearningError, read_csv, write_csv


@pytest.fixture
def history():
    history = History()
    history.record({"gold": 3}, "mine")
    return history


def test_a_file_that_another_program_has_open_is_saved_beside_it(history, write, held_open):
    path = write("logs/log.csv", "action\nold\n")
    with held_open(path), pytest.raises(LearningError, match="another program") as caught:
        write_csv(history, path)
    (spare,) = set(path.parent.iterdir()) - {path}
    assert spare.name in caught.value.hint and spare.suffix == ".csv"
    assert [row.action for file in (path, spare) for row in read_csv(file)] == ["old", "mine"]


def test_a_save_clears_away_only_the_drafts_of_killed_runs(history, write, tmp_path):
    abandoned, under_way = write(f".{'a' * 32}.tmp", ""), write(f".{'b' * 32}.tmp", "")
    the_users = write(".notes.tmp", "")
    for old in (abandoned, the_users):
        os.utime(old, (0, 0))
    write_csv(history, tmp_path / "log.csv")
    assert set(tmp_path.glob("*.tmp")) == {under_way, the_users}


@pytest.mark.parametrize("cell", ["x" * 131_073, '"' + "x\n" * 70_000 + '"'], ids=["one", "many"])
def test_a_cell_that_is_too_long_is_refused_with_the_limit(write, cell):
    with pytest.raises(LearningError, match="over the limit of 131,072 characters") as caught:
        read_csv(write("log.csv", f"action,note\nmine,{cell}\n".encode()))
    assert caught.value.line == 2
    assert ("quotation" in caught.value.hint) == ("\n" in cell)
