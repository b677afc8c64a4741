"""`pardner profile forget`, and importing a history."""

from pathlib import Path

import pytest
from diaries import Run

from pardner.learners import Profiles

PLAYED = [("wall", 10), ("tower", 200), ("wall", 150), ("mine", 0), ("wall", 300)]


def played():
    history = Profiles().load("Mum").history("towers")
    return [(row.action, row.state["me.gold"]) for row in history]


def play_on(run):
    run.play("heal", {"me.gold": 1}).close()


@pytest.fixture(autouse=True)
def mum():
    run = Run()
    for action, gold in PLAYED:
        run.play(action, {"me.gold": gold})
    run.judge("nerve", 0.5).close()


@pytest.mark.parametrize(
    ("options", "gone"),
    [
        (["--action", "wall"], [0, 2, 4]),
        (["--action", "wall", "--action", "mine"], [0, 2, 3, 4]),
        (["--where", "me.gold > 100"], [1, 2, 4]),
        (["--where", "action != wall and me.gold < 5"], [3]),
        (["--last", "2"], [3, 4]),
        (["--last", "99"], [0, 1, 2, 3, 4]),
        (["--action", "wall", "--where", "me.gold < 200", "--last", "1"], [2]),
    ],
)
def test_forgetting_can_be_tried_done_and_undone(pardner, options, gone):
    before = Profiles().load("Mum").history("towers").to_json()
    tried = pardner("profile", "forget", "Mum", *options, "--dry-run", "--json").json
    assert (tried["demonstrations"], played()) == (gone, PLAYED)
    assert "Forgot, in towers" in pardner("profile", "forget", "Mum", *options).out
    assert played() == [row for at, row in enumerate(PLAYED) if at not in gone]
    pardner("profile", "forget", "Mum", "--undo")
    assert Profiles().load("Mum").history("towers").to_json() == before


def test_undoing_goes_back_step_by_step_and_keeps_later_play(pardner):
    pardner("profile", "forget", "Mum", "--opinion", "nerve")
    assert (Profiles().load("Mum").opinions("towers"), played()) == ({}, PLAYED)
    pardner("profile", "forget", "Mum", "--last", 2)
    play_on(Run())
    for _ in range(2):
        assert pardner("profile", "forget", "Mum", "--undo").code == 0
    assert played() == [*PLAYED, ("heal", 1)]
    assert Profiles().load("Mum").opinions("towers")["nerve"][0]["value"] == 1.5
    assert "nothing that can be brought back" in pardner("profile", "forget", "Mum", "--undo").err


def test_a_match_under_way_does_not_bring_back_what_was_forgotten():
    playing = Run()
    Profiles().forget("Mum", "towers", action="wall")
    play_on(playing)
    assert played() == [("tower", 200), ("mine", 0), ("heal", 1)]


def test_what_a_match_forgets_stays_gone_though_another_saved_first():
    playing = Run()
    play_on(Run())
    playing.forget([0, 2, 4]).close()
    assert played() == [("tower", 200), ("mine", 0), ("heal", 1)]


def test_deleting_a_profile_deletes_what_it_had_forgotten():
    Profiles().forget("Mum", "towers", last=1)
    Profiles().delete("Mum")
    assert list(Profiles().folder.glob("Mum*")) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "give --action"),
        (["--undo", "--last", "1"], "only --undo"),
        (["--action", "wal"], "the actions are: wall, tower, mine"),
        (["--action", "wal", "--action", "mine"], "no demonstration of 'wal'"),
        (["--opinion", "nerv"], "the opinions are: nerve"),
        (["--where", "me.glod > 1"], "did you mean 'gold'"),
        (["--where", "me.gold"], "me.gold"),
        (["--where", "random() < 0.5"], "the same value every time"),
        (["--where", "time > 3"], "does not keep 'time'"),
    ],
)
def test_a_mistake_forgets_nothing(pardner, options, message):
    outcome = pardner("profile", "forget", "Mum", *options)
    assert (outcome.code != 0, played()) == (True, PLAYED)
    assert message in outcome.err


def test_an_exported_history_can_be_edited_and_imported(pardner, tmp_path):
    log = tmp_path / "mum.csv"
    pardner("profile", "export", "Mum", log)
    log.write_text(log.read_text().replace("tower", "heal"))
    assert "--game" in pardner("profile", "import", log).err
    assert "already has" in pardner("profile", "import", log, "--game", "towers").err
    assert pardner("profile", "import", log, "--game", "towers", "--force").code == 0
    assert played() == [PLAYED[0], ("heal", 200), *PLAYED[2:]]
    assert "nerve" in Profiles().load("Mum").opinions("towers")


def test_a_forget_that_fails_leaves_nothing_to_undo(pardner, monkeypatch):
    def replace(source, target, usual=Path.replace):
        if Path(target).suffix == ".pending":
            raise OSError(28, "No space left on device")
        return usual(source, target)

    with monkeypatch.context() as disk:
        disk.setattr(Path, "replace", replace)
        assert "No space" in pardner("profile", "forget", "Mum", "--last", 2).err
    assert "nothing that can be brought back" in pardner("profile", "forget", "Mum", "--undo").err
    assert played() == PLAYED


def test_an_import_names_what_the_game_does_not_have(pardner, write):
    log = write("dad.tsv", "action\tglod\nbuild_wal\t5\n")
    said = pardner("profile", "import", log, "--game", "towers").err
    assert "no action called 'build_wal'; did you mean 'build_wall'" in said
    assert "no feature called 'glod'; did you mean 'gold'" in said
    assert "did you mean 'towers'" in pardner("profile", "import", log, "--game", "towrs").err
    assert Profiles().load("dad").history("towers").counts() == {"build_wal": 1}
