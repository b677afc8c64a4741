"""A classifier's `features` and `ignore`."""

from random import Random

import pytest

from pardner import LoadError
from pardner.learners import CLASSIFIERS, History, fit

TREE = """
game: towers
learners:
  habits: {%s}
tree: {sequence: [{ask_learned_classifier: habits}, perform]}
"""


@pytest.fixture
def settings(tree):
    return lambda text: tree(TREE % text).sections["learners"]["habits"].settings


@pytest.fixture(scope="module")
def history():
    chance, history = Random(0), History()
    for _ in range(60):
        names = ("gold", "me.health", "total.towers", "total.walls")
        state = {name: chance.randrange(50) for name in names}
        history.record(state, "mine" if state["total.towers"] > state["total.walls"] else "heal")
    return history


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("features: [gold, total]", {"gold", "total.towers", "total.walls"}),
        ("features: total, ignore: total.walls", {"total.towers"}),
        ("ignore: [me, total]", {"gold"}),
        ("features: [gold, {spare: gold - total.walls}]", {"gold", "spare"}),
    ],
)
def test_a_classifier_sees_only_what_is_chosen(settings, history, written, seen):
    assert set(fit(history, settings(written)).gains) == seen


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_a_named_expression_is_learned_from_old_play(settings, history, kind):
    chosen = settings(f"classifier: {kind}, features: {{ahead: total.towers > total.walls}}")
    model = fit(history, chosen)
    assert list(model.gains) == ["ahead"]
    assert model.rank({"total.towers": 900, "total.walls": 899}).best() == "mine"
    assert model.rank({"total.towers": 900, "total.walls": 901}).best() == "heal"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("features: [glod]", "did you mean 'gold'"),
        ("ignore: [sites]", "not a fact or a group that learners see"),
        ("features: [gold - 1]", "give an expression a name"),
        ("features: {gold: gold - 1}", "already a feature called 'gold'"),
        ('features: {far: "distance(me, player)"}', "a demonstration does not keep 'me'"),
        ('features: {luck: "gold * random()"}', "the same value every time"),
    ],
)
def test_a_wrong_feature_is_reported(tree, written, message):
    with pytest.raises(LoadError, match=message) as caught:
        tree(TREE % written)
    assert [problem.line for problem in caught.value.problems] == [3]
