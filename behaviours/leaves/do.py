from __future__ import annotations

from ...engine.expressions import Expression, Target
from ...engine.nodes.outlook import JOB
from ..sections.fields import ActionName
from .acting import Acts
from .actions import NamesAction, with_field


class Do(Acts):
    """Has the body carry out an action. It runs until that ends, and fails if the body can't.

    `at` is read as it starts: a place stays fixed, and an entity is followed. With no `at`, the
    game picks its best place. `with` holds the action's own parameters. The player's bans do not
    apply.

    ```yaml
    game: towers
    tree:
      do: build_wall
      at: place(12, 5)
    ```
    """

    key = "do"
    outlook = JOB

    class Params(NamesAction):
        do: ActionName
        at: Target | None = None
        """A place, or an entity to follow."""
        with_: dict[str, Expression] = with_field()
        """The action's own parameters."""

    def initialise(self) -> None:
        action = self.context.services.game.actions[self.params.do]
        self.begin(action, self.target(), self.arguments(action.params))
