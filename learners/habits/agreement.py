"""How far rules can be trusted: each fifth of a history is predicted from the other four."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ..classifiers.fitting import Plugins, fit_snapshot
from ..data.history import History
from ..settings import ClassifierSettings
from .rules import MOST_ROWS, habits_of

FOLDS = 5
FEWEST_ROWS = 10


class Agreement(NamedTuple):
    """Shares of the rows held out. The first three agree with the player."""

    rules: float
    model: float
    commonest: float
    rules_with_model: float


def agreement(
    history: History,
    settings: ClassifierSettings,
    features: Collection[str] | None = None,
    plugins: Plugins | None = None,
) -> Agreement | None:
    """None if there are too few rows. Each fifth is one stretch, as neighbouring rows are alike."""
    snapshot = history.snapshot()
    rows = snapshot.demonstrations[-MOST_ROWS:]
    if len(rows) < FEWEST_ROWS:
        return None
    hits = []
    for fold in range(FOLDS):
        start, end = len(rows) * fold // FOLDS, len(rows) * (fold + 1) // FOLDS
        rest = replace(snapshot, demonstrations=rows[:start] + rows[end:])
        habits, model = habits_of(rest, features), fit_snapshot(rest, settings, 0, (), plugins)
        [(commonest, _)] = Counter(row.action for row in rest.demonstrations).most_common(1)
        for row in rows[start:end]:
            state, did = row.state.unpack(), row.action
            rule = habits.rule_for(state)
            ruled, guessed = rule and rule.action, model.rank(state, row.previous).best()
            hits.append((ruled == did, guessed == did, commonest == did, ruled == guessed))
    return Agreement(*(sum(each) / len(rows) for each in zip(*hits, strict=True)))
