from __future__ import annotations

from ...engine.expressions import Expression, Target
from ...engine.nodes import Status
from ...engine.nodes.outlook import TEST
from ...engine.plan import Plan
from ..sections.fields import ActionName
from .acting import UsesAction
from .actions import NamesAction, with_field


class Propose(UsesAction):
    """Plans an action of the designer's choosing. It fails if the player has banned it.

    ```yaml
    game: towers
    tree:
      sequence:
        - propose: build_wall
          at: place(12, 5)
        - ask_player
        - perform
    ```
    """

    key = "propose"
    outlook = TEST
    makes_plan = True

    class Params(NamesAction):
        propose: ActionName
        at: Target | None = None
        """A place, or an entity to follow."""
        with_: dict[str, Expression] = with_field()
        """The action's own parameters."""

    def update(self) -> Status:
        action, arguments = self.params.propose, self.arguments(self.params.with_)
        plan = Plan(((action, 1.0),), "proposal", self.target(), arguments)
        if reason := self.context.services.requests.objection(action, plan.place):
            return self.fail(reason)
        return self.hand_on(plan)
