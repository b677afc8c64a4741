"""What the two leaves that choose an action from the player's habits have in common."""

from __future__ import annotations

from pydantic import Field

from ...engine.nodes.node import Absent
from ...engine.nodes.outlook import TEST
from ...engine.reading import Declaration
from ..sections.fields import ActionNames
from .leaf import Leaf


class Narrowed(Declaration):
    among: ActionNames | None = None
    """Only these actions may be chosen."""
    except_: ActionNames = Field((), alias="except")
    """These actions may not be chosen."""


class Chooses(Leaf):
    makes_plan = True
    outlook = TEST

    def require_learning(self) -> None:
        if self.context.services.learning.switched_off:
            raise Absent("this run is without learning")

    def count_asking(self, had_enough: bool) -> None:
        tally = self.context.services.journal.tally
        tally.asked[self.spec] += 1
        tally.short[self.spec] += not had_enough

    def objection(self, action: str) -> str | None:
        """Why this leaf may not plan the action now."""
        services, among = self.context.services, self.params.among
        if action not in services.game.actions:
            return f"{action} is not an action of this game"
        if among is not None and action not in among:
            return f"{action} is not in 'among'"
        if action in self.params.except_:
            return f"{action} is in 'except'"
        return services.requests.objection(action)
