from __future__ import annotations

from ...engine.expressions import Assignments
from ...engine.nodes import SUCCESS, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration
from ...engine.shortcuts import Proviso, Provisos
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
        if self.context.tree.has_clean_ups:
            return None
        provisos = []
        for at, each in enumerate(self.params.set):
            old = f"(old := c.{each.target.table}[$.params.set[{at}].target.key])"
            form = f"(new := {{}}) == {old} and new.__class__ is old.__class__"
            same = Proviso.that(each.value, True, form)
            if same is None or each.target.type.kind not in ("number", "boolean", "text"):
                return None
            provisos += same
        return provisos
