"""The fast answers equal scikit-learn's."""

import numpy as np
import pytest
from sklearn.feature_selection import mutual_info_classif
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from pardner.learners import ClassifierSettings, History, fit
from pardner.learners.classifiers.bayes import COUNT_ADDED, VARIANCE_ADDED
from pardner.learners.classifiers.tree_arrays import MISSING

SCALES = np.array([1e-3, 1, 1, 50, 1e6])


def state_of(row):
    return {f"f{index:03}": value for index, value in enumerate(row.tolist())}


def fitted(kind, values, labels, drop_features=0):
    history = History()
    for row, label in zip(values, labels, strict=True):
        history.record(state_of(row), str(label))
    return fit(history, ClassifierSettings(kind, drop_features))


def answers(model, rows, order):
    found = [dict(model.guess(state_of(row)).choices) for row in rows]
    return np.array([[confidences[str(action)] for action in order] for confidences in found])


@pytest.fixture(params=range(3))
def generator(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_trees_agree_on_and_around_every_threshold(kind, generator):
    values = generator.normal(size=(80, 5)) * SCALES
    values[:, 1] = values[:, 1].round()
    values[::7, 2] = np.nan
    model = fitted(kind, values, generator.integers(4, size=80))
    questions = list(generator.normal(size=(50, 5)) * SCALES)
    for estimator in model.estimators:
        tree = estimator.tree_
        reaches = estimator.decision_path(np.nan_to_num(values, nan=MISSING)).toarray()
        for node in np.flatnonzero((tree.feature >= 0) & (tree.threshold > MISSING / 10)):
            single = np.float32(tree.threshold[node])
            singles = [np.nextafter(single, -np.inf), single, np.nextafter(single, np.inf)]
            low, middle, high = map(float, singles)
            for edge in (tree.threshold[node], middle, (low + middle) / 2, (middle + high) / 2):
                for value in (np.nextafter(edge, -np.inf), edge, np.nextafter(edge, np.inf)):
                    question = values[reaches[:, node].argmax()].copy()
                    question[tree.feature[node]] = value
                    questions.append(question)
    filled = np.nan_to_num(questions, nan=MISSING)
    method = "predict_proba" if kind == "tree" else "predict"  # a forest's trees regress on shares
    expected = np.mean([getattr(tree, method)(filled) for tree in model.estimators], axis=0)
    assert len(questions) > 300
    np.testing.assert_allclose(answers(model, questions, model.actions), expected, atol=1e-12)


def test_the_forests_in_auto_agree(generator):
    values, questions = generator.normal(size=(2, 25, 5)) * SCALES
    model = fitted("auto", values, generator.integers(3, size=25))
    trees = model._experts.estimators
    previous = np.zeros((25, trees[0].n_features_in_ - 5))  # as for an action never seen
    inputs = np.hstack([questions, previous])
    expected = np.mean([tree.predict(inputs) for tree in trees[: len(trees) // 2]], axis=0)
    for question, shares in zip(questions, expected, strict=True):
        ranking = model.rank(state_of(question), ["new", "new"])
        blend = {part["model"]: part for part in ranking.evidence(model.actions[0])["blend"]}
        assert blend["extra trees"]["confidence"] == pytest.approx(shares[0], abs=1e-4)


def test_neighbours_agree(generator):
    values, questions = generator.normal(size=(2, 200, 5)) * SCALES + 1_000
    labels, scaler = generator.integers(4, size=200), StandardScaler().fit(values)
    peer = KNeighborsClassifier().fit(scaler.transform(values), labels)
    distances, _ = peer.kneighbors(scaler.transform(questions), 6)
    questions = questions[distances[:, 5] ** 2 - distances[:, 4] ** 2 > 1e-3]  # apart from ties
    assert len(questions) > 180
    expected = peer.predict_proba(scaler.transform(questions))
    assert (answers(fitted("knn", values, labels), questions, peer.classes_) == expected).all()


def test_bayes_agrees_on_numbers_and_skips_missing_ones(generator):
    values, questions = generator.normal(size=(2, 100, 5)) * SCALES + 1_000
    labels, scaler = generator.integers(4, size=100), StandardScaler().fit(values)
    model = fitted("bayes", values, labels)
    for known in (5, 3):
        questions[:, known:] = np.nan
        peer = GaussianNB(var_smoothing=VARIANCE_ADDED)
        peer.fit(scaler.transform(values)[:, :known], labels)
        expected = peer.predict_proba(scaler.transform(questions)[:, :known])
        np.testing.assert_allclose(answers(model, questions, peer.classes_), expected, atol=1e-7)


def test_bayes_agrees_on_categories(generator):
    values, questions = generator.integers(3, size=(2, 100, 4))
    labels = generator.integers(4, size=100)
    peer = CategoricalNB(alpha=COUNT_ADDED).fit(values, labels)
    found = answers(fitted("bayes", values.astype(str), labels), questions.astype(str), range(4))
    np.testing.assert_allclose(found, peer.predict_proba(questions), atol=1e-9)


def test_information_gain_agrees(generator):
    levels, labels = generator.integers(10, size=(150, 6)), generator.integers(4, size=150)
    gains = fitted("bayes", levels * [1, 1, 0.25, -3, 1e6, 1], labels).gains
    expected = mutual_info_classif(levels, labels, discrete_features=True) / np.log(2)
    np.testing.assert_allclose([gains[name] for name in sorted(gains)], expected, atol=1e-9)


@pytest.mark.parametrize(("share", "dropped"), [(0, 0), (0.1, 24), (0.3, 74)])
def test_the_least_informative_share_is_dropped(share, dropped):
    values = np.random.default_rng(0).normal(size=(100, 247))
    labels = values[:, 200] > 0
    everything = list(fitted("bayes", values, labels).gains)
    assert everything[0] == "f200"
    assert list(fitted("bayes", values, labels, share).gains) == everything[: 247 - dropped]
