"""Keeps one classifier trained, off the caller's thread and repeatably."""

from collections.abc import Callable, Sequence
from functools import partial
from time import thread_time

from ..data.history import Demonstration, History
from ..data.states import State
from ..settings import ClassifierSettings
from ..training import Fitter
from .fitting import Plugins, check_classifier, fit_snapshot
from .model import Model, Ranking


class Trainer(Fitter[Model]):
    """Trains one classifier on `history`, one fit at a time. `model` is the one in use.

    A new model takes over exactly `delay` ticks after the history was copied, however long the
    fit takes. Call `advance` on every tick and `saw` after each `History.record`, all from one
    thread. With `background=False` fits run in the caller's thread, with the same results.
    """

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

    def saw(self, demonstration: Demonstration, tick: int) -> None:
        """Take note of a demonstration that the history has just recorded."""
        self.model.saw(demonstration)
        if self.due is not None:
            self._missed.append(demonstration)
        self._unseen += 1
        every = self.settings.retrain_every
        if every is not None and self._unseen >= every:
            self.request(tick, cause="new demonstrations")

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        """The answer of the model in use, timed."""
        began = thread_time()
        ranking = self.model.rank(state, previous)
        self.times.answering += thread_time() - began
        self.times.answers += 1
        return ranking

    def _prepare(self, banned: tuple[str, ...]) -> Callable[[], Model]:
        self._unseen, self._missed = 0, []
        snapshot, has_forerunner = self.history.snapshot(), self.model.examples > 0
        return partial(
            fit_snapshot, snapshot, self.settings, self._seed, banned, self._plugins, has_forerunner
        )

    def _take_over(self, fitted: Model) -> None:
        fitted.take_over(self.model, self._missed)
        self.model = fitted

    def _examples(self) -> int:
        return self.model.examples
