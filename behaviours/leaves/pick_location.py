from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from ...engine.contract import Place
from ...engine.contract.places import place_of
from ...engine.expressions import Expression, Location, reads
from ...engine.expressions.fields import number
from ...engine.nodes import Status
from ...engine.nodes.node import Absent
from ...engine.nodes.outlook import TEST
from ...engine.reading import Declaration
from ..places.search import Located, PlaceSearch, first_workable
from ..sections.learners import Locator, learner
from .leaf import Leaf

Distance = Annotated[
    Expression, reads(lambda written, scope: number(written, scope, 0, units=()), str | float)
]


class PickLocation(Leaf):
    """Gives the plan a place, if it needs one and has none: where the player would do it.

    `near` favours the player's places closest to a point. `within` allows only places that close
    to `near`, or to the companion. If there is no place for the action it tries the next ranked
    one, and it fails when none is left.

    ```yaml
    game: towers
    learners:
      places: {locate_by: [gold]}
    tree:
      sequence:
        - propose: build_tower
        - pick_location: places
          near: player
          within: 4
        - perform
    ```
    """

    key = "pick_location"
    outlook = TEST
    needs_plan = True

    class Params(Declaration):
        pick_location: Annotated[str, learner(Locator)]
        near: Location | None = None
        """Favour the places closest to this one."""
        within: Distance | None = None
        """Allow only places this close to `near`, or to the companion."""

    def update(self) -> Status:
        incoming = self.incoming_plan()
        near = self.params.near and place_of(self.value(self.params.near))
        within = math.inf if self.params.within is None else self.value(self.params.within)
        if near is None and self.params.within is not None:
            near = self.context.place
            if near is None:
                raise Absent("'within' needs 'near', as this game has no 'me.place'")
        plan = replace(incoming, places=partial(self._places, near, within))
        return self.hand_on(first_workable(plan, self.context))

    def _places(self, near: Place | None, within: float, action: str) -> Iterator[Located]:
        search = PlaceSearch(self.context, action, near=near, within=within)
        return search.learned(self.context.learners[self.params.pick_location])
