"""Builds the model that the settings name."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..data.history import Demonstration, Snapshot
from ..errors import LearningError
from ..settings import CLASSIFIERS, ClassifierSettings
from .auto.blend import Auto
from .bayes import Bayes
from .confidence import Calibrated
from .features import chosen_table
from .fitting import Plugins
from .forest import Forest, Tree
from .knn import Neighbours
from .model import Model
from .sklearn_adapter import Plugged

SEED_RANGE = 2**32
REHEARSE_FROM = 12  # demonstrations
MOST_REHEARSED = 100


def build(
    snapshot: Snapshot,
    settings: ClassifierSettings,
    seed: int,
    left_out: frozenset[str],
    plugins: Plugins,
    has_forerunner: bool,
) -> Model:
    def fitted(rows: Sequence[Demonstration]) -> Calibrated:
        model = _fitted(replace(snapshot, demonstrations=tuple(rows)), settings, seed, plugins)
        model.left_out, model.is_frozen = left_out, settings.retrain_every is None
        model.formulas = settings.formulas
        return model

    rows = [row for row in snapshot.demonstrations if row.action not in left_out]
    if not rows and settings.classifier != "auto":
        return Model(settings.classifier)
    model = fitted(rows)
    # A history that arrives whole, as from a profile, has tested no model yet, and a frozen model
    # is never tested. So a fit on the earlier part is tested on the rest.
    if len(rows) >= REHEARSE_FROM and (model.is_frozen or not has_forerunner):
        cut = len(rows) - min(len(rows) // 3, MOST_REHEARSED)
        with suppress(LearningError):  # a plug-in may need more rows than that
            rehearsal = fitted(rows[:cut])
            for row in rows[cut:]:
                rehearsal.test_on(row)
            model.inherit(rehearsal)
    return model


def _fitted(
    snapshot: Snapshot, settings: ClassifierSettings, seed: int, plugins: Plugins
) -> Calibrated:
    kind = settings.classifier
    generator = np.random.RandomState(seed % SEED_RANGE)
    table = chosen_table(snapshot, settings).select(settings.drop_features)
    if kind == "auto":
        return Auto(table, snapshot.demonstrations, generator)
    if kind == "knn":
        return Neighbours(table, settings.neighbours)
    if kind == "bayes":
        return Bayes(table)
    if kind not in CLASSIFIERS:
        return Plugged(kind, table, plugins[kind], seed % SEED_RANGE)
    if kind == "tree":
        return Tree(table, generator)
    return Forest(table, settings.trees, settings.sample, generator)
