from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...engine.nodes import Status
from ...engine.nodes.outlook import TEST
from ...engine.plan import Claim
from ..places.search import first_workable
from .leaf import Leaf


class ClaimPlan(Leaf):
    """Reserves the plan's action and place, so that companions don't crowd onto one job.

    If another companion has them, it moves on to the next place that `pick_location` found, and
    then to the next ranked action. The claim ends with the plan, or with its `perform`.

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

    def update(self) -> Status:
        plan = first_workable(self.incoming_plan(), self.context, self._taken)
        self.context.may_hold_claims = True
        return self.hand_on(replace(plan, claim=Claim(plan.action, plan.target)))

    def _taken(self, action: str, target: Any) -> str | None:
        holder = self.context.services.claimant(action, target, self.context.name)
        return holder and f"{holder} has claimed {action}"
