"""One set of checks for every kind of classifier, plug-ins included."""

import json
import math
import random
from collections import Counter
from collections.abc import Mapping
from functools import partial

import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.tree import ExtraTreeClassifier

from pardner import learners
from pardner.learners import CLASSIFIERS, ClassifierSettings, History

PLUGINS = {"extra": ExtraTreeClassifier, "ridge": RidgeClassifier}
RICH = {"gold": 9_000, "hurt": False, "sky": "sun", "level": 1}
ODD_VALUES = [None, math.nan, math.inf, -1e300, 1e17, 10**400, 5e-324, "new", "12", True, 0]


@pytest.fixture(params=[*CLASSIFIERS, *PLUGINS])
def fit(request):
    return partial(learners.fit, settings=ClassifierSettings(request.param), plugins=PLUGINS)


class Lazy(Mapping):
    def __init__(self, values):
        self.facts, self.reads = dict(values), Counter()

    def __getitem__(self, name):
        self.reads[name] += 1
        return self.facts[name]

    def __iter__(self):
        raise AssertionError("a model must not list the facts")

    __len__ = __iter__


def assert_sound(ranking, history):
    actions, confidences = zip(*ranking.choices, strict=True)
    assert sorted(actions) == sorted(history.counts())
    assert list(confidences) == sorted(confidences, reverse=True)
    assert min(confidences) >= 0
    assert 0.5 <= sum(confidences) < 1 or len(history) >= 30
    assert sum(confidences) == pytest.approx(1, abs=1e-5) or len(history) < 30
    for action in actions:
        evidence = ranking.evidence(action)
        assert json.loads(json.dumps(evidence, allow_nan=False)) == evidence
        assert {history.get(id).action for id in evidence["demonstrations"]} == {action}


def test_learns_a_rule_though_features_differ_in_scale(fit, builder):
    model, later = fit(builder(300)), builder(100, seed=1)
    right = sum(model.rank(row.state).best() == row.action for row in later)
    assert right >= 85


def test_ranks_every_action_with_its_own_demonstrations(fit, builder):
    history = builder()
    ranking = fit(history).rank(RICH, ["wall"])
    assert_sound(ranking, history)
    assert ranking.best() == "tower"
    assert history.get(ranking.evidence()["demonstrations"][0]).state["gold"] > 5_000
    assert ranking.best(lambda action: action != "tower") in ("wall", "heal")


def test_an_empty_history_ranks_nothing(fit):
    ranking = fit(History()).rank(RICH)
    assert not ranking
    assert ranking.best() is None
    assert ranking.evidence()["demonstrations"] == []


@pytest.mark.parametrize("states", [[RICH], [{}], [{"gold": 1}, {"gold": 2}, {"gold": None}]])
def test_confidence_in_one_action_grows_with_its_examples(fit, states):
    history, confidences = History(), []
    for count in range(1, 31):
        history.record(states[count % len(states)], "mine")
        if count in (1, 3, 30):
            confidences.append(dict(fit(history).rank(RICH).choices)["mine"])
    assert confidences == pytest.approx([0.5, 0.77, 1], abs=0.01)


def test_confidence_is_about_the_share_that_is_right(fit, builder):
    """Half of this bot's actions are random, so its rule is right two times in three."""
    gaps = []
    for seed in range(3):
        chance, history = random.Random(100 + seed), History()
        for row in builder(200, seed):
            slip = chance.choice(["heal", "wall", "tower"])
            history.record(row.state, slip if chance.random() < 0.5 else row.action)
        model = fit(history)
        for row in builder(40, seed=9):
            guess, confidence = model.rank(row.state, row.previous).choices[0]
            gaps.append(confidence - (2 / 3 if guess == row.action else 1 / 6))
    assert abs(sum(gaps) / len(gaps)) < 0.1


@pytest.mark.parametrize("state", [{}, {"gold": 0.1, "sky": "sun"}, {"gold": None}])
def test_features_that_say_nothing_give_the_commonest_action(fit, state):
    history = History()
    for action in ["wall"] * 2 + ["mine"] * 10:
        history.record(state, action)
    assert fit(history).rank(RICH).best() == "mine"


def test_banned_actions_are_left_out(fit, builder):
    history = builder()
    assert set(fit(history, banned=["tower"]).actions) == {"wall", "heal"}
    assert not fit(history, banned=["tower", "wall", "heal"]).rank(RICH)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_any_values_and_late_features_give_a_sound_ranking(fit, seed):
    chance, history = random.Random(seed), History()

    def state(width):
        return {f"f{index}": chance.choice(ODD_VALUES) for index in range(width)}

    for row in range(chance.choice([2, 9, 35])):
        history.record(state(row // 5 + 1), f"action{chance.randrange(row + 2)}")
    model = fit(history)
    for width in (0, 1, 9):
        assert_sound(model.rank(state(width), ["unheard of"]), history)


def test_reads_each_fact_at_most_once_and_explains_what_it_read(fit, builder):
    model, state = fit(builder()), Lazy(RICH)
    ranking = model.rank(state)
    state.facts.update(gold=0, hurt=True)
    assert ranking.evidence() == model.rank(RICH).evidence()
    assert set(state.reads.values()) == {1}
    assert "level" not in state.reads


def test_predicting_changes_nothing(fit, builder):
    model = fit(builder())
    before = model.rank(RICH).choices
    for row in builder(10, seed=2):
        model.rank(row.state, ["heal"]).evidence()
    assert model.rank(RICH).choices == before


def test_equal_seeds_give_equal_answers_whatever_the_order_of_keys(fit, builder):
    history, reordered = builder(40), History()
    for row in history:
        reordered.record(dict(reversed(list(row.state.items()))), row.action)
    one, other = fit(history, seed=-7), fit(reordered, seed=-7)
    for row in builder(20, seed=3):
        assert one.rank(row.state).choices == other.rank(row.state).choices
