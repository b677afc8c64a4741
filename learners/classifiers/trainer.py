"""Keeps one classifier trained, off the caller's thread and repeatably."""

from collections.abc import Sequence
from time import thread_time
from typing import Any, NamedTuple

from ..data.history import Demonstration, History, Snapshot
from ..data.states import State
from ..settings import CLASSIFIERS, ClassifierSettings
from ..training import Fitter
from .fitting import Plugins, check_classifier, fit_snapshot
from .model import Model, Ranking


class FitInputs(NamedTuple):
    snapshot: Snapshot
    seed: int
    banned: tuple[str, ...]
    has_forerunner: bool


class Trainer(Fitter[Model]):
    """Trains one classifier on `history`, one fit at a time. `model` is the one in use.

    A new model takes over exactly `delay` ticks after the history was copied, however long the
    fit takes. Call `advance` on every tick and `saw` after each `History.record`, all from one
    thread. With `background=False` fits run in the caller's thread, with the same results.
    """

    running_state = ("_seed", "_unseen", "_missed", "_in_use")

    def __init__(
        self,
        history: History,
        settings: ClassifierSettings | None = None,
        *,
        delay: int = 0,
        seed: int = 0,
        plugins: Plugins | None = None,
        background: bool = True,
    ) -> None:
        super().__init__(history, delay, background)
        self.settings = settings or ClassifierSettings()
        check_classifier(self.settings.classifier, plugins)
        self.model = Model(self.settings.classifier)
        self._seed = seed
        self._plugins = plugins
        self._unseen = 0
        self._missed: list[Demonstration] = []
        self._fitted_on: tuple[FitInputs, tuple[Demonstration, ...]] | None = None
        self._since: list[Demonstration] = []

    def saw(self, demonstration: Demonstration, tick: int) -> None:
        """Take note of a demonstration that the history has just recorded."""
        self.model.saw(demonstration)
        if self.due is not None:
            self._missed.append(demonstration)
        self._unseen += 1
        every = self.settings.retrain_every
        if every is not None:
            self._since.append(demonstration)
        if every is not None and self._unseen >= every:
            self.request(tick, cause="new demonstrations")

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        """The answer of the model in use, timed."""
        began = thread_time()
        ranking = self.model.rank(state, previous)
        self.times.answering += thread_time() - began
        self.times.answers += 1
        return ranking

    def _prepare(self, banned: tuple[str, ...]) -> FitInputs:
        self._unseen, self._missed = 0, []
        return FitInputs(self.history.snapshot(), self._seed, banned, self.model.examples > 0)

    def _fit(self, inputs: FitInputs) -> Model:
        snapshot, seed, banned, has_forerunner = inputs
        settings = self.settings
        plugins = None if settings.classifier in CLASSIFIERS else self._plugins
        return self.call(fit_snapshot, snapshot, settings, seed, banned, plugins, has_forerunner)

    def _take_over(self, fitted: Model, inputs: FitInputs) -> None:
        fitted.take_over(self.model, self._missed)
        self.model, self._fitted_on, self._since = fitted, (inputs, tuple(self._missed)), []

    @property
    def _in_use(self) -> tuple[Any, ...]:
        """What the model is made from. Setting this makes the same model again."""
        inherited = {
            each.lstrip("_"): getattr(self.model, each) for each in self.model.running_state
        }
        return self._fitted_on, self._since, inherited

    @_in_use.setter
    def _in_use(self, parts: tuple[Any, ...]) -> None:
        self._fitted_on, self._since, inherited = parts
        self.model = Model(self.settings.classifier)
        if self._fitted_on is not None:
            inputs, missed = self._fitted_on
            model = self._fit(inputs._replace(has_forerunner=True))
            model.take_over(self.model, missed)
            self.model = model
        for demonstration in self._since:
            self.model.saw(demonstration)
        for name in self.model.running_state:
            for key in inherited.keys() & {name, name.lstrip("_")}:
                setattr(self.model, name, inherited[key])

    def _examples(self) -> int:
        return self.model.examples
