"""Makes a classifier's confidence honest, from how often it has been right about this player."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..data.history import Demonstration
from ..data.states import State
from ..errors import LearningError
from ..settings import Formula
from ..sums import added
from .features import WithFormulas
from .model import Choice, Model, Ranking

MEMORY = 0.99  # what is left of a past guess after each demonstration
ACQUAINTED = 30  # examples, from which nothing is held back for actions not yet seen

_LOG_POWERS = np.linspace(-3.5, 1, 19)
_DOUBT_ODDS = np.linspace(-6, 3, 19)
_POWERS = np.exp(_LOG_POWERS)[:, None]
_DOUBTS = 1 / (1 + np.exp(-_DOUBT_ODDS))


class Temper(NamedTuple):
    """A model's own shares are raised to `power`, and then the share `doubt` is spread evenly.
    Neither changes their order.
    """

    power: float
    doubt: float


class Calibration:
    """A belief about the best temper, from guesses made before each action was seen."""

    def __init__(self, expected: Temper) -> None:
        self.temper = expected
        self.tests = 0
        odds = np.log(expected.doubt / (1 - expected.doubt))
        power_gaps = (_LOG_POWERS[:, None] - np.log(expected.power)) / 0.5
        self._prior = -(power_gaps**2 + ((_DOUBT_ODDS - odds) / 1.5) ** 2) / 2
        self._evidence = np.zeros_like(self._prior)

    def learn(self, choices: Sequence[Choice], action: str) -> None:
        """Only the first choice is judged, since that is the one that gets acted on."""
        if len(choices) < 2:
            return
        raised = np.array([share for _, share in choices]) ** _POWERS
        first = (raised[:, :1] / raised.sum(axis=1, keepdims=True)) * (1 - _DOUBTS)
        first += _DOUBTS / len(choices)
        self._evidence *= MEMORY
        self._evidence += np.log(first if choices[0][0] == action else 1 - first)
        logs = self._prior + self._evidence
        belief = np.exp(logs - logs.max())
        belief /= belief.sum()
        power = np.exp(belief.sum(axis=1) @ _LOG_POWERS)
        self.temper = Temper(float(power), float(belief.sum(axis=0) @ _DOUBTS))
        self.tests += 1

    def honest(self, choices: Sequence[Choice], examples: int) -> list[Choice]:
        power, doubt = self.temper
        # After one example, the next is as likely to be something new as not.
        known = 1 - max(0, ACQUAINTED - examples) / (ACQUAINTED - 1) / (examples + 1)
        raised = [share**power for _, share in choices]
        scale, floor = known * (1 - doubt) / added(raised), known * doubt / len(choices)
        pairs = zip(choices, raised, strict=False)
        return [(action, share * scale + floor) for (action, _), share in pairs]


class Calibrated(Model):
    """A model that is tested on each demonstration before it learns from it."""

    EXPECTED = Temper(1.2, 0.2)
    """What suits this kind of model until it has been tested."""
    running_state = ("calibration",)

    def __init__(
        self, kind: str, actions: Sequence[str], examples: int, gains: dict[str, float]
    ) -> None:
        super().__init__(kind, actions, examples, gains)
        self.calibration = Calibration(self.EXPECTED)
        self.left_out: frozenset[str] = frozenset()
        self.is_frozen = False
        self.formulas: Sequence[Formula] = ()

    def viewed(self, state: State) -> State:
        return WithFormulas(state, self.formulas) if self.formulas else state

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        """The ranking with the model's own shares, which add up to 1."""
        raise NotImplementedError

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        ranking = self.guess(self.viewed(state), previous)
        if ranking.choices:
            ranking.choices = self.calibration.honest(ranking.choices, self.examples)
        return ranking

    def saw(self, demonstration: Demonstration) -> None:
        if not self.is_frozen and demonstration.action not in self.left_out:
            self.test_on(demonstration)

    def test_on(self, demonstration: Demonstration) -> None:
        try:
            ranking = self.guess(self.viewed(demonstration.state.unpack()), demonstration.previous)
        except LearningError:  # a plug-in's fault is reported when a tree asks it
            return
        self.calibration.learn(ranking.choices, demonstration.action)

    def take_over(self, old: Model, missed: Iterable[Demonstration]) -> None:
        if not self.is_frozen and isinstance(old, Calibrated) and old.calibration.tests:
            self.inherit(old)

    def inherit(self, old: "Calibrated") -> None:
        """Take on what an earlier model of this kind found out about itself."""
        self.calibration = old.calibration
