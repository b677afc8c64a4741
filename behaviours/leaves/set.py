from __future__ import annotations

from ...engine.expressions import Assignments
from ...engine.nodes import SUCCESS, Node, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration


class Set(Node):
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
