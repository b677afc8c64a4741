import os
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from pardner import load
from pardner.behaviours.party import reloading

SOWS = "variables: {count: 0}\ntree: {sequence: [{set: {count: count + 1}}, {do: sow}]}\n"
WATERS = SOWS.replace("sow", "water")


def tick_until(farm, happened):
    deadline = time.monotonic() + 20
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        farm.tick()
        time.sleep(0.01)


def test_a_save_takes_over_and_keeps_what_was_learned(farm, write):
    made = farm(SOWS, reload=True)
    made.show("rest")
    made.tick(30)
    count = made.ada.variables["count"]
    write("tree.yaml", WATERS)
    tick_until(made, lambda: "water" in made.hand.actions)
    assert made.ada.variables["count"] > count > 1
    assert len(made.party.history) == 1
    made.tick(10)
    assert len(made.notes("reload")) == 1


def test_a_broken_save_is_reported_and_the_old_tree_goes_on(farm, write, caplog):
    made = farm(SOWS, reload=True)
    write("tree.yaml", SOWS.replace("sow", "sew"))
    tick_until(made, lambda: made.party.reload_errors)
    [error] = made.party.reload_errors
    assert (error.line, error.message) == (2, "unknown action 'sew'")
    assert "unknown action 'sew'" in caplog.text
    jobs = len(made.hand.actions)
    made.tick(9)
    assert made.hand.actions[jobs:] == ["sow"] * 3
    write("tree.yaml", WATERS)
    tick_until(made, lambda: "water" in made.hand.actions)
    assert made.party.reload_errors == []


def test_a_file_is_not_read_in_the_middle_of_its_save(write, monkeypatch, caplog):
    monkeypatch.setattr(reloading, "_QUIET_MS", 600)
    tree = load(write("tree.yaml", "tree: {wait: 1}"))
    write("tree.yaml", "")
    with closing(reloading.TreeWatcher([tree])) as watcher:
        time.sleep(0.1)
        write("tree.yaml", "tree: {wait: 2}")
        deadline = time.monotonic() + 20
        while watcher.trees == [tree]:
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        assert watcher.trees[0].root.label == "wait: 2"
    assert "was not reloaded" not in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("variables: {a: 1}", "no 'tree'"), (f"game: towers\n{SOWS}", "for the game")],
)
def test_a_file_that_could_not_run_is_refused(farm, write, text, cause):
    made = farm(SOWS, reload=True)
    write("tree.yaml", text)
    tick_until(made, lambda: any(cause in each.message for each in made.party.reload_errors))


def test_a_file_that_is_removed_and_then_renamed_into_place(farm, write, tmp_path):
    made = farm(SOWS, reload=True)
    (tmp_path / "tree.yaml").unlink()
    tick_until(made, lambda: made.party.reload_errors)
    write("tree.tmp", WATERS).replace(tmp_path / "tree.yaml")
    tick_until(made, lambda: "water" in made.hand.actions)


def test_an_include_is_followed_even_if_it_is_written_later(farm, write):
    made = farm(SOWS, reload=True)
    write("tree.yaml", "include: parts/more.yaml\ntree: {subtree: job}")
    tick_until(made, lambda: made.party.reload_errors)
    for action in ("water", "rest"):
        write("parts/more.yaml", f"subtrees: {{job: {{tree: {{do: {action}}}}}}}")
        tick_until(made, lambda action=action: action in made.hand.actions)


def test_an_enlisted_tree_is_followed_too(farm, write):
    made = farm(SOWS, reload=True)
    made.party.enlist("Bo", load(write("bo.yaml", SOWS), farm.game))
    made.join("Bo")
    write("bo.yaml", WATERS)
    tick_until(made, lambda: "water" in made.hands["Bo"].actions)
    assert set(made.hand.actions) == {"sow"}


def test_a_value_set_from_outside_gives_way_to_an_edited_declaration(farm, tree):
    text = "variables: {kept: 1, edited: 1}\nshared: {edited: 1}\ntree: {say: '{shared.edited}'}"
    made = farm(text, variables={"kept": 5, "edited": 5, "shared.edited": 5})
    made.party.enlist("Bo", variables={"edited": 7})
    made.party.reload(tree(text.replace("edited: 1", "edited: calm"), farm.game))
    made.tick()
    assert made.ada.variables == made.join("Bo").variables == {"kept": 5, "edited": "calm"}
    assert made.ada.speech == "calm"


def test_closing_stops_the_watching(farm):
    before = set(threading.enumerate())
    farm(SOWS, reload=True).party.close()
    assert set(threading.enumerate()) <= before


def test_watchfiles_loads_only_when_asked_for_and_an_unclosed_party_lets_python_end(write):
    program = """
import sys, time
from pardner import Party, load
tree = load(sys.argv[1])
Party(tree, (1, 1)).tick()
assert "watchfiles" not in sys.modules
party = Party(tree, (1, 1), reload=True)
while "watchfiles" not in sys.modules:
    time.sleep(0.01)
"""
    command = [sys.executable, "-c", program, write("a.yaml", "tree: {wait: 1}")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf_8_in_the_folder_does_not_end_reloading(farm, write):
    made = farm(SOWS, reload=True)
    for action in ("water", "rest"):
        write("tree.yaml", SOWS.replace("sow", action))
        tick_until(made, lambda action=action: action in made.hand.actions)
        write(os.fsdecode(b"caf\xe9.txt"), action)
        time.sleep(0.2)


def test_reloading_goes_on_when_the_system_has_no_watches_left(farm, write, monkeypatch):
    tries = []

    def watch(*folders, **options):
        tries.append(folders)
        raise RuntimeError("Error creating recommended watcher: Too many open files")

    monkeypatch.setattr("watchfiles.watch", watch)
    made = farm(SOWS, reload=True)
    tick_until(made, lambda: tries)
    write("tree.yaml", WATERS)
    tick_until(made, lambda: "water" in made.hand.actions)


def test_a_file_under_another_name_replaces_the_only_tree(farm, write):
    opinion = "opinions: {trust: {poles: [wary, %s], ask: Sure}}\n"
    made = farm(opinion % "sure" + SOWS, reload=True)
    made.party.teach("trust", "sure")
    made.tick(9)
    count, trust = made.ada.variables["count"], made.party.opinion("trust")
    made.party.reload(load(write("v2.yaml", opinion % "calm" + WATERS), farm.game))
    made.join("Bo")
    made.tick(9)
    made.join("Cy")
    made.tick()
    assert [hand.actions[-1] for hand in made.hands.values()] == ["water"] * 3
    assert made.ada.variables["count"] > count > 1
    assert [(each.poles[1], each.value) for each in made.party.opinions] == [("calm", trust)]
    write("tree.yaml", "no longer followed")
    write("v2.yaml", SOWS.replace("sow", "rest"))
    tick_until(made, lambda: "rest" in made.hand.actions)
    assert made.party.reload_errors == []


def test_among_several_trees_a_reload_goes_by_the_file(farm, write, tmp_path, monkeypatch):
    made = farm(SOWS)
    made.party.enlist("Bo", load(write("bo.yaml", SOWS), farm.game))
    made.join("Bo")
    with pytest.raises(ValueError, match=r"can't tell which tree .*v2\.yaml.*bo\.yaml"):
        made.party.reload(load(write("v2.yaml", WATERS), farm.game))
    monkeypatch.chdir(tmp_path)
    write("bo.yaml", WATERS)
    made.party.reload(load("bo.yaml", farm.game))
    made.tick()
    assert [hand.actions for hand in made.hands.values()] == [["sow"], ["water"]]


def test_an_exception_while_checking_a_save_does_not_end_reloading(farm, write, monkeypatch):
    made = farm(SOWS, reload=True)
    with monkeypatch.context() as patch:
        patch.setattr(reloading, "read_tree", lambda *given: 1 / 0)
        write("tree.yaml", SOWS.replace("sow", "rest"))
        tick_until(made, lambda: made.party.reload_errors)
    assert "ZeroDivisionError" in made.party.reload_errors[0].message
    write("tree.yaml", WATERS)
    tick_until(made, lambda: "water" in made.hand.actions)
