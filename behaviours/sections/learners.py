"""The `learners` section: classifiers, n-grams, placers and locators."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, PlainValidator

from ...engine.expressions import Scope, reads
from ...engine.reading import (
    Declaration,
    Document,
    Entries,
    Holds,
    Mistake,
    Report,
    Scalar,
    Word,
    did_you_mean,
    fold,
    validate,
)
from ...engine.reading.declaration import choose, describe
from ...engine.reading.document import folded
from ...engine.reading.words import nearest
from ...learners import (
    CLASSIFIERS,
    ClassifierSettings,
    LearningError,
    LocatorSettings,
    NGramSettings,
    PlacerSettings,
)
from . import player_names
from .features import fact_or_group, read_features
from .fields import ActionNames, FixedShare, several

Settings = ClassifierSettings | NGramSettings | LocatorSettings | PlacerSettings
_LONGEST_NUMBER = 9


@dataclass(frozen=True)
class Learner:
    """`plugins` are the plug-in classifiers that its settings may name."""

    settings: Settings
    plugins: Mapping[str, Callable[[], Any]]

    @property
    def kind(self) -> type[_Kind]:
        return next(kind for kind in _KINDS.values() if kind.builds is type(self.settings))

    @property
    def fields(self) -> dict[str, str]:
        """For each key that a file may give it, the field of `settings` that holds the value."""
        return {field.alias or name: name for name, field in self.kind.model_fields.items()}


def _whole(written: Document, scope: Scope) -> int:
    if not isinstance(written, Scalar) or not written.isdecimal() or len(written) > _LONGEST_NUMBER:
        raise Mistake(f"expected a whole number, not {describe(written)}", "write one, such as 2")
    return int(written)


def _every(written: Document, scope: Scope) -> int | None:
    is_never = isinstance(written, Scalar) and fold(written) == "never"
    return None if is_never else _whole(written, scope)


def _feature(written: Document, scope: Scope) -> str:
    features = scope.game.features
    if not isinstance(written, Scalar) or written not in features:
        hint = did_you_mean(str(written), features, f"see 'pardner list {scope.game.name}'")
        raise Mistake(f"{describe(written)} is not a fact that learners see", hint)
    return str(written)


class _Kind(Declaration):
    """Keys that are left out take the learner's own defaults."""

    builds: ClassVar[Callable[..., Settings]]
    noun: ClassVar[str]
    # The least that declares one of this kind.
    bare: ClassVar[dict[str, str]]


class Classifier(_Kind):
    """Learns what the player would do in a state.

    ```yaml
    learners:
      habits: {classifier: forest, drop_features: 10%, retrain_every: 10}
    ```
    """

    builds = ClassifierSettings
    noun = "a classifier"
    bare: ClassVar = {"classifier": "auto"}

    classifier: Annotated[str, Holds(choices=tuple(CLASSIFIERS))] = "auto"
    """`auto`, `forest`, `tree`, `knn`, `bayes`, or a plug-in's name."""
    drop_features: FixedShare | None = None
    """The share of features, least informative first, to leave out (10%)."""
    retrain_every: Annotated[int | None, reads(_every)] = None
    """New demonstrations between trainings (10), or `never`."""
    neighbours: int | None = None
    """How many of the nearest demonstrations to consult (5 for `knn`, 12 for places)."""
    trees: int | None = None
    """How many trees a `forest` has (10)."""
    sample: FixedShare | None = None
    """The share of the history that each of a forest's trees sees (25%)."""
    never: ActionNames = ()
    """Actions that it never suggests."""
    features: Annotated[tuple[Any, ...], reads(read_features)] = ()
    """The only facts or groups that it sees, and any `{name: expression}` over such facts."""
    ignore: Annotated[tuple[str, ...], several(fact_or_group)] = ()
    """Facts or groups that it does not see."""


class NGram(_Kind):
    """Learns which action nearly always follows which.

    ```yaml
    learners:
      combos: {ngram: [2, 3], above: 90%, min_count: 2}
    ```
    """

    builds = NGramSettings
    noun = "an n-gram"
    bare: ClassVar = {"ngram": "2"}

    lengths: Annotated[tuple[int, ...], several(_whole)] = Field(alias="ngram")
    """How many actions a run has, counting the next one; or a list of such lengths."""
    above: FixedShare | None = None
    """One action must have followed the run more often than this (90%)."""
    min_count: int | None = None
    """How often the run must have been seen (2)."""
    never: ActionNames = ()
    """Actions that it never suggests."""


class Placer(_Kind):
    """Learns where the player would act next, from patterns and the game's facts about places.

    ```yaml
    learners:
      spots: {placer: auto}
    ```
    """

    builds = PlacerSettings
    noun = "a placer"
    bare: ClassVar = {"placer": "auto"}

    placer: Annotated[Literal["auto"], Word]
    """The kind of placer."""
    retrain_every: Annotated[int | None, reads(_every)] = None
    """The most demonstrations of an action between trainings (10), or `never`."""
    among: ActionNames = ()
    """It learns only these actions, which is quicker (all)."""


class Locator(_Kind):
    """Learns the regions in which the player has done each action.

    ```yaml
    learners:
      places: {locate_by: [], min_size: 2}
    ```
    """

    builds = LocatorSettings
    noun = "a locator"
    bare: ClassVar = {"locate_by": ""}

    locate_by: Annotated[tuple[str, ...], several(_feature), Holds("feature")] = ()
    """The facts on which demonstrations count as near."""
    min_size: float | None = None
    """The shortest side that a region may have (2)."""
    relative_to: Annotated[Literal["map", "player"], Word] = "map"
    """With `player`, it learns offsets from the player."""
    neighbours: int | None = None
    """How many of the nearest demonstrations to consult (5 for `knn`, 12 for places)."""


LEARNERS = (Classifier, NGram, Placer, Locator)
_KINDS: dict[str, type[_Kind]] = {
    "classifier": Classifier,
    "ngram": NGram,
    "placer": Placer,
    "locate_by": Locator,
    "min_size": Locator,
    "relative_to": Locator,
}


class LearnersSection:
    """Classifiers, n-grams, placers and locators, by name."""

    key = "learners"
    entry: Any = Classifier | NGram | Placer | Locator
    noun = "a learner"

    def __init__(self, classifiers: Mapping[str, Callable[[], Any]]) -> None:
        self._plugins = classifiers

    def announce(self, entries: Mapping[Scalar, Document], scope: Scope) -> None:
        player_names.announce(scope, lambda word, scope: _named(word, scope, Classifier))

    def read(self, name: Scalar, entry: Document, scope: Scope, report: Report) -> Learner | None:
        declared = validate(_kind_of(entry), entry, report, scope)
        if declared is None:
            return None
        given = {key: getattr(declared, key) for key in declared.model_fields_set}
        written = folded(entry)
        try:
            if "classifier" in given:
                given["classifier"] = choose(written["classifier"], (*CLASSIFIERS, *self._plugins))
            return Learner(type(declared).builds(**given), self._plugins)
        except Mistake as mistake:
            report.error(mistake.spot or entry.spot, "unknown-name", mistake.message, mistake.hint)
        except LearningError as error:
            spot = written.get(fold(error.cause.split()[0]), entry).spot
            report.error(spot, "range", error.cause, error.hint or "change this value")
        return None


def _kind_of(entry: Document) -> type[_Kind]:
    keys = list(entry) if isinstance(entry, Entries) else []
    exact = (kind for word, kind in _KINDS.items() if fold(word) in map(fold, keys))
    misspelt = (_KINDS[word] for key in keys if (word := nearest(key, _KINDS)))
    return next(exact, None) or next(misspelt, Classifier)


def _named(written: Document, scope: Scope, *kinds: type[_Kind]) -> str:
    declared = scope.sections["learners"]
    name = scope.pick(written, "learner", declared)
    if declared[name] is not None and declared[name].kind not in kinds:
        example = (kinds[0].__doc__ or "").split("learners:")[1].split("```")[0].strip()
        message = f"'{name}' is not {' or '.join(each.noun for each in kinds)}"
        hint = f"declare one under 'learners', as in '{example}'"
        raise Mistake(message, hint, name.spot, "wrong-type")
    return str(name)


def learner(*kinds: type[_Kind]) -> PlainValidator:
    """Annotates a leaf's field that names a learner of one of these kinds."""
    return reads(lambda written, scope: _named(written, scope, *kinds))
