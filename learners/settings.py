"""The settings of each kind of learner. They check themselves, and load no numpy."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from .data.states import State, Value
from .data.stored import CONTEXT
from .errors import require

CLASSIFIERS = ("auto", "forest", "tree", "knn", "bayes")
MOST_TREES = 1_000
LONGEST_NGRAM = CONTEXT + 1


@dataclass(frozen=True, slots=True)
class Formula:
    """A feature that is worked out from a state. Two with the same `name` and `text` are equal."""

    name: str
    text: str
    evaluate: Callable[[State], Value] = field(compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class ClassifierSettings:
    """How to learn what the player would do.

    `classifier` is one of `CLASSIFIERS` or a plug-in's name. `drop_features` and `sample` are
    shares from 0 to 1. A `retrain_every` of None trains only on request. The actions in `never`
    are left out of every training. It sees only `features`, if any are given, and none of the facts
    in `ignore`; the name of a group, such as `me`, stands for all that is in it.
    """

    classifier: str = "auto"
    drop_features: float = 0.1
    neighbours: int = 5
    trees: int = 10
    sample: float = 0.25
    retrain_every: int | None = 10
    never: tuple[str, ...] = ()
    features: tuple[str | Formula, ...] = ()
    ignore: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for key in ("never", "features", "ignore"):
            object.__setattr__(self, key, _names(getattr(self, key)))
        require(0 <= self.drop_features < 1, "drop_features must be at least 0% and below 100%")
        require(self.neighbours >= 1, "neighbours must be 1 or more")
        require(1 <= self.trees <= MOST_TREES, f"trees must be from 1 to {MOST_TREES}")
        require(0 < self.sample <= 1, "sample must be above 0% and at most 100%")
        every = self.retrain_every
        require(every is None or every >= 1, "retrain_every must be 1 or more, or never")

    @property
    def formulas(self) -> list[Formula]:
        return [each for each in self.features if isinstance(each, Formula)]

    def sees(self, fact: str) -> bool:
        chosen, ignored = (
            any(isinstance(each, str) and f"{fact}.".startswith(f"{each}.") for each in names)
            for names in (self.features, self.ignore)
        )
        return (chosen or not self.features) and not ignored

    @property
    def per_companion(self) -> bool:
        """Whether each companion should have a fit and a seed of its own."""
        return self.classifier == "forest"


@dataclass(frozen=True, slots=True)
class NGramSettings:
    """When a run of actions predicts the next: it was seen `min_count` times or more, and one
    action followed it more than `above` of the time. Each length counts that next action too.
    """

    lengths: tuple[int, ...] = (2, 3)
    above: float = 0.9
    min_count: int = 2
    never: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "lengths", tuple(sorted(set(self.lengths))))
        object.__setattr__(self, "never", _names(self.never))
        fits = bool(self.lengths) and self.lengths[0] >= 2 and self.lengths[-1] <= LONGEST_NGRAM
        require(fits, f"an n-gram's length must be from 2 to {LONGEST_NGRAM}")
        require(0 <= self.above < 1, "above must be at least 0% and below 100%")
        require(self.min_count >= 1, "min_count must be 1 or more")


@dataclass(frozen=True, slots=True)
class LocatorSettings:
    """How to learn where the player acts.

    The `neighbours` demonstrations nearest on the `locate_by` facts are consulted; with no facts,
    the latest ones. No region gets a side shorter than `min_size`.
    """

    locate_by: tuple[str, ...] = ()
    min_size: float = 2
    relative_to: Literal["map", "player"] = "map"
    neighbours: int = 12

    def __post_init__(self) -> None:
        object.__setattr__(self, "locate_by", _names(self.locate_by))
        require(self.min_size > 0, "min_size must be above 0")
        require(self.relative_to in ("map", "player"), "relative_to must be map or player")
        require(self.neighbours >= 1, "neighbours must be 1 or more")


@dataclass(frozen=True, slots=True)
class PlacerSettings:
    """How to learn which place the player would choose next.

    The weights are fitted again after `retrain_every` demonstrations of an action, and sooner
    while it has few. None fits only on request. With `among`, it heeds no other actions.
    """

    placer: Literal["auto"] = "auto"
    retrain_every: int | None = 10
    among: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "among", _names(self.among))
        require(self.placer == "auto", f"there is no placer called {self.placer!r}", "use auto")
        every = self.retrain_every
        require(every is None or every >= 1, "retrain_every must be 1 or more, or never")


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    """A hashable tuple from a list of names, or from one name."""
    return (names,) if isinstance(names, str) else tuple(names)
