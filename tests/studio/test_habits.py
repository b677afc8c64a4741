"""`pardner habits`, and the options that fit a published log to it and to `pardner learn`."""

from collections import Counter
from random import Random

import pytest

from pardner import load
from pardner.behaviours.sections.recorded_facts import condition
from pardner.games.kit.match import Match, Setup
from pardner.learners import History, Profiles, read_csv, write_csv


@pytest.fixture
def log(tmp_path):
    chance, history = Random(0), History()
    for _ in range(150):
        state = {
            "gold": chance.randrange(200),
            "me.mood": chance.choice(["it's: #1", "calm", None]),
        }
        action = "build_tower" if state["gold"] > 120 else "mine"
        history.record(state, "heal" if state["me.mood"] == "it's: #1" else action)
    write_csv(history, tmp_path / "log.csv")
    return tmp_path / "log.csv"


@pytest.fixture
def published(write):
    chance = Random(0)
    kinds = [chance.choice(["Pass", "Carry", "Shot"]) for _ in range(90)]
    rows = [
        f"7,00:01:{at},{did},{at if did == 'Pass' else ''},{at % 4}" for at, did in enumerate(kinds)
    ]
    return write("football.csv", "\n".join(["Match Id,time,Event Type,pass_length,zone", *rows]))


def test_each_rule_is_an_expression_that_picks_out_its_rows(pardner, log):
    found, history = pardner("habits", log, "--json").json, read_csv(log)
    assert [rule["action"] for rule in found["rules"]] == ["heal", "build_tower"]
    assert min(found["accuracy"], found["model_agreement"]) > 0.9 > found["baseline_accuracy"]
    left = list(history)
    for rule in found["rules"]:
        holds = condition(rule["when"], history)
        assert [row.id for row in left if holds(row)] == rule["demonstrations"]
        assert (rule["support"], rule["share"]) == (len(rule["demonstrations"]), 1)
        left = [row for row in left if not holds(row)]


def test_with_no_rules_nothing_is_said_of_their_agreement(pardner, log, write):
    assert "The rules agree" in pardner("habits", log).out
    out = pardner("habits", write("few.csv", "action,gold\n" + "a,1\nb,1\n" * 6)).out
    assert "None that chance" in out and "The model agrees" in out and "rules agree" not in out


def test_a_profile_gives_the_rules_of_its_history(pardner, log):
    Profiles().import_history(read_csv(log), "Mum", "towers")
    text = pardner("habits", "--profile", "mum").out
    assert "When gold > 120: build_tower (" in text
    assert text.splitlines()[1:] == pardner("habits", log).out.splitlines()[1:]


def test_a_trace_gives_what_the_match_saved_as_a_log(pardner, tmp_path):
    trace, log = tmp_path / "run.trace", tmp_path / "log.csv"
    pardner("run", "caves/idle", "--seconds", 25, "--trace", trace, "--save-history", log)
    from_trace, from_log = (pardner("habits", each, "--json").json for each in (trace, log))
    assert from_trace["demonstrations"] == len(read_csv(log)) > 5
    assert from_trace["otherwise"] == from_log["otherwise"]
    assert from_trace["game"] == from_log["game"] == "caves"


def test_a_trace_gives_what_the_match_left_in_its_profile_without_a_replay(pardner, monkeypatch):
    pardner("run", "towers", "--seconds", 120, "--profile", "Mum", "--trace", "run.trace")
    monkeypatch.delattr(Match, "step")
    noted, kept = (
        pardner("habits", *of, "--json").json for of in (["run.trace"], ["--profile", "Mum"])
    )
    assert noted == kept and noted["places"] and noted["opinions"]


@pytest.mark.parametrize(("bot", "most"), [("waller", "build_wall"), ("gunner", "build_tower")])
def test_the_tree_from_a_match_builds_what_that_bot_built(pardner, tmp_path, bot, most):
    log, tree = tmp_path / "log.csv", tmp_path / "mine.yaml"
    pardner("run", "towers/idle", "--player", bot, "--seconds", 200, "--save-history", log)
    assert pardner("habits", log, "--as-tree", tree).code == 0
    assert pardner("check", "--strict", tree).code == 0
    with Match(Setup(load(tree), player=None, seed=1, ticks=1200), headless=True) as match:
        metrics = match.run().result()["metrics"]
    built = Counter({"build_wall": metrics["walls"], "build_tower": metrics["towers"]})
    built["build_trench"] = metrics["trenches"]
    assert built[most] > built.total() / 2 >= 2


def test_a_tree_needs_a_game_and_replaces_nothing_unasked(pardner, log, write):
    taken = write("mine.yaml", "tree: {wait: 1}")
    assert "add --force" in pardner("habits", log, "--as-tree", taken, "--game", "towers").err
    assert "give --game" in pardner("habits", log, "--as-tree", taken, "--force").err
    wrong = pardner("habits", log, "--as-tree", taken, "--force", "--game", "turret")
    assert "turret has no action" in wrong.err
    assert taken.read_text() == "tree: {wait: 1}"
    assert pardner("habits", log, "--as-tree", taken, "--force", "--game", "towers").code == 0
    assert "gold >" in taken.read_text()
    assert "me.mood" not in taken.read_text()


@pytest.mark.parametrize("command", [["habits"], ["learn", "--classifier", "bigram"]])
def test_a_published_log_needs_no_editing(pardner, published, command):
    options = [published, "--action", "event type", "--episode", "match_id", "--drop", "time"]
    [warning] = pardner(*command, *options, "--json").json["warnings"]
    assert "'pass_length' seems to give the action away: it is filled in only for Pass" in warning
    assert pardner(*command, *options, "--drop", "pass_*", "--json").json["warnings"] == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--action"),
        (["--action", "kind"], "there is no `kind` column"),
        (["--action", "event_type", "--drop", "zones"], "did you mean zone?"),
        (["--action", "event_type", "--drop", "time,event_type"], "can't be dropped"),
        (["--profile", "Mum"], "give a log, a trace or --profile"),
    ],
)
def test_a_wrong_option_is_named(pardner, published, options, message):
    outcome = pardner("habits", published, *options)
    assert outcome.code != 0
    assert message in outcome.err


def test_another_column_called_action_becomes_a_feature(write):
    [row] = read_csv(write("log.csv", "action,did\n3,jump"), action="did")
    assert (row.action, dict(row.state)) == ("jump", {"action": 3})
