"""From a history and settings to a model. numpy and scikit-learn load on the first fit."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from ..data.history import History, Snapshot
from ..errors import LearningError
from ..settings import CLASSIFIERS, ClassifierSettings
from .model import Model

Plugins = Mapping[str, Callable[[], Any]]
"""Classifier names, each with a function that makes an unfitted scikit-learn classifier."""


def preload() -> None:
    """Load numpy and scikit-learn now (about a second), so that the first fit need not."""
    for name in (".kinds", "..places.judge", "..places.shapes.wishes", "sklearn.tree"):
        import_module(name, __package__)


def check_classifier(name: str, plugins: Plugins | None = None, also: Iterable[str] = ()) -> None:
    known = [*CLASSIFIERS, *(plugins or ()), *also]
    if name not in known:
        close = get_close_matches(name, known, n=1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
        raise LearningError(f"there is no classifier called {name!r}", hint)


def fit(
    history: History,
    settings: ClassifierSettings | None = None,
    *,
    seed: int = 0,
    banned: Iterable[str] = (),
    plugins: Plugins | None = None,
) -> Model:
    """Fit a classifier now, without the rows of `banned` actions. Equal seeds give equal models."""
    settings = settings or ClassifierSettings()
    check_classifier(settings.classifier, plugins)
    return fit_snapshot(history.snapshot(), settings, seed, banned, plugins)


def fit_snapshot(
    snapshot: Snapshot,
    settings: ClassifierSettings,
    seed: int,
    banned: Iterable[str],
    plugins: Plugins | None,
    has_forerunner: bool = False,
) -> Model:
    """`has_forerunner` says that the model will take over from one with a track record."""
    from .kinds import build

    left_out = frozenset((*banned, *settings.never))
    return build(snapshot, settings, seed, left_out, plugins or {}, has_forerunner)
