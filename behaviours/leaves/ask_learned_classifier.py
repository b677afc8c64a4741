from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from ...engine.expressions import Count, Expression, Fault, Share
from ...engine.nodes import Status
from ...engine.plan import Plan
from ...engine.reading import Word
from ...learners import LearningError, Trainer
from ..places.search import PlaceSearch
from ..sections.learners import Classifier, learner
from .asking import Asking
from .choosing import Chooses, Narrowed

Ranked = tuple[Sequence[tuple[str, float]], Callable[[str], Mapping[str, Any]]]
# The player sees to what they are about to do, and also to what they have been doing lately.
_WEIGHT_OF_NEXT = 2 / 3


class AskLearnedClassifier(Chooses, Asking):
    """Plans what the player would do in this state, with the runners-up ranked behind it.

    It fails if the model has seen fewer than `min_examples` actions, or if no allowed action
    reaches `min_confidence`. `auto` also goes by what this companion last performed, until that
    has led to nothing for three seconds. An action that the player has corrected in states like
    this one is ranked lower.

    With `role: complement` it plans what the player would leave undone. It ranks the actions that
    are possible now by how unlikely the player is to see to them, those never shown included.

    ```yaml
    game: towers
    learners:
      habits: {classifier: forest}
    tree:
      sequence:
        - ask_learned_classifier: habits
          min_confidence: 20%
          except: [delete_tower]
        - perform
    ```
    """

    key = "ask_learned_classifier"

    class Params(Narrowed):
        ask_learned_classifier: Annotated[str, learner(Classifier)]
        role: Annotated[Literal["copy", "complement"], Word] = "copy"
        """Whether to do as the player would, or to fill their gaps."""
        min_confidence: Share = Expression.of(0)
        """Actions ranked below this share are dropped."""
        min_examples: Count = Expression.of(5)
        """How many of the player's actions the model must have learned from. A complement needs
        none unless this is given."""

    def ask(self) -> Status:
        self.require_learning()
        self.queue()
        agent, name = self.context, self.params.ask_learned_classifier
        trainer: Trainer = agent.learner(name)
        model, needed = trainer.model, self.value(self.params.min_examples)
        is_copy = self.params.role == "copy"
        if not (is_copy or "min_examples" in self.params.model_fields_set):
            needed = 0
        self.count_asking(had_enough=model.examples >= needed)
        if model.examples < needed:
            return self.fail(f"{name} has learned from {model.examples} of {needed:g} examples")
        try:
            ranked, evidence = self._copy(trainer) if is_copy else self._gaps(trainer)
        except LearningError as error:
            raise Fault(error.cause, self.spec.spot) from None
        ranked, evidence = self._corrected(ranked, evidence)
        objections = {action: self.objection(action) for action, _ in ranked}
        allowed = [choice for choice in ranked if objections[choice[0]] is None]
        if not allowed:
            return self._nothing_allowed(trainer, list(objections))
        least = self.value(self.params.min_confidence)
        choices = tuple(choice for choice in allowed if choice[1] >= least)
        if not choices:
            action, confidence = allowed[0]
            shown = max(0, min(confidence, least - 0.01))  # never rounded up to what is needed
            return self.fail(f"too unsure: {action} at {shown:.0%}, and {least:.0%} is needed")
        ruled_out = tuple((action, why) for action, why in objections.items() if why)
        return self.hand_on(
            Plan(
                choices,
                "classifier",
                ruled_out=ruled_out,
                evidence=evidence,
                maker=self.spec,
            )
        )

    def _copy(self, trainer: Trainer) -> Ranked:
        agent = self.context
        ranking = trainer.rank(agent.state(), agent.recent.to_follow_on_from(agent.clock))
        return ranking.choices, ranking.evidence

    def _corrected(
        self, ranked: Sequence[tuple[str, float]], evidence: Callable[[str], Mapping[str, Any]]
    ) -> Ranked:
        agent = self.context
        if not (kept := agent.services.corrections.discounts(agent.state())):
            return ranked, evidence
        lowered = {a: (share, share * kept[a]) for a, share in ranked if kept.get(a, 1) < 1}
        shares = ((action, share * kept.get(action, 1)) for action, share in ranked)
        told = {"corrected": {a: [round(each, 4) for each in pair] for a, pair in lowered.items()}}
        return sorted(shares, key=lambda each: -each[1]), lambda action: {
            **evidence(action),
            **told,
        }

    def _gaps(self, trainer: Trainer) -> Ranked:
        """Equals keep the order of `among`."""
        services, examples = self.context.services, trainer.model.examples
        chances = services.expected.chances(trainer, self.context.players_state)
        grounds = {
            action: (chances.get(action, 0.0), services.expected.share(action))
            for action in self.params.among or services.game.actions
        }
        undone = {
            action: 1 - _WEIGHT_OF_NEXT * chance - (1 - _WEIGHT_OF_NEXT) * share
            for action, (chance, share) in grounds.items()
        }
        evidence = {"kind": "complement", "examples": examples, "next_and_share": grounds}
        return sorted(undone.items(), key=lambda each: -each[1]), lambda _: evidence

    def objection(self, action: str) -> str | None:
        if (reason := super().objection(action)) or self.params.role == "copy":
            return reason
        agent = self.context
        if agent.services.game.actions[action].place:
            is_possible = PlaceSearch(agent, action).is_possible()
        else:  # a body can't be asked about these, so it goes by how they last fared
            is_possible = not agent.services.setbacks.places(action)
        return None if is_possible else f"{action} is not possible now"

    def _nothing_allowed(self, trainer: Trainer, suggested: list[str]) -> Status:
        requests, tick = self.context.services.requests, self.context.clock.tick
        if all(requests.bans.reason(action, tick) for action in suggested):
            trainer.request(tick, requests.bans.permanent, "everything it suggests is banned")
        first = self.objection(suggested[0]) if suggested else "it knows no action"
        return self.fail(f"nothing that it suggests is allowed: {first}")
