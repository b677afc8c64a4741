"""`run`, `play` and `trace`."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from pardner import Party

BRANCHES = ["self-preservation", "leader", "aggression", "tactics", "accuracy"]
LEARNED = {"consult_opinion", "ngram_shortcut", "ask_learned_classifier"}
COUNTER = """
    variables: {count: 0, step: 1, mood: calm}
    opinions: {leader: {poles: [follow, lead]}}
    tree:
      selector:
        - {name: "[red]lead\\e[2J", consult_opinion: leader, is: lead}
        - sequence: [{set: {count: count + step}}, {wait: 0.1}]
"""


@pytest.fixture
def counter(write):
    return write("counter.yaml", COUNTER)


def in_new_process(*arguments, **environment):
    command = [sys.executable, "-P", "-m", "pardner", *map(str, arguments)]
    kept = {key: value for key, value in {**os.environ, **environment}.items() if value is not None}
    return subprocess.run(command, env=kept, capture_output=True, text=True, check=True)


def test_the_demo_uses_every_branch_and_learned_leaf(pardner, tmp_path):
    path = tmp_path / "t.trace"
    flags = ["--seconds", 300, "--opinion", "self_preservation=2", "--trace", path, "--json"]
    result = pardner("run", "towers", *flags).json
    assert (result["level"], result["player"], result["seed"]) == ("quick", "typical", 0)
    assert (result["outcome"], result["faults"]) == ("stopped", [])
    lines = pardner("trace", path, "--json", "--agent", "bo").out.splitlines()  # Ada mines
    assert json.loads(lines[-1])["tick"] == result["ticks"] - 1
    distinct = {line.partition('"nodes": ')[2][:-1] for line in lines}
    done = [node for nodes in distinct for node in json.loads(nodes) if node["status"] == "success"]
    acted = {node["path"].split("/")[1] for node in done if node["type"] in ("do", "perform")}
    assert acted >= set(BRANCHES)
    assert {node["type"] for node in done} >= LEARNED


def test_equal_seeds_give_equal_digests(pardner, tmp_path):
    match = ["towers", "--player", "typical", "--seconds", 100, "--json", "--seed"]
    digest = pardner("run", *match, 7).json["digest"]
    for hash_seed, extra in [("1", []), ("2", ["--trace", tmp_path / "t.trace"])]:
        run = in_new_process("run", *match, 7, *extra, PYTHONHASHSEED=hash_seed)
        assert json.loads(run.stdout)["digest"] == digest
    assert pardner("run", *match, 8).json["digest"] != digest


def test_a_tree_with_no_game_runs_in_the_sandbox(pardner, counter):
    result = pardner("run", counter, "--json").json
    assert (result["game"], result["ticks"], result["seconds"]) == ("sandbox", 100, 10)
    [companion] = result["companions"]
    assert (companion["variables"]["count"], companion["opinions"]) == (50, {"leader": 1})


def test_flags_change_the_start(pardner, counter):
    flags = ["--set", "step=5", "--set", "mood=very cross", "--companions", 2, "--seconds", 0.3]
    result = pardner("run", counter, *flags, "--json").json
    variables = {"count": 10, "step": 5, "mood": "very cross"}
    assert [each["variables"] for each in result["companions"]] == [variables] * 2
    for value in ("1.5", "lead"):
        [led] = pardner("run", counter, "--opinion", f"leader={value}", "--json").json["companions"]
        assert led["variables"]["count"] == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--set", "stp=1"], "did you mean 'step'"),
        (["--set", "step=big"], "plain number"),
        (["--set", "opinion.leader=2"], "--opinion"),
        (["--set", "step"], "NAME=VALUE"),
        (["--opinion", "leader=3"], "0 to 2"),
        (["--opinion", "leeder=1"], "did you mean 'leader'"),
        (["--level", "nowhere"], "no level"),
        (["--player", "nobody"], "no player"),
        (["--ticks", 1, "--seconds", 1], "not both"),
        (["--ticks", -1], "--ticks"),
        (["--screenshot", "x.png"], "no scene"),
        (["--save-history", "no/such/folder.csv"], "no folder"),
    ],
)
def test_wrong_usage(pardner, counter, flags, words):
    outcome = pardner("run", counter, *flags, "--json")
    assert (outcome.code, outcome.out) == (2, "")
    assert words in outcome.err


@pytest.mark.parametrize(
    "command",
    ["run towers --save-history", "run towers --screenshot", "view t.trace --out", "test --junit"],
)
def test_an_output_never_replaces_another_kind_of_file(pardner, counter, command):
    before = counter.read_bytes()
    outcome = pardner(*command.split(), counter)
    assert (outcome.code, counter.read_bytes()) == (2, before)
    assert "would be lost" in outcome.err


def test_a_trace_never_replaces_another_kind_of_file(pardner, counter, tmp_path):
    before = counter.read_bytes()
    outcome = pardner("run", counter, "--trace", counter)
    assert (outcome.code, counter.read_bytes()) == (1, before)
    assert "not a trace" in outcome.err
    for ticks in (5, 3):
        pardner("run", counter, "--trace", tmp_path / "t.trace", "--ticks", ticks)
    assert len(pardner("trace", tmp_path / "t.trace", "--json").out.splitlines()) == 3


def test_a_saved_history_teaches_the_next_run(pardner, tmp_path):
    saved, again = tmp_path / "saved.csv", tmp_path / "again.csv"
    pardner("run", "towers/idle", "--seconds", 40, "--save-history", saved)
    pardner("run", "towers/idle", "--ticks", 0, "--history", saved, "--save-history", again)
    assert len(saved.read_bytes().splitlines()) > 5
    assert again.read_bytes() == saved.read_bytes()


def test_a_level_gives_roles_places_and_routes(pardner, write):
    guard = write("guard.yaml", "variables: {x: 0, far: 1}\ntree: {set: {x: level.gate.x * far}}")
    write(
        "scout.yaml",
        "variables: {x: 0}\ntree: {set: {x: len(level.round)}, if: not known(level.gat)}",
    )
    level = write(
        "level.yaml",
        """
        places: {gate: [3, 4]}
        routes: {round: [[0, 0], [1, 1]]}
        companions:
          - {name: Gus, variables: {far: 2}}
          - {name: Sal, tree: scout.yaml}
        """,
    )
    outcome = pardner("run", guard, "--level", level, "--json")
    found = {each["name"]: each["variables"]["x"] for each in outcome.json["companions"]}
    assert found == {"Gus": 6, "Sal": 2}
    assert "has no place 'gat'" in outcome.err


def test_trace_as_json(pardner, counter, tmp_path):
    path = tmp_path / "t.trace"
    pardner("run", counter, "--trace", path, "--companions", 2)
    out = pardner("trace", path, "--json", "--from", 1, "--to", 2).out
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["tick"], line["time"], line["agent"], line["status"]) for line in lines] == [
        (1, 0.1, "Ada", "success"),
        (1, 0.1, "Bo", "success"),
        (2, 0.2, "Ada", "running"),
        (2, 0.2, "Bo", "running"),
    ]
    assert [(node["type"], node["line"], node["status"]) for node in lines[0]["nodes"]] == [
        ("consult_opinion", 5, "failure"),
        ("wait", 6, "success"),
        ("sequence", 6, "success"),
        ("selector", 4, "success"),
    ]
    assert pardner("trace", path, "--agent", "Zed").code == 2


def test_trace_as_text_says_why_and_keeps_names_as_text(pardner, counter, tmp_path):
    pardner("run", counter, "--trace", tmp_path / "t.trace")
    out = pardner("trace", tmp_path / "t.trace", "--from", 50, "--to", 50).out
    assert out.splitlines()[3:6] == [
        "tick 50 (5.0 s)  Ada: running",
        "    line 4  ▶ selector",
        r"    line 5    ✗ [red]lead\x1b[2J  leader leans to follow  "
        "(opinion.leader = 1, since tick 0)",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_play_says_so_and_runs_the_demo(tmp_path):
    traces = tmp_path / "home" / "traces"
    traces.mkdir(parents=True)
    for day in range(10, 25):
        (traces / f"2001-01-{day}-old.trace").touch()
    (traces / "keep.trace").touch()
    unset = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"])
    played = in_new_process("play", "--seconds", 5, **unset)
    assert "no display" in played.stderr
    assert "towers/companion" in played.stdout
    kept = sorted(traces.iterdir())
    assert (len(kept), kept[-1].name) == (11, "keep.trace")
    assert str(kept[-2]) in played.stderr


def test_what_a_plug_in_prints_stays_out_of_the_json(pardner, write):
    plugin = write(
        "loud.py",
        """
        import py_trees, pardner

        class Loud(py_trees.behaviour.Behaviour):
            def update(self):
                print("noise")
                return py_trees.common.Status.SUCCESS

        PLUGIN = pardner.Plugin(leaves=[Loud])
        """,
    )
    outcome = pardner("run", write("t.yaml", "tree: loud"), "--plugin", plugin, "--json")
    assert (outcome.json["ticks"], outcome.err.count("noise")) == (100, 100)


def test_a_level_name_that_no_file_could_have_is_wrong_usage(pardner, counter):
    assert pardner("run", counter, "--level", "x" * 400).code == 2


def test_replaying_a_damaged_input_says_so(pardner, tmp_path):
    path = tmp_path / "t.trace"
    pardner("run", "towers/idle", "--ticks", 20, "--trace", path)
    damaged = zlib.compress(b'[[3, [{"kind": "answer"}]]]')
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE chunks SET data = ? WHERE stream = 'inputs'", [damaged])
    outcome = pardner("replay", path)
    assert (outcome.code, "damaged" in outcome.err) == (1, True)


def test_trace_as_text_tells_of_a_training_that_failed(pardner, write, tmp_path):
    plugin = write(
        "broken.py",
        """
        from pardner import Plugin

        def broken():
            raise ValueError("out of ink")

        PLUGIN = Plugin(classifiers={"broken": broken})
        """,
    )
    tree = write("pal.yaml", "learners: {it: {classifier: broken}}\ntree: {wait: 9}")
    log = write("log.csv", "action,gold\n" + "mine,1\nheal,9\n" * 5)
    trace = tmp_path / "t.trace"
    pardner("run", tree, "--plugin", plugin, "--history", log, "--seconds", 2, "--trace", trace)
    out = pardner("trace", trace).out
    assert "it could not be trained" in out and "out of ink" in out
    assert "has learned" not in out


@pytest.mark.parametrize("command", ["run", "play"])
def test_ctrl_c_ends_the_tick_and_saves_everything(pardner, tmp_path, monkeypatch, command):
    tick = Party.tick

    def interrupted(party):
        if party.ticks == 12:
            signal.raise_signal(signal.SIGINT)
        tick(party)

    trace, history = tmp_path / "t.trace", tmp_path / "h.csv"
    flags = ["--player", "typical", "--seed", 0, "--trace", trace, "--save-history", history]
    with monkeypatch.context() as patch:
        patch.setattr(Party, "tick", interrupted)
        outcome = pardner(command, "towers/idle", *flags, "--json")
    assert (outcome.code, outcome.json["outcome"]) == (130, "stopped")
    assert "build_tower" in history.read_text()
    assert pardner("replay", trace, "--json").json["same"]


def test_a_history_that_does_not_fit_the_match_gets_a_warning(pardner, write):
    log = write("h.csv", "action\n" + "mine\n" * 5000 + "juggle\n")
    warnings = pardner("run", "towers/idle", "--ticks", 0, "--history", log).err
    assert "towers has no action called 'juggle'" in warnings
    assert "only 5,000 of its 5,001" in warnings


def test_a_history_column_that_is_no_feature_gets_a_warning(pardner, tmp_path):
    log = tmp_path / "log.csv"
    pardner("run", "towers/idle", "--seconds", 20, "--save-history", log)
    again = ("run", "towers/idle", "--ticks", 0, "--history", log)
    assert pardner(*again).err == ""
    log.write_text(log.read_text().replace(",gold,", ",glod,").replace(",time,", ",tiem,"))
    warnings = pardner(*again).err
    assert "no feature called 'glod'; did you mean 'gold'?" in warnings
    assert "no feature called 'tiem'; did you mean 'time'?" in warnings


@pytest.mark.parametrize("command", ["run", "show", "why", "study", "new", "profile show"])
def test_a_command_without_its_argument_is_wrong_usage(pardner, command):
    outcome = pardner(*command.split())
    assert outcome.code == 2
    assert ("give a tree" if command == "run" else "Missing argument") in outcome.err
