import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from random import Random

import pytest

from pardner import load
from pardner.engine.trace import Trace
from pardner.games.kit.inputs import reload_input
from pardner.games.kit.match import Match, Setup
from pardner.learners import Profiles
from pardner.studio.replay import first_difference

WORKER = """
game: towers
include: [parts.yaml, towers/opinions]
variables: {patience: 2}
tree:
  selector:
    - {name: early, if: time < 5, wait: patience}
    - subtree: job
"""
MINES = "subtrees: {job: {tree: {do: mine}}}"
HEALS = "subtrees: {job: {tree: {do: heal}}}"
MAP = "map: |\n  H.......,E\n  T..P....,E\n  ,.......,E\n  Q.......,E\n"
LEVEL = f"game: towers\ngold: 900\narrivals: {{first: 0, every: 1}}\n{MAP}"
SQUAD = f"{LEVEL}companions: [{{name: Ann}}, {{name: Ben, tree: ben.yaml}}]\n"


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    """A tree, its include, a level with a role, and the role's tree, all in `files/`."""
    monkeypatch.chdir(tmp_path)
    write("files/pal.yaml", WORKER)
    write("files/parts.yaml", MINES)
    write("files/ben.yaml", "game: towers\ntree: {do: wait}")
    write("files/level.yaml", LEVEL)
    write("files/squad.yaml", SQUAD)
    return tmp_path / "files"


@pytest.fixture
def record(pardner, files):
    def record(tree="files/pal.yaml", *more, level="files/level.yaml", to="a.trace"):
        flags = ("--level", level, "--seconds", 12, "--trace", to, "--json")
        ran = pardner("run", tree, *flags, *more)
        assert ran.code == 0, ran.err
        return ran.json

    return record


def assert_exact(pardner, result, trace="a.trace"):
    replayed = pardner("replay", trace, "--json")
    assert replayed.code == 0, replayed.out + replayed.err
    assert replayed.json["same"] and replayed.json["first_difference"] is None
    assert (replayed.json["digest"], replayed.json["ticks"]) == (result["digest"], result["ticks"])


def change_about(path, key, change):
    with Trace(path) as trace:
        value = change(trace.about(key))
    with closing(sqlite3.connect(path)) as database, database:
        packed = zlib.compress(json.dumps(value).encode())
        database.execute("UPDATE meta SET value = ? WHERE key = ?", [packed, key])


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_squad_replays_with_every_file_gone(pardner, record, files, count):
    settings = ("--companions", count, "--set", "patience=1", "--opinion", "leader=lead")
    result = record("files/pal.yaml", *settings, "--seed", 7, level="files/squad.yaml")
    shutil.rmtree(files)
    assert_exact(pardner, result)


def test_it_needs_neither_the_profile_nor_the_history_and_writes_no_profile(pardner, record, files):
    record("towers/mimic", "--profile", "Mum", "--save-history", "files/h.csv")
    plain = record("towers/mimic")
    result = record("towers/mimic", "--profile", "Mum", "--history", "files/h.csv")
    assert result["digest"] != plain["digest"]
    saved = Profiles().path("Mum")
    before = saved.read_bytes()
    assert_exact(pardner, result)
    assert saved.read_bytes() == before
    saved.unlink()
    shutil.rmtree(files)
    assert_exact(pardner, result)
    assert Profiles().names() == []


@pytest.mark.parametrize("seed", range(2))
def test_a_person_s_run_replays_with_its_answers_lessons_and_reloads(pardner, files, write, seed):
    rng, versions = Random(seed), []
    for text in (
        MINES,
        "include: common/imitation\nsubtrees: {job: {tree: {sequence: [\n"
        "  {selector: [ngram_shortcut: combos, ask_learned_classifier: habits]},\n"
        "  pick_location: places, subtree: carry_out]}}}",
    ):
        write("files/parts.yaml", f"# é\n{text}".encode("utf-16"))
        versions.append(load("files/pal.yaml"))
    setup = Setup(versions[1], "files/level.yaml", player=None, seed=seed)
    with Match(setup, "a.trace") as match:
        for tick in range(400):
            place = {"x": rng.randrange(2, 8), "y": rng.randrange(4)}
            asked = [each.id for each in match.party.requests] or [0]
            choices = [
                {"kind": "order", "action": "build_wall", **place},
                {"kind": "order", "action": "build_trench", **place},
                {"kind": "answer", "request": asked[0], "answer": rng.choice(["yes", "not_now"])},
                {"kind": "teach", "opinion": "leader", "pole": "lead", "amount": rng.random()},
            ]
            inputs = [rng.choice(choices)] if rng.random() < 0.3 else []
            match.step(
                [*inputs, reload_input(versions[tick > 250])] if tick in (230, 270) else inputs
            )
    shutil.rmtree(files)
    with Trace("a.trace") as trace:
        assert {"reload", "request", "intent", "opinion"} <= {n["kind"] for n in trace.notes()}
    assert_exact(pardner, match.result())


def test_a_run_that_was_killed_replays_as_far_as_it_was_saved(pardner, record):
    record()
    with closing(sqlite3.connect("a.trace")) as database, database:
        database.execute("DELETE FROM meta WHERE key = 'result'")
        database.execute("DELETE FROM chunks WHERE first_tick >= 100")
    assert pardner("replay", "a.trace").out.startswith("The replay is exact: 100 ticks")


def test_another_tree_stops_at_the_first_difference_with_both_reasons(pardner, record, write):
    record("files/pal.yaml", "--companions", 1)
    write("files/pal.yaml", WORKER.replace("time < 5", "time < 3"))
    replayed = pardner("replay", "a.trace", "--tree", "files/pal.yaml", "--json", "--trace", "b")
    difference = replayed.json["first_difference"]
    assert (replayed.code, replayed.json["same"]) == (0, False)
    assert (difference["agent"], difference["was"]) == ("Ada", "starts nothing new")
    assert difference["now"] == "starts mine at (0, 3)"
    assert 30 <= difference["tick"] < 50 and replayed.json["ticks"] == difference["tick"] + 1
    assert vars(first_difference("a.trace", "b")) == difference
    text = pardner("replay", "a.trace", "--tree", "files/pal.yaml").out
    was, now = text.split("In the recording:")[1].split("Now:")
    assert "'early'" in was and "time < 3" in now


def test_renaming_and_reordering_keys_is_no_difference(pardner, record, write):
    record("files/pal.yaml", "--set", "patience=2", "--opinion", "leader=2")
    other = "game: towers\ntree: {selector: [{wait: 2, if: time < 5}, {name: dig, do: mine}]}"
    replayed = pardner("replay", "a.trace", "--tree", write("other.yaml", other))
    assert replayed.out.startswith("Every decision is the same: 120 ticks")


def test_a_role_s_own_file_replaces_that_role_alone(pardner, record, files, write):
    record(level="files/squad.yaml")
    write("files/ben.yaml", "game: towers\ntree: {do: heal}")
    write("files/parts.yaml", HEALS)
    replayed = pardner("replay", "a.trace", "--tree", files / "ben.yaml", "--json")
    difference = replayed.json["first_difference"]
    assert (difference["agent"], difference["was"]) == ("Ben", "starts wait")


def test_a_role_that_names_the_main_tree_gets_the_new_one(pardner, record, write):
    record("files/ben.yaml", "--companions", 2, level="files/squad.yaml")
    branches = "[{do: heal, if: me.index == 1}, {do: wait}]"
    other = write("other.yaml", f"game: towers\ntree: {{selector: {branches}}}")
    replayed = pardner("replay", "a.trace", "--tree", other, "--json")
    assert replayed.json["first_difference"]["agent"] == "Ben"


def test_a_sketch_that_never_acts_is_compared_by_its_leaves(pardner, files, write):
    pardner("run", write("a.yaml", "tree: {stub: [running, success]}"), "--trace", "a.trace")
    assert pardner("replay", "a.trace", "--json").json["same"]
    other = write("b.yaml", "tree: {stub: [running, success]\n, result: invert}")
    difference = pardner("replay", "a.trace", "--tree", other, "--json").json["first_difference"]
    assert (difference["tick"], difference["now"]) == (1, "fails")


def test_a_run_that_does_not_repeat_fails_and_names_changed_libraries(pardner, record):
    record("towers/idle")
    change_about("a.trace", "versions", lambda versions: versions | {"numpy": "0.1"})
    replayed = pardner("replay", "a.trace")
    assert replayed.code == 0 and "recorded with numpy 0.1" in replayed.err
    change_about("a.trace", "result", lambda result: result | {"digest": "0"})
    replayed = pardner("replay", "a.trace", "--json")
    assert (replayed.code, replayed.json["same"]) == (1, False)
    assert replayed.json["changed_versions"]["numpy"]["was"] == "0.1"


def test_a_world_that_parts_before_any_decision_is_caught_where_it_parts(pardner, record):
    record("towers/idle")
    with closing(sqlite3.connect("a.trace")) as database, database:
        poorer = LEVEL.replace("900", "800").encode()
        database.execute("UPDATE sources SET data = ? WHERE owner = 'level'", [poorer])
    difference = pardner("replay", "a.trace", "--json").json["first_difference"]
    assert (difference["tick"], difference["agent"]) == (0, None)


def test_a_trace_from_a_game_s_own_loop_needs_the_game_s_declaration(pardner, farm):
    made = farm("tree: {do: rest}")
    made.tick(3)
    made.party.close()
    replayed = pardner("replay", made.path)
    assert replayed.code == 1 and "add it with --plugin" in replayed.err


def test_what_cannot_be_replayed_is_refused_and_the_trace_is_left_alone(pardner, record, write):
    result = record()
    assert "not a Pardner trace" in pardner("replay", "files/pal.yaml").err
    assert pardner("replay", "a.trace", "--trace", "./a.trace").code == 2
    other = pardner("replay", "a.trace", "--tree", write("sandbox.yaml", "tree: {wait: 1}"))
    assert other.code == 1 and "game: towers" in other.err
    assert_exact(pardner, result)
    change_about("a.trace", "game", lambda _: "chess")
    assert "--plugin" in pardner("replay", "a.trace").err


def test_a_trace_from_windows_finds_its_includes_anywhere(files, pardner):
    run = ("run", "files/pal.yaml", "--level", "files/squad.yaml", "--seconds", 8)
    digest = pardner(*run, "--trace", "t.trace", "--json").json["digest"]
    shutil.rmtree(files)
    # There, the names that the user typed have backslashes, and those that files name don't.
    with closing(sqlite3.connect("t.trace")) as database, database:
        for name in ("files/pal.yaml", "files/squad.yaml"):
            for table in ("sources", "trees"):
                rename = f"UPDATE {table} SET name = ? WHERE name = ?"
                database.execute(rename, [name.replace("/", "\\"), name])
        [(setup,)] = database.execute("SELECT value FROM meta WHERE key = 'setup'")
        setup = zlib.compress(zlib.decompress(setup).replace(b"files/", b"files\\\\"))
        database.execute("UPDATE meta SET value = ? WHERE key = 'setup'", [setup])
    assert pardner("replay", "t.trace", "--json").json["digest"] == digest
