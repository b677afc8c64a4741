from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from ...engine.contract import Place
from ...engine.expressions import Count, Expression
from ...engine.nodes import Status
from ...engine.plan import Plan
from ...engine.reading import Word
from ...learners import NGrams, Shortcut
from ..places.search import PlaceSearch
from ..sections.learners import NGram, learner
from .choosing import Chooses, Narrowed


class NGramShortcut(Chooses):
    """Plans the action that nearly always follows the last ones, at the usual offset from the
    last place; or fails.

    With `after: me` it follows on from what this companion has finished by `perform`, at most
    `max_chain` times in a row. With `after: player` it finishes what the player has just begun.
    Each action is followed up once.

    ```yaml
    game: towers
    learners:
      combos: {ngram: 2}
    tree:
      sequence:
        - ngram_shortcut: combos
          after: player
        - perform
    ```
    """

    key = "ngram_shortcut"

    class Params(Narrowed):
        ngram_shortcut: Annotated[str, learner(NGram)]
        after: Annotated[Literal["me", "player"], Word] = "me"
        """Whose last actions it follows on from."""
        max_chain: Count = Expression.of(5)
        """The most shortcuts in a row, with `after: me`."""

    def update(self) -> Status:
        self.require_learning()
        agent, is_own = self.context, self.params.after == "me"
        recent = agent.recent if is_own else agent.services.learning.player_recent
        if is_own and recent.chain >= self.value(self.params.max_chain):
            return self.fail(f"it has taken {recent.chain} shortcuts in a row")
        if recent.latest.is_followed:
            return self.fail("the last action has been followed up already")
        ngrams: NGrams = agent.learners[self.params.ngram_shortcut]
        shortcut = ngrams.predict(recent.actions, recent.latest.place, self._allows)
        fewest = ngrams.settings.min_count + min(ngrams.settings.lengths) - 1
        self.count_asking(had_enough=agent.services.learning.examples >= fewest)
        if shortcut.action is None:
            return self.fail(shortcut.reason)
        place = located = None
        if shortcut.place is not None and agent.services.game.actions[shortcut.action].place:
            # An impossible shortcut must fail here, or it would hide the next choice for ever.
            place, located = next(self._places(shortcut), (None, None))
            if place is None:
                return self.fail(f"there is nowhere to {shortcut.action}")
        plan = Plan(
            ((shortcut.action, shortcut.confidence),),
            "ngram",
            place,
            evidence=lambda action: shortcut.evidence(),
            located=located,
            cue=recent.latest,
            maker=self.spec,
        )
        return self.hand_on(plan)

    def _allows(self, action: str) -> bool:
        return self.objection(action) is None

    def _places(self, shortcut: Shortcut) -> Iterator[tuple[Place, dict[str, Any]]]:
        assert shortcut.action is not None and shortcut.place is not None
        agent = self.context
        for place in PlaceSearch(agent, shortcut.action).around(Place(*shortcut.place)):
            if agent.services.claimant(shortcut.action, place, agent.name) is None:
                yield place, {"kind": "offset", "point": list(shortcut.place)}
