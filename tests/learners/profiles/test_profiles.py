import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from diaries import Run

from pardner.learners import LearningError, Opinion, OpinionSettings, Profiles
from pardner.learners.profiles import storage


@pytest.fixture
def profiles(tmp_path, monkeypatch, samples):
    monkeypatch.setenv("PARDNER_HOME", str(tmp_path))
    profiles = Profiles()
    profiles.import_file(samples / "profile_1.json", "Mum")
    return profiles


def test_format_1_loads(profiles, tmp_path):
    profile = profiles.load("mum")
    leader = Opinion(OpinionSettings(("follow", "lead")))
    leader.restore(profile.opinions("towers")["leader"])
    assert profiles.path("MUM") == tmp_path / "profiles" / "Mum.json"
    assert (leader.value(), leader.pole()) == (1, "lead")
    assert profile.bans("towers") == ("delete_tower",)
    assert profile.history("towers").get(3).state == {"gold": 12.5, "hurt": True}
    assert len(profile.history("caves")) == 0


def test_what_a_tree_or_game_has_lost_is_kept(profiles):
    Run().play("cast", {"mana": 3}).judge("tactics", 0.1).close()
    again = profiles.load("Mum")
    assert list(again.opinions("towers")) == ["leader", "danger", "tactics"]
    assert again.history("towers").features == ["gold", "enemy", "hurt", "mana"]
    assert again.bans("towers") == ("delete_tower",)


def test_two_games_open_at_once_keep_each_others_saves(profiles):
    for run in Run().ban("delete_tower", False), Run(game="caves").ban("bomb"):
        run.close()
    assert [profiles.load("Mum").bans(game) for game in ("towers", "caves")] == [(), ("bomb",)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}}}\n", "", "not JSON"),
        ('{"format":2,"games"', '{"format":3,"games"', "format 3"),
        ('{"format":2,"games"', '{"games"', "no format number"),
        ('{"format":1,"features"', '{"format":3,"features"', "format 3"),
        ("}}}\n", '}}}\n\x1e["towers",{"kind":"ban"}]\n', "damaged"),
        ("1.6", "NaN", "saved opinion"),
        ('["delete_tower"]', "7", "damaged"),
        ('"id":3', '"id":0', "out of order"),
        ('"action":"heal",', "", "'action' is missing"),
        ("[4,7]", "4", "damaged"),
    ],
)
def test_a_damaged_or_newer_profile_is_reported_and_left(profiles, old, new, cause):
    path = profiles.path("Mum")
    text = path.read_text().replace(old, new)
    path.write_text(text)
    for attempt in (lambda: profiles.load("Mum"), Run, lambda: profiles.lift("Mum", "towers", "a")):
        with pytest.raises(LearningError, match=cause) as caught:
            attempt()
        assert caught.value.file == str(path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    "name", ["", ".", "..", "../up", "a/b", "a\\b", "C:a", "a\0", "a\n", "NUL", "a" * 61]
)
def test_a_name_stays_inside_the_folder(profiles, name):
    for attempt in (profiles.load, profiles.delete, Run):
        with pytest.raises(LearningError, match="cannot be the name"):
            attempt(name)


def test_export_import_and_delete_overwrite_nothing(profiles, tmp_path):
    file = tmp_path / "Zoë's pal.json"
    profiles.export("Mum", file)
    assert profiles.import_file(file).to_json() == profiles.load("Mum").to_json()
    for attempt in (lambda: profiles.export("Mum", file), lambda: profiles.import_file(file)):
        with pytest.raises(LearningError, match="already"):
            attempt()
    profiles.delete("Mum")
    assert profiles.names() == ["Zoë's pal"]


DIES_WHILE_SAVING = """
import os, sys, filelock
from pardner.learners import History, Profiles
history = History()
for number in range(1000):
    history.record({"number": number}, "new")
calls = 0
def die_at_last(frame, event, function):
    global calls
    steps = ("open", "TextIOWrapper.write", "fsync", "replace")
    is_ours = "filelock" not in frame.f_code.co_filename
    if event == "c_return" and is_ours and function.__qualname__ in steps:
        calls += 1
        if calls == int(sys.argv[1]):
            os._exit(9)
sys.setprofile(die_at_last)
Profiles().import_history(history, "Mum", "caves", overwrite=True)
"""


def test_dying_at_any_step_of_a_save_loses_nothing(profiles):
    before, outcomes = profiles.load("Mum").to_json(), []
    for step in range(1, 12):
        died = subprocess.call([sys.executable, "-P", "-c", DIES_WHILE_SAVING, str(step)])
        saved = json.loads(profiles.path("Mum").read_text())
        assert saved["games"]["towers"]["history"] == before["games"]["towers"]["history"]
        outcomes.append((died, saved == before))
        if not died:
            break
    assert outcomes[-1] == (0, False)
    assert outcomes.count((9, True)) >= 3
    assert profiles.names() == ["Mum"]
    assert not list(profiles.folder.glob("*.tmp"))


def test_two_runs_from_one_profile_both_leave_what_they_learned(profiles):
    known, runs = learned(profiles), {"first": Run().ban("delete_tower", False), "second": Run()}
    for name, run in runs.items():
        run.play(name).judge(name, 0.5).ban(name).close()
    for run in runs.values():
        run.close()
    saved = profiles.load("Mum")
    assert [row.action for row in saved.history("towers")] == [*known, "first", "second"]
    assert saved.opinions("towers").keys() >= {"leader", "first", "second"}
    assert saved.bans("towers") == ("first", "second")


def learned(profiles):
    return [row.action for row in profiles.load("Mum").history("towers")]


def test_runs_that_end_together_all_leave_what_they_learned(profiles, monkeypatch):
    known, sync = learned(profiles), os.fsync
    runs = [Run().play(action) for action in "abcd"]
    monkeypatch.setattr(os, "fsync", lambda file: (time.sleep(0.05), sync(file)))
    with ThreadPoolExecutor(len(runs)) as threads:
        list(threads.map(lambda run: run.close(), runs))
    assert sorted(learned(profiles)) == sorted([*known, *"abcd"])


def test_a_profile_that_another_program_has_open_loses_nothing(profiles, held_open, caplog):
    known = learned(profiles)
    with held_open(profiles.path("Mum")):
        for action in "ab":
            Run().play(action).close()
        assert learned(profiles) == [*known, "a", "b"]
    assert "another program has the profile 'Mum' open" in caplog.text
    assert learned(profiles) == [*known, "a", "b"]
    assert [each.name for each in profiles.folder.glob("[!.]*")] == ["Mum.json"]


def test_a_deleted_profile_does_not_come_back_from_a_save_that_was_waiting(profiles, held_open):
    with held_open(profiles.path("Mum")):
        Run().play("a").close()
    profiles.delete("Mum")
    assert not list(profiles.folder.glob("[!.]*"))


@pytest.mark.parametrize("had_gone", [True, False], ids=["forgotten", "killed half-way"])
def test_format_1_of_what_was_forgotten_can_be_brought_back(profiles, samples, had_gone):
    whole, old = profiles.load("Mum"), json.loads((samples / "profile_1.json").read_text())
    if had_gone:
        del old["games"]["towers"]["history"]["demonstrations"][1]
        del old["games"]["towers"]["opinions"]["danger"]
    profiles.path("Mum").write_text(json.dumps(old))
    stored = (samples / "profile_1.forgotten").read_bytes()
    profiles.path("Mum").with_suffix(".forgotten").write_bytes(stored)

    profiles.undo_forget("Mum")
    profiles.undo_forget("Mum")

    back = profiles.load("Mum")
    assert back.opinions("towers") == whole.opinions("towers")
    assert list(back.history("towers")) == list(whole.history("towers"))
    assert [each.name for each in profiles.folder.glob("Mum*")] == ["Mum.json"]


def test_format_2_loads_with_its_changes_but_for_one_that_was_cut_short(profiles, samples):
    profiles.path("Mum").write_bytes((samples / "profile_2.json").read_bytes())
    profile = profiles.load("Mum")
    assert [row.action for row in profile.history("towers")] == ["build_wall", "mine"]
    assert profile.history("towers").get(4).previous == ()
    assert [(row.action, row.place) for row in profile.corrections("towers")] == [("sell", (1, 2))]
    assert (profile.bans("towers"), profile.opinions("towers")["nerve"][0]["value"]) == (("a",), 2)
    assert profiles.undo_forget("Mum").counts() == {"heal": 1}
    assert list(profiles.load("Mum").history("towers").counts()) == ["build_wall", "heal", "mine"]


def test_a_full_profile_makes_room_and_says_so(profiles, monkeypatch, farm, caplog):
    game = farm("tree: {wait: 1}", profile="Mum")
    for action in ["water", *["rest"] * 250]:
        game.show(action)
    game.party.close()
    monkeypatch.setattr(storage, "SIZE_LIMIT", 20_000)
    farm("tree: {wait: 1}", profile="Mum").party.close()
    assert "is full" in caplog.text
    assert profiles.path("Mum").stat().st_size < 20_000
    assert profiles.load("Mum").history("farm").counts()["water"] == 1
