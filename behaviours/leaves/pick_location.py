from __future__ import annotations

import math
from dataclasses import replace
from typing import Annotated

from ...engine.contract.facts import PLACE
from ...engine.contract.places import place_of
from ...engine.expressions import Expression, Location, reads
from ...engine.expressions.fields import number
from ...engine.nodes import Status
from ...engine.nodes.node import Absent
from ...engine.nodes.outlook import TEST
from ...engine.reading import Declaration
from ..places.picking import Picking
from ..places.query import Terms, Tests, about, read_terms, read_tests
from ..places.search import first_workable
from ..sections.learners import Locator, Placer, learner
from .asking import Asking

Distance = Annotated[Expression, reads(lambda written, scope: number(written, scope, 0, units=()))]
Where = Annotated[
    Tests, reads(lambda written, scope: read_tests(written, about(PLACE, scope, True)))
]
Score = Annotated[
    Terms, reads(lambda written, scope: read_terms(written, about(PLACE, scope, True)))
]


class PickLocation(Asking):
    """Gives the plan a place, if it needs one and has none: where the player would do it.

    The learner is a placer or a locator. `where` and `score` are as in `find`, over the legal
    places, and `it.likeness` is how like the player's choice a place is, from 0 to 1. With a
    placer, `it.wanted` is the chance that the player would want it there sooner or later, and
    `it.welcome` falls from 1 as corrections speak against it. Where the game offers entities, `it`
    has their facts. If there is no place for the action it tries the next ranked one, which is
    then `plan.action`. It fails when none is left.

    ```yaml
    game: towers
    learners:
      spots: {placer: auto}
    tree:
      sequence:
        - propose: build_tower
        - pick_location: spots
          where: distance(it, player) < 8
          score: it.likeness - distance(it, me) / 100
        - perform
    ```
    """

    key = "pick_location"
    outlook = TEST
    needs_plan = True
    running_state = ("_picking",)
    _picking: Picking | None = None

    class Params(Declaration):
        pick_location: Annotated[str, learner(Placer, Locator)]
        near: Location | None = None
        """Favour the places closest to this one."""
        within: Distance | None = None
        """Allow only places this close to `near`, or to the companion."""
        where: Where = ()
        """What a place must pass."""
        score: Score = ()
        """The highest wins. With none, `it.likeness` decides."""

    def initialise(self) -> None:
        super().initialise()
        self.incoming_plan()
        near = self.params.near and place_of(self.value(self.params.near))
        within = math.inf if self.params.within is None else self.value(self.params.within)
        if near is None and self.params.within is not None:
            near = self.context.place
            if near is None:
                raise Absent("'within' needs 'near', as this game has no 'me.place'")
        self._picking = Picking(self, self.context, near, within)

    def ask(self) -> Status:
        picking = self._picking
        assert picking is not None
        plan, picking.queue = replace(self.incoming_plan(), places=picking), self.queue
        return self.hand_on(first_workable(plan, self.context, why_nowhere=picking.why_none))

    def terminate(self, new_status: Status) -> None:
        if self._picking is not None:
            self._picking.queue, self._picking = None, None
