"""The learners beside scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import mutual_info_classif
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from timing import Row, race

from pardner.learners import ClassifierSettings, History, fit
from pardner.learners.data.gain import information_gain

ROWS, FEATURES, ACTIONS, QUESTIONS = 500, 247, 8, 20
NAMES = [f"fact_{index:03}" for index in range(FEATURES)]


def play(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """A third each of flags, small counts and measurements. A dozen of them sway the action."""
    generator = np.random.default_rng(0)
    values = generator.normal(size=(rows, FEATURES))
    actions = (values[:, :12] @ generator.normal(size=(12, ACTIONS))).argmax(axis=1)
    values[:, 0::3] = values[:, 0::3] > 0
    values[:, 1::3] = np.clip(values[:, 1::3] * 2 + 4, 0, 9).round()
    return values, actions


def state_of(row: np.ndarray) -> dict[str, float]:
    return dict(zip(NAMES, row.tolist(), strict=True))


def history_of(values: np.ndarray, actions: np.ndarray) -> History:
    history = History()
    for row, action in zip(values, actions, strict=True):
        history.record(state_of(row), f"action_{action}")
    return history


def ask_each(answer: Callable[[Any], Any], questions: list[Any]) -> None:
    for question in questions:
        answer(question)


def answer_rows() -> list[Row]:
    """Pardner is given a dict and ranks every action; the peer is given a ready-made array."""
    values, actions = play(ROWS + QUESTIONS)
    history = history_of(values[:ROWS], actions[:ROWS])
    states = [state_of(row) for row in values[ROWS:]]
    arrays = [row[None, :] for row in values[ROWS:]]
    small_forest = RandomForestClassifier(10, criterion="entropy", max_samples=0.25, random_state=0)
    peers = [
        ("knn", "KNeighborsClassifier", KNeighborsClassifier()),
        ("tree", "DecisionTreeClassifier", DecisionTreeClassifier(criterion="entropy")),
        ("bayes", "GaussianNB", GaussianNB()),
        ("forest", "RandomForestClassifier, 10 trees", small_forest),
        ("auto", "RandomForestClassifier, 100 trees", RandomForestClassifier(random_state=0)),
    ]
    found = []
    for kind, name, peer in peers:
        model = fit(history, ClassifierSettings(kind))
        peer.fit(values[:ROWS], actions[:ROWS])
        ours = partial(ask_each, partial(model.rank, previous=("action_0", "action_1")), states)
        times = race(ours, partial(ask_each, peer.predict_proba, arrays), QUESTIONS)
        found.append(Row(f"One answer from {kind}", name, *times))
    return found


def gain_row() -> Row:
    """The peer takes only discrete values, so both get the measurements rounded."""
    values, actions = play(ROWS)
    values = values.round()
    lines, is_text = np.ascontiguousarray(values.T), np.zeros(FEATURES, dtype=bool)
    times = race(
        partial(information_gain, lines, actions, is_text),
        partial(mutual_info_classif, values.astype(int), actions, discrete_features=True),
    )
    return Row(f"Information gain of {FEATURES} features", "mutual_info_classif", *times)


def rows() -> list[Row]:
    with threadpool_limits(1):
        return [*answer_rows(), gain_row()]
