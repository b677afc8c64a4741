from __future__ import annotations

from ...engine.contract import Intent
from ...engine.expressions import Expression, Target
from ...engine.nodes import INVALID, Status
from ...engine.nodes.node import Absent
from ...engine.nodes.outlook import JOB
from .acting import Acts
from .actions import NamesAction, with_field


class Perform(Acts):
    """Carries out the plan as it stood when this node started, as `do` would.

    `at` and `with` fill in what the action needs and the plan lacks.

    ```yaml
    game: towers
    tree:
      sequence:
        - propose: mine
        - perform
    ```
    """

    key = "perform"
    outlook = JOB
    needs_plan = True

    class Params(NamesAction):
        at: Target | None = None
        """Where to act, if the plan has no place."""
        with_: dict[str, Expression] = with_field()
        """The action's parameters, where the plan lacks them."""

    def initialise(self) -> None:
        self.plan = plan = self.incoming_plan()
        services = self.context.services
        if reason := services.requests.objection(plan.action, plan.place):
            raise Absent(reason)
        action = services.game.actions[plan.action]
        if plan.target is not None and plan.place is None:
            raise Absent("the plan's target has gone")
        target = self.target() if action.place and plan.target is None else plan.target
        lacking = [name for name in action.params if name not in plan.params]
        self.begin(action, target, {**self.arguments(lacking), **plan.params}, plan)
        if plan.likeness is not None:
            # Told now, so that the next companion can go on from here at once.
            services.learning.placing.saw_other(Intent(plan.action, target))
        if plan.maker is not None:
            services.journal.tally.performed[plan.maker] += 1

    def terminate(self, new_status: Status) -> None:
        plan, booking, self.plan = self.plan, self._booking, None
        if plan is not None and plan.claim is not None:
            plan.claim.spent = True
        if (
            plan is not None
            and booking is not None
            and (booking.has_ended or new_status is not INVALID)
        ):
            self.context.recent.performed(plan, booking.intent.place, booking.succeeded)
        if plan and booking and plan.likeness is not None and not booking.succeeded:
            self.context.services.learning.placing.withdraw_other(booking.intent)
        super().terminate(new_status)
