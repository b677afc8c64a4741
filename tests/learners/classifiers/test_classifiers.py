"""What is particular to each classifier."""

import os
import random
import subprocess
import sys

import pytest

from pardner.learners import (
    CLASSIFIERS,
    ClassifierSettings,
    History,
    LearningError,
    Trainer,
    fit,
    write_csv,
)
from pardner.learners.scoring import Guess, calibration_error, episodes_of, guesses


def positions(episode, learner):
    return [guess.position for guess in guesses(episode, learner)]


def score(history, learner):
    found = [at for episode in episodes_of(history) for at in positions(episode, learner)]
    return found.count(0) / len(found)


def creature_of_habit(rows):
    """A bot whose next action hangs on its last one, among facts that are only noise."""
    chance, history, action = random.Random(0), History(), 0
    for _ in range(rows):
        action = (action + 1) % 6 if chance.random() < 0.75 else chance.randrange(6)
        history.record({f"noise{index}": chance.random() for index in range(15)}, str(action))
    return history


def test_a_tree_takes_runners_up_from_its_ancestors():
    history = History()
    for gold, action, times in [(0, "mine", 20), (50, "wall", 3), (60, "tower", 5)]:
        for _ in range(times):
            history.record({"gold": gold}, action)
    ranking = fit(history, ClassifierSettings("tree")).guess({"gold": 70})
    assert list(ranking.choices) == [("tower", 1), ("wall", 0), ("mine", 0)]
    splits = [(s["test"], s["against"], s["examples"]) for s in ranking.evidence()["splits"]]
    assert splits == [(">", 25, 8), (">", 55, 5)]


@pytest.mark.parametrize(("value", "test"), [(None, "is missing"), (3, "is known")])
def test_a_tree_can_split_on_a_missing_value(value, test):
    history = History()
    for distance in range(10):
        history.record({"enemy": None}, "is missing")
        history.record({"enemy": distance}, "is known")
    ranking = fit(history, ClassifierSettings("tree")).rank({"enemy": value})
    assert ranking.best() == ranking.evidence()["splits"][0]["test"] == test


def test_each_seed_gives_its_own_forest_of_small_samples(builder):
    settings = ClassifierSettings("forest")
    one, other = (fit(builder(), settings, seed=seed) for seed in (1, 2))
    assert any(one.rank(row.state).choices != other.rank(row.state).choices for row in builder())
    for rows, sample in [(120, 30), (20, 10), (4, 4)]:
        trees = fit(builder(rows), settings).estimators
        assert [tree.tree_.weighted_n_node_samples[0] for tree in trees] == [sample] * 10


@pytest.mark.parametrize("kind", ["forest", "bayes", "auto"])
def test_evidence_names_the_feature_that_decided(kind, builder):
    ranking = fit(builder(), ClassifierSettings(kind)).rank({"gold": 10, "hurt": True})
    heaviest = ranking.evidence("heal")["features"][0]
    assert (heaviest["feature"], heaviest["value"]) == ("hurt", True)
    assert heaviest["weight"] > 0


def test_never_in_the_settings_leaves_an_action_out(builder):
    assert "wall" not in fit(builder(), ClassifierSettings(never=["wall"])).actions


def test_auto_keeps_up_with_the_bigram_where_state_models_fail():
    history = creature_of_habit(200)
    assert score(history, "tree") < 0.3
    assert score(history, "auto") >= score(history, "bigram") - 0.02 > 0.65


def test_auto_keeps_up_with_the_tree_where_the_bigram_fails(builder):
    history = builder()
    assert score(history, "bigram") < 0.5
    assert score(history, "auto") >= score(history, "tree") - 0.03 > 0.85


def test_auto_weighs_its_models_on_a_history_that_arrives_whole(builder):
    counting = ("bigram", "trigram", "long runs", "forks")

    def counted(history):
        blend = fit(history).rank({}, history.previous).evidence()["blend"]
        return sum(part["weight"] for part in blend if part["model"] in counting)

    assert counted(creature_of_habit(200)) > counted(builder(200)) + 0.2


def test_scoring_predicts_each_action_before_it_is_seen(played):
    (episode,) = episodes_of(played("ababababaa" + "bcc"))
    assert positions(episode, "commonest") == [1, None, 2]
    assert positions(episode, "bigram") == [0, None, 2]
    assert positions(episode, "tree") == [1, None, None]


@pytest.mark.parametrize(
    "setting",
    [{"drop_features": 1}, {"neighbours": 0}, {"trees": 0}, {"sample": 0}, {"retrain_every": 0}],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(LearningError, match=next(iter(setting))):
        ClassifierSettings(**setting)


def test_an_unknown_classifier_gets_the_nearest_name():
    with pytest.raises(LearningError, match="did you mean forest"):
        fit(History(), ClassifierSettings("forrest"))


def run_python(code, **environment):
    command = [sys.executable, "-P", "-c", code]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def test_importing_loads_no_numpy():
    assert run_python("import sys, pardner.learners; print('numpy' in sys.modules)") == "False\n"


def test_answers_do_not_depend_on_hash_order(builder, tmp_path):
    write_csv(builder(40), tmp_path / "log.csv")
    code = f"""
from pardner.learners import *
history = read_csv({str(tmp_path / "log.csv")!r})
for kind in CLASSIFIERS:
    ranking = fit(history, ClassifierSettings(kind)).rank({{"gold": 5000, "sky": "sun"}})
    print(ranking, ranking.evidence())
"""
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_a_classifier_that_never_retrains_changes_no_answer(kind, builder):
    history, state = builder(40), {"gold": 9_000, "hurt": False}
    settings = ClassifierSettings(kind, retrain_every=None)
    trainer = Trainer(history, settings, delay=5, background=False)
    trainer.request(0)
    expected = fit(history, settings).rank(state, ["wall"]).choices
    for tick in range(20):  # the first of these are missed by the fit
        trainer.advance(tick)
        trainer.saw(history.record(state, "mine" if tick % 2 else "wall"), tick)
    assert trainer.model.rank(state, ["wall"]).choices == expected
    assert trainer.model.examples == 40


def test_auto_takes_up_a_new_action_between_fits(builder):
    history, state = builder(40), {"gold": 9_000, "hurt": False}
    model = fit(history)
    for _ in range(9):
        model.saw(history.record(state, "mine"))
    assert model.rank(state, history.previous).best() == "mine"


def test_calibration_error_is_the_gap_within_each_band_of_confidence():
    honest = [Guess(0, 0.8)] * 4 + [Guess(None, 0.8)]
    assert calibration_error(honest) == pytest.approx(0)
    assert calibration_error([Guess(1, 1.0), Guess(0, 0.2)]) == pytest.approx(0.9)
