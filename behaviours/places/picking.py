"""Ranks the legal places for a plan's action, by a learner and by the tree's own query."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from ...engine.contract import Place
from ...engine.contract.facts import NUMBER
from ...engine.contract.places import Sighting, sighted, target_of
from ...engine.expressions import Expression, Fault, Term
from ...engine.expressions.runtime import MAX_ITEMS
from ...engine.nodes import Node
from ...engine.points import Points
from ...engine.saving import record
from ...learners import Locator, Placer
from ..party.agent import Agent
from .judges import Judged, Judges
from .notes import note_query
from .outcome import Outcome
from .query import LIKENESS, Terms, Tests
from .ranking import ruled_out, run_query
from .search import Located, PlaceSearch

# A locator only puts places in order. So far down it, a place's likeness is a half.
_HALFWAY_RANK = 10
_NEIGHBOURHOOD = 2
_PLACES_SAVED = 64


@record
class Picking:
    """One start of a `pick_location`. Each action is ranked once, when it is first asked for.

    While its node runs it has that node's `queue`, which it calls before each ranking. Likeness
    and `wanted` are a question each, so it calls that again before whichever comes second.
    """

    queue: Callable[[], None] | None = None
    running_state = ("_node", "_agent", "_near", "_within", "_shortlists", "_reasons", "_asked")

    def __init__(self, node: Node, agent: Agent, near: Place | None, within: float) -> None:
        self._node, self._agent, self._near, self._within = node, agent, near, within
        self._ranked: dict[str, tuple[Outcome, dict[Place, Mapping[str, Any]]]] = {}
        self._reasons: dict[str, str] = {}
        self._asked: dict[str, tuple[str, ...]] = {}

    @property
    def _learner(self) -> Locator | Placer:
        return self._agent.learners[self._node.params.pick_location]

    @property
    def _tests(self) -> Tests:
        return self._node.params.where

    @property
    def _terms(self) -> Terms:
        return self._node.params.score

    @property
    def _shortlists(self) -> dict[str, Any]:
        """A later `claim` passes over only the places that others have claimed."""
        shortlists = {}
        for action, (outcome, grounds) in self._ranked.items():
            best = [outcome.passed[at] for at in outcome.ranking()[:_PLACES_SAVED]]
            shortlists[action] = tuple(map(_saved, best)), tuple(map(grounds.get, best))
        return shortlists

    @_shortlists.setter
    def _shortlists(self, shortlists: Mapping[str, Any]) -> None:
        self._ranked, self._reasons, self._asked = {}, {}, {}
        for action, (points, grounds) in shortlists.items():
            pairs = zip(points, grounds, strict=True)
            known = {place: why for point, why in pairs for place in sighted(filter(None, [point]))}
            self._ranked[action] = Outcome(list(known), list(known)), known

    def __call__(self, action: str) -> Iterator[Located]:
        if self._node is None:  # an edit has removed it since
            return
        if isinstance(self._learner, Locator) and not (self._tests or self._terms):
            yield from self._search(action).learned(self._learner)
            return
        judged: Judged = {}
        if action not in self._ranked:
            self._ranked[action] = outcome, _ = self._rank(action)
            if not outcome.passed and (outcome.candidates or outcome.ruled_out_by):
                self._reasons[action] = f"there is nowhere to {action}, as {outcome.why_none()}"
            judged = {name: self._agent.likeness[name] for name in outcome.judged}
        outcome, grounds = self._ranked[action]

        def how(place: Place) -> Mapping[str, Any]:
            if not grounds.get(place):  # a later `claim` asks again
                grounds[place] = self._judges.liked(action, place, outcome.passed, judged)
            return {**grounds[place], "query": self._node.spec.index}

        for position in outcome.ranking():
            yield outcome.passed[position], partial(how, outcome.passed[position])

    def why_none(self, action: str) -> str | None:
        return self._reasons.get(action)

    def _search(self, action: str) -> PlaceSearch:
        return PlaceSearch(self._agent, action, near=self._near, within=self._within)

    def _rank(self, action: str) -> tuple[Outcome, dict[Place, Mapping[str, Any]]]:
        grounds: dict[Place, Mapping[str, Any]] = {}
        if outcome := ruled_out(self._node, self._tests):
            note_query(self._node, outcome, action)
            return outcome, grounds
        if isinstance(self._learner, Locator):
            search = self._search(action)
            grounds = dict(self._all(search.learned(self._learner), search))
            likeness = {place: 1 / (1 + rank / _HALFWAY_RANK) for rank, place in enumerate(grounds)}
            candidates, liken = list(grounds), lambda places: [likeness[each] for each in places]
        else:
            if self.queue and self._agent.services.game.actions[action].learn_place:
                self.queue()
            candidates, liken = self._candidates(action), partial(self._judges.likeness, action)
        judges = {"likeness": liken, "wanted": partial(self._judges.wanted, action)}
        judges["welcome"] = partial(self._judges.welcome, action)
        outcome = run_query(
            self._node, candidates, self._tests, self._terms or self._usual_terms(), judges
        )
        if self._agent.notebook is not None:
            outcome.left_out = self._left_out(action)
        note_query(self._node, outcome, action)
        return outcome, grounds

    def _left_out(self, action: str) -> dict[str, Any]:
        services, near = self._agent.services, self._near
        shunned = [
            [list(at), services.corrections.reason(action, Place(*at)) or why]
            for at, why in services.shunned(action).items()
        ]
        reach = [list(near), self._within] if near and self._within < math.inf else None
        return {"shunned": shunned, "reach": reach}

    def _all(self, found: Iterable[Any], search: PlaceSearch) -> list[Any]:
        listed = list(itertools.islice(found, MAX_ITEMS + 1))
        if len(listed) > MAX_ITEMS or search.is_cut_short:
            message = f"the game offers more than {MAX_ITEMS:,} places; narrow them with 'within'"
            raise Fault(message, self._node.spec.spot)
        return listed

    def _usual_terms(self) -> Terms:
        spot, near = self._node.spec.spot, self._near
        if self._node.params.near is None or near is None or isinstance(self._learner, Locator):
            return (("", Expression("it.likeness", spot, LIKENESS)),)
        # Where nothing has been learned, nearness alone must decide.
        likeness = Expression("it.likeness", spot, Term(f"{LIKENESS.code} or 1e-6", NUMBER, False))
        nearness = Expression("nearness", spot, Term("", NUMBER, False))
        nearness.evaluate = lambda context: 1 / (1 + math.dist(context.it, near))
        return (("", likeness), ("*", nearness))

    def _candidates(self, action: str) -> list[Place]:
        """A game with no grid can't list all its places, so likely ones are tried too."""
        ground, learning = self._agent.ground, self._agent.services.learning
        search = self._search(action)
        if isinstance(found := search.everywhere(), Points):  # every legal tile of a grid
            return found
        listed = dict.fromkeys(self._all(found, search))
        is_games_choice = not self._agent.services.game.actions[action].learn_place
        if is_games_choice or isinstance(next(iter(listed), None), Sighting):
            return list(listed)
        recent = list(learning.placing.recent.get(action, ()))
        steps = (map(operator.sub, b, a) for a, b in itertools.combinations(recent, 2))
        likely = [Place(*map(operator.add, recent[-1], step)) for step in steps]
        for centre in filter(None, (*recent[-1:], self._near)):
            likely += ground.ring(centre, 0, _NEIGHBOURHOOD)
        untried = (
            each for each in dict.fromkeys(likely) if each not in listed and ground.has(each)
        )
        legal = (each for each in untried if search.allows(each) and ground.can(action, each))
        return [*listed, *legal]

    @property
    def _judges(self) -> Judges:
        return Judges(self._agent, self._node.params.pick_location, self._before_asking)

    def _before_asking(self, action: str, question: str) -> None:
        if question not in (asked := self._asked.get(action, ())):
            self._asked[action] = (*asked, question)
            if asked and self.queue:
                self.queue()


def _saved(place: Place) -> Any:
    return target_of(place) if isinstance(place, Sighting) else tuple(place)
