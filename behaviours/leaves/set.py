from __future__ import annotations

from ...engine.expressions import Assignments
from ...engine.nodes import SUCCESS, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration
from ...engine.shortcuts import Provisos
from .leaf import Leaf


class Set(Leaf):
    """Assigns to variables, from the first to the last, and succeeds. `none` clears one.

    ```yaml
    variables: {laps: 0, mood: calm}
    tree:
      set: {laps: laps + 1, mood: tired}
    ```
    """

    key = "set"
    outlook = CERTAIN

    class Params(Declaration):
        set: Assignments

    def update(self) -> Status:
        for assignment in self.params.set:
            assignment.apply(self.context, self.spec.index)
        return SUCCESS

    def repeats_if(self) -> Provisos:
        """A `finally` may have to be put before a write, so then each must really be made."""
        is_plain = all(
            each.target.type.kind in ("number", "boolean", "text") and not each.value.is_random
            for each in self.params.set
        )
        return (
            [(self._changes, False)] if is_plain and not self.context.tree.has_clean_ups else None
        )

    def _changes(self) -> bool:
        context = self.context
        for each in self.params.set:
            old = getattr(context, each.target.table)[each.target.key]
            if (new := each.value.evaluate(context)) != old or type(new) is not type(old):
                return True
        return False
