from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...engine.contract.places import Place, place_of, target_of
from ...engine.nodes import Status
from ...engine.nodes.outlook import TEST
from ...engine.notes import Note
from ...engine.plan import Claim
from ..places.search import PlaceSearch, first_workable
from .leaf import Leaf


class ClaimPlan(Leaf):
    """Reserves the plan's action and place, so that companions don't crowd onto one job.

    If another companion has them, or the player is at the place or on the way to it, it moves on
    to the next place that `pick_location` found, and then to the next ranked action. The claim
    ends with the plan, or with its `perform`.

    ```yaml
    game: towers
    tree:
      sequence:
        - propose: mine
        - claim
        - perform
    ```
    """

    key = "claim"
    outlook = TEST
    needs_plan = True

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.context.services.whereabouts.is_wanted = True

    def update(self) -> Status:
        plan = first_workable(self.incoming_plan(), self.context, self._taken)
        self.context.may_hold_claims = True
        return self.hand_on(replace(plan, claim=Claim(plan.action, plan.target)))

    def _taken(self, action: str, target: Any) -> str | None:
        agent = self.context
        if holder := agent.services.claimant(action, target, agent.name):
            return f"{holder} has claimed {action}"
        targets = [target]
        if target is None and agent.services.game.actions[action].place:
            # `perform` will take the first of the game's places that is not the player's.
            targets = map(target_of, PlaceSearch(agent, action).anywhere())
        reason = None
        for each in targets:
            reason, target = agent.players_hold(action, each), each
            if not reason:
                break
        if reason and agent.notebook and agent.notebook.is_news((self, "left"), action, 1):
            agent.note(LeftNote(action, place_of(target), reason), self)
        return reason and f"{action} is taken: {reason}"


class LeftNote(Note, kind="left", group="Actions", mark=None):
    says = "{agent} leaves {action}{at}, as {reason}"
    action: str
    place: Place | None
    reason: str

    def news(self) -> tuple[object, object]:
        return self.action, (self.place, self.reason)
