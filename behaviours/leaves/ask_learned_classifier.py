from __future__ import annotations

from typing import Annotated

from ...engine.expressions import Count, Expression, Fault, Share
from ...engine.nodes import Status
from ...engine.plan import Plan
from ...learners import LearningError, Trainer
from ..sections.learners import Classifier, learner
from .choosing import Chooses, Narrowed


class AskLearnedClassifier(Chooses):
    """Plans what the player would do in this state, with the runners-up ranked behind it.

    It fails if the model has seen fewer than `min_examples` actions, or if no allowed action
    reaches `min_confidence`. `auto` also goes by what this companion last performed, until that
    has led to nothing for three seconds.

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
        min_confidence: Share = Expression.of(0)
        """Actions ranked below this share are dropped."""
        min_examples: Count = Expression.of(5)
        """How many of the player's actions the model must have learned from."""

    def update(self) -> Status:
        self.require_learning()
        agent, name = self.context, self.params.ask_learned_classifier
        trainer: Trainer = agent.learners[name]
        model, needed = trainer.model, self.value(self.params.min_examples)
        self.count_asking(had_enough=model.examples >= needed)
        if model.examples < needed:
            return self.fail(f"{name} has learned from {model.examples} of {needed:g} examples")
        try:
            ranking = trainer.rank(agent.state(), agent.recent.to_follow_on_from(agent.clock))
        except LearningError as error:
            raise Fault(error.cause, self.spec.spot) from None
        objections = {action: self.objection(action) for action, _ in ranking.choices}
        allowed = [choice for choice in ranking.choices if objections[choice[0]] is None]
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
                evidence=ranking.evidence,
                maker=self.spec,
            )
        )

    def _nothing_allowed(self, trainer: Trainer, suggested: list[str]) -> Status:
        requests, tick = self.context.services.requests, self.context.clock.tick
        if all(requests.bans.reason(action, tick) for action in suggested):
            trainer.request(tick, requests.bans.permanent, "everything it suggests is banned")
        first = self.objection(suggested[0]) if suggested else "it knows no action"
        return self.fail(f"nothing that it suggests is allowed: {first}")
