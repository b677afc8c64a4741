"""What every fitted classifier offers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..data.history import Demonstration
from ..data.states import State

Choice = tuple[str, float]
Evidence = dict[str, Any]

EVIDENCE_SHOWN = 5  # demonstrations or features named in a piece of evidence


class Ranking:
    """A model's answer. `choices` holds every action it knows as (action, confidence), best
    first. The confidences add up to 1, less a share for actions not yet seen while there are
    fewer than 30 examples. It is empty, and false, if the model knows no action.
    """

    __slots__ = ("_examples", "_model", "_seen", "choices")

    def __init__(self, choices: Sequence[Choice], model: "Model", seen: Any = None) -> None:
        self.choices = choices
        self._model, self._examples = model, model.examples
        self._seen = seen

    def __bool__(self) -> bool:
        return bool(self.choices)

    def __repr__(self) -> str:
        return f"Ranking({list(self.choices)})"

    def best(self, allowed: Callable[[str], bool] | None = None) -> str | None:
        """The first action that is allowed, if any is."""
        return next(filter(allowed, (action for action, _ in self.choices)), None)

    def evidence(self, action: str | None = None) -> Evidence:
        """Why `action` (the best, unless given) ranks as it does, as plain data.

        It is worked out now, from the values that were read when the ranking was made. It always
        has `kind`, `action`, `examples` and `demonstrations` (ids, most telling first).
        """
        model, action = self._model, action or self.best()
        found = {"kind": model.kind, "action": action, "examples": self._examples}
        if action is None or action not in dict(self.choices):
            return {**found, "demonstrations": []}
        return {**found, **model.explain(self._seen, action)}


class Model:
    """A fitted classifier. This base class is the model of an empty history."""

    running_state: tuple[str, ...] = ()
    """What it has taken over from earlier models, and so would not get by being fitted again."""

    def __init__(
        self,
        kind: str,
        actions: Sequence[str] = (),
        examples: int = 0,
        gains: dict[str, float] | None = None,
    ) -> None:
        self.kind = kind
        self.actions = tuple(actions)
        """The actions it knows, commonest first."""
        self.examples = examples
        """How many demonstrations it has learned from."""
        self.gains = gains or {}
        """The information gain, in bits, of each feature that was kept, highest first."""

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        """Rank the actions for a state and the asker's previous actions (oldest first).

        Only the features needed are read from `state`, each at most once; one that it lacks
        counts as missing. Asking changes nothing.
        """
        return Ranking((), self)

    def saw(self, demonstration: Demonstration) -> None:
        """Take note of the player's next demonstration. It tests the model's confidence, and
        `auto` learns from it.
        """

    def take_over(self, old: "Model", missed: Iterable[Demonstration]) -> None:
        """Carry on from `old`, which saw the `missed` demonstrations while this was fitted."""

    def explain(self, seen: Any, action: str) -> Evidence:
        """The part of `Ranking.evidence` that is particular to this kind of model."""
        return {"demonstrations": []}
