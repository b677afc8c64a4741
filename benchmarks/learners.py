"""The learners beside scikit-learn: `python benchmarks/learners.py`.

Each time is CPU time, the best of several rounds that alternate between Pardner and its peer.
`rows()` gives the same figures to other scripts.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from rich.console import Console
from rich.table import Table
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import mutual_info_classif
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from pardner.learners import CLASSIFIERS, ClassifierSettings, History, fit
from pardner.learners.gain import information_gain

ROWS, FEATURES, ACTIONS, QUESTIONS = 500, 247, 8, 20
ROUNDS, ROUND_SECONDS = 7, 0.04
NAMES = [f"fact_{index:03}" for index in range(FEATURES)]


class Row(NamedTuple):
    """One comparison. `reach` is how many times faster Pardner aims to be."""

    work: str
    peer: str
    seconds: float
    peer_seconds: float
    reach: float

    @property
    def times_faster(self) -> float:
        return self.peer_seconds / self.seconds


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


def seconds(work: Callable[[], Any]) -> float:
    calls, began = 0, time.process_time()
    while (spent := time.process_time() - began) < ROUND_SECONDS:
        work()
        calls += 1
    return spent / calls


def race(ours: Callable[[], Any], theirs: Callable[[], Any], per: int = 1) -> tuple[float, float]:
    mine, peers = zip(*((seconds(ours), seconds(theirs)) for _ in range(ROUNDS)), strict=True)
    return min(mine) / per, min(peers) / per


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
        ("knn", "KNeighborsClassifier", KNeighborsClassifier(), 10),
        ("tree", "DecisionTreeClassifier", DecisionTreeClassifier(criterion="entropy"), 10),
        ("bayes", "GaussianNB", GaussianNB(), 10),
        ("forest", "RandomForestClassifier, 10 trees", small_forest, 20),
        ("auto", "RandomForestClassifier, 100 trees", RandomForestClassifier(random_state=0), 20),
    ]
    found = []
    for kind, name, peer, reach in peers:
        model = fit(history, ClassifierSettings(kind))
        peer.fit(values[:ROWS], actions[:ROWS])
        ours = partial(ask_each, partial(model.rank, previous=("action_0", "action_1")), states)
        times = race(ours, partial(ask_each, peer.predict_proba, arrays), QUESTIONS)
        found.append(Row(f"One answer from {kind}", name, *times, reach))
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
    return Row(f"Information gain of {FEATURES} features", "mutual_info_classif", *times, 50)


def rows() -> list[Row]:
    with threadpool_limits(1):
        return [*answer_rows(), gain_row()]


def growth() -> dict[str, list[float]]:
    """Seconds for each job on 500 rows, and on 5,000."""
    found: dict[str, list[float]] = {}
    with threadpool_limits(1):
        for size in (ROWS, 10 * ROWS):
            values, actions = play(size)
            history, state = history_of(values, actions), state_of(values[0])
            jobs: dict[str, Callable[[], Any]] = {"Copy the history": history.snapshot}
            for kind in CLASSIFIERS:
                jobs[f"First fit of {kind}"] = partial(fit, history, ClassifierSettings(kind))
            jobs["Record a demonstration"] = partial(history.record, state, "action_0")
            for name, job in jobs.items():
                found.setdefault(name, []).append(min(seconds(job) for _ in range(2)))
    return found


def main() -> None:
    table = Table("Work", "Pardner", "scikit-learn", "Peer", "Faster", "Aim")
    for row in rows():
        times = (f"{time * 1e6:,.1f} µs" for time in (row.seconds, row.peer_seconds))
        table.add_row(row.work, *times, row.peer, f"{row.times_faster:.1f}×", f"{row.reach}×")
    costs = Table(f"With {FEATURES} features", "500 rows", "5,000 rows")
    for name, times in growth().items():
        costs.add_row(name, *(f"{time * 1e3:,.2f} ms" for time in times))
    Console().print(table, costs)


if __name__ == "__main__":
    main()
