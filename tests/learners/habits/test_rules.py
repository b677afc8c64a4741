"""The rule finder, on bots whose rules are known."""

from random import Random

import pytest

from pardner.learners import History, find_habits
from pardner.learners.habits.clauses import Clause
from pardner.learners.habits.giveaways import giveaways
from pardner.learners.habits.patterns import find_patterns

ACTIONS = ["heal", "build_tower", "build_wall", "mine"]
PLANTED = {"heal": {"health"}, "build_tower": {"gold", "enemy_near"}, "build_wall": {"sky"}}


def planted(seed, rows=300, noise=0.1, useless=50):
    chance, history = Random(seed), History()
    for _ in range(rows):
        state = {
            "health": chance.randrange(100),
            "gold": chance.randrange(250),
            "enemy_near": chance.random() < 0.4,
            "sky": chance.choice(["sun", "rain", "fog"]),
        }
        for index in range(useless):
            kinds = [chance.random(), chance.random() < 0.5, chance.choice(["a", "b", "c", None])]
            state[f"useless_{index}"] = kinds[index % 3]
        action = "build_wall" if state["sky"] == "rain" else "mine"
        if state["gold"] > 120 and not state["enemy_near"]:
            action = "build_tower"
        if state["health"] < 20:
            action = "heal"
        history.record(state, chance.choice(ACTIONS) if chance.random() < noise else action)
    return history


@pytest.mark.parametrize("seed", range(8))
def test_three_planted_rules_are_found_among_useless_facts(seed):
    habits = find_habits(planted(seed))
    found = {rule.action: {clause.feature for clause in rule.clauses} for rule in habits.rules}
    assert (found, len(habits.rules), habits.otherwise.action) == (PLANTED, 3, "mine")
    cuts = {clause.feature: clause.value for rule in habits.rules for clause in rule.clauses}
    assert cuts["gold"] == pytest.approx(120, abs=8)
    assert cuts["health"] == pytest.approx(19, abs=2)


@pytest.mark.parametrize("seed", range(8))
def test_pure_noise_has_no_habits(seed):
    habits = find_habits(planted(seed, rows=[40, 300][seed % 2], noise=1))
    assert habits.rules == habits.runs == ()


def test_each_rule_counts_the_rows_that_reach_it_and_names_those_that_agree():
    history = planted(0, useless=3)
    habits = find_habits(history)
    for rule in (*habits.rules, habits.otherwise):
        rows = [row for row in history if habits.rule_for(row.state) is rule]
        assert rule.support == len(rows)
        assert rule.demonstrations == tuple(row.id for row in rows if row.action == rule.action)


def test_rules_use_only_the_features_given():
    habits = find_habits(planted(0, useless=3), features=["health"])
    assert {clause.feature for rule in habits.rules for clause in rule.clauses} == {"health"}


@pytest.mark.parametrize("actions", ["", "a", "aaaa", "ab"])
def test_a_tiny_history_has_no_rules(played, actions):
    assert find_habits(played(actions)).rules == ()


def test_a_missing_value_can_be_the_rule():
    history = History()
    for index in range(60):
        history.record({"enemy": None if index % 3 else index}, "mine" if index % 3 else "fight")
    assert [(rule.when, rule.action) for rule in find_habits(history).rules] == [
        ("known(enemy)", "fight")
    ]


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        (Clause("gold", ">", 120), "gold is over 120"),
        (Clause("me.last_action", "==", "build_wall"), "your last action is build wall"),
        (Clause("can_afford.tower", "false"), "you can't afford tower"),
        (Clause("me.has_cover", "true"), "you have cover"),
        (Clause("me.down", "false"), "you are not down"),
        (Clause("me.enemy_distance", "unknown"), "there is no enemy distance"),
    ],
)
def test_a_clause_has_words_for_a_player(clause, words):
    assert clause.words == words


def test_a_run_is_stated_at_the_shortest_length_that_tells(played):
    runs = find_habits(played("abcadc" * 20 + "aa")).runs
    found = {("".join(run.after), run.action) for run in runs}
    assert {("b", "c"), ("c", "a")} <= found
    assert ("ab", "c") not in found


def test_lines_are_a_pattern_and_scattered_places_are_not():
    chance, lines, scattered = Random(0), History(), History()
    for index in range(40):
        lines.record({}, "wall", (index % 10, 7 * (index // 10)))
        scattered.record({}, "wall", (chance.randrange(25), chance.randrange(15)))
    assert find_patterns(lines)[0].reason.kind == "line"
    assert find_patterns(scattered) == []


def test_columns_written_after_the_action_are_suspected():
    chance, history = Random(0), History()
    for index in range(300):
        action = chance.choice(["pass", "pass", "carry", "shot"])
        state = {
            "id": index,
            "minute": index // 4,
            "pressed": chance.random() < 0.3,
            "type_id": len(action) + (action == "shot") * 9,
            "pass_length": chance.random() if action == "pass" else None,
            "cross": True if action == "pass" and chance.random() < 0.3 else None,
            "expected_goals": chance.random() if action == "shot" else 0,
        }
        history.record(state, action)
    assert set(giveaways(history, history.features)) == {
        "type_id",
        "pass_length",
        "cross",
        "expected_goals",
    }


def test_a_cut_is_the_roundest_number_that_fits():
    history = History()
    for value, action in [
        (0.3, "a"),
        (0.1 + 0.2, "b"),
        (0.1 + 0.2, "a"),
        (0.87, "b"),
        (0.1, "a"),
    ] * 30:
        history.record({"ago": value}, action)
    cuts = {clause.value for rule in find_habits(history).rules for clause in rule.clauses}
    assert cuts and cuts <= {0.1, 0.2, 0.4}
