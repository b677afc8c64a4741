"""Builds the model that the settings name."""

import numpy as np

from ..data.history import Snapshot
from ..data.table import tabulate
from ..settings import CLASSIFIERS, ClassifierSettings
from .auto.blend import fit_auto
from .bayes import Bayes
from .fitting import Plugins
from .forest import Tree, sampled_forest
from .knn import Neighbours
from .model import Model
from .sklearn_adapter import Plugged

SEED_RANGE = 2**32


def build(
    snapshot: Snapshot,
    settings: ClassifierSettings,
    seed: int,
    left_out: frozenset[str],
    plugins: Plugins,
    has_forerunner: bool,
) -> Model:
    kind = settings.classifier
    generator = np.random.RandomState(seed % SEED_RANGE)
    if kind == "auto":
        return fit_auto(snapshot, left_out, settings.drop_features, generator, has_forerunner)
    table = tabulate(snapshot, left_out)
    if not len(table):
        return Model(kind)
    table = table.select(settings.drop_features)
    if kind == "knn":
        return Neighbours(table, settings.neighbours)
    if kind == "bayes":
        return Bayes(table)
    if kind not in CLASSIFIERS:
        return Plugged(kind, table, plugins[kind], seed % SEED_RANGE)
    if kind == "tree":
        return Tree(table, generator)
    return sampled_forest(table, settings.trees, settings.sample, generator)
