"""Finds legal places for an action, starting where they are most wanted."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...engine.contract import Place, Region
from ...engine.contract.places import sighted, target_of
from ...engine.expressions.runtime import MAX_ITEMS
from ...engine.nodes.node import Absent
from ...engine.plan import Plan
from ...engine.points import Points
from ...engine.wording import at
from ...learners import Locator
from ..party.agent import Agent

# A place, and how it was chosen. If that is dear to say, it is asked only of the place taken.
Located = tuple[Place, Mapping[str, Any] | Callable[[], Mapping[str, Any]]]
_FIRST_REACH = 0.5
_SHUNNED_NOTED = 4


class PlaceSearch:
    """One search. It offers each place once, leaving out those that the player has refused
    and those where a job has just failed."""

    def __init__(
        self,
        agent: Agent,
        action: str,
        *,
        near: Place | None = None,
        within: float = math.inf,
        shunning: Iterable[tuple[float, ...]] | None = None,
    ) -> None:
        self._agent, self._action, self._near, self._within = agent, action, near, within
        # A game with no grid may offer places without end, so reading has to stop somewhere.
        self.is_cut_short = False
        self._passed: set[tuple[float, ...]] = set(
            agent.services.shunned(action) if shunning is None else shunning
        )

    def anywhere(self) -> Iterator[Place]:
        """In the game's own order. Of a vast map, only the part within reach is asked for."""
        reach = self._reach_on_vast_map()
        return self._inside(None) if reach is None else self._clipped(reach)

    def everywhere(self) -> Iterable[Place]:
        """The same, and sooner for a caller who wants them all."""
        if self._reach_on_vast_map():
            return self.anywhere()
        offered = self._agent.body.places(self._action, None)
        is_narrowed = self._passed or self._within < math.inf
        if isinstance(offered, Points) and len(offered) <= MAX_ITEMS:
            return offered.only(bytes(map(self.allows, offered))) if is_narrowed else offered
        places = list(itertools.islice(offered, MAX_ITEMS + 1))
        self.is_cut_short = len(places) > MAX_ITEMS
        if is_narrowed or set(map(type, places)) != {Place}:
            return filter(self.allows, sighted(places))
        return places

    def _reach_on_vast_map(self) -> Region | None:
        bounds = self._agent.services.bounds
        is_vast = math.prod(map(operator.sub, bounds.high, bounds.low)) > MAX_ITEMS
        if is_vast and self._near is not None and self._within < math.inf:
            return Region.around(self._near, self._within)
        return None

    def allows(self, place: Place) -> bool:
        is_near = self._near is None or math.dist(place, self._near) <= self._within
        return is_near and place not in self._passed

    def around(self, point: Place) -> Iterator[Place]:
        if self.is_possible():
            yield from self._widening(Region.around(point, _FIRST_REACH))

    def learned(self, locator: Locator) -> Iterator[Located]:
        """In the regions where the player does it, then further and further out."""
        agent, near = self._agent, self._near
        if not self.is_possible():
            return
        spots = []
        if agent.services.game.actions[self._action].learn_place:
            spots = locator.locate(self._action, agent.state(), agent.services.player_place)
        if near is not None:
            spots = [spot for spot in spots if math.dist(spot.point, near) <= self._within]
            spots.sort(key=lambda spot: math.dist(spot.point, near))
        regions = [
            Region(Place(*spot.region.low), Place(*spot.region.high), Place(*spot.point))
            for spot in spots
        ]
        for spot, region in zip(spots, regions, strict=True):
            yield from ((place, spot.evidence()) for place in self._inside(region))
        if spots:
            widened = {**spots[0].evidence(), "widened": True}
            yield from ((place, widened) for place in self._widening(regions[0]))
        elif near is not None:
            for place in self._widening(Region.around(near, _FIRST_REACH)):
                yield place, {"kind": "near", "point": list(near)}
        else:
            yield from ((place, {"kind": "game"}) for place in self.anywhere())

    def is_possible(self) -> bool:
        return next(iter(self._agent.body.places(self._action, None)), None) is not None

    def _widening(self, region: Region) -> Iterator[Place]:
        bounds = self._agent.services.bounds
        if len(region.low) != len(bounds.low):
            return
        while True:
            yield from self._clipped(region)
            corners = (*region.low, *bounds.high), (*bounds.low, *region.high)
            is_whole_map = all(map(operator.le, *corners))
            if is_whole_map or self._covers_near(region):
                return
            margin = max(1, *((b - a) / 2 for a, b in zip(region.low, region.high, strict=True)))
            region = Region(
                Place(*(value - margin for value in region.low)),
                Place(*(value + margin for value in region.high)),
                region.point,
            )

    def _covers_near(self, region: Region) -> bool:
        """Whether nothing outside `region` could be close enough."""
        if self._near is None or self._within == math.inf:
            return False
        reach = Region.around(self._near, self._within)
        return reach.low in region and reach.high in region

    def _clipped(self, region: Region) -> Iterator[Place]:
        bounds = self._agent.services.bounds
        low, high = map(max, region.low, bounds.low), map(min, region.high, bounds.high)
        clipped = Region(Place(*low), Place(*high), region.point)
        if all(map(operator.lt, clipped.low, clipped.high)):
            yield from self._inside(clipped)

    def _inside(self, region: Region | None) -> Iterator[Place]:
        offered = iter(self._agent.body.places(self._action, region))
        for place in sighted(itertools.islice(offered, MAX_ITEMS)):
            if self.allows(place):
                self._passed.add(place)
                yield place
        self.is_cut_short |= next(offered, None) is not None


def nowhere(agent: Agent, action: str) -> str:
    for place, reason in agent.services.shunned(action).items():
        if agent.ground.can(action, Place(*place)):
            return f"there is nowhere to {action} but{at(place)}, and {reason}"
    return f"there is nowhere to {action}"


def _with_shunned(located: Mapping[str, Any], agent: Agent, action: str) -> Mapping[str, Any]:
    """The trace is told of the latest few places that were passed over."""
    shunned = [[list(place), why] for place, why in agent.services.shunned(action).items()]
    return {**located, "passed_over": shunned[-_SHUNNED_NOTED:]} if shunned else located


def _places_for(plan: Plan, agent: Agent) -> Iterable[tuple[Place, Any]]:
    """A `where` that reads `plan.action` must see this action, and not one that was passed over."""
    assert plan.places is not None
    held, agent.plan = agent.plan, plan
    try:
        places = iter(plan.places(plan.action))
        first = next(places, None)  # which ranks them all
    finally:
        agent.plan = held
    return () if first is None else itertools.chain([first], places)


def first_workable(
    plan: Plan,
    agent: Agent,
    objection: Callable[[str, Any], str | None] = lambda *_: None,
    why_nowhere: Callable[[str], str | None] = lambda _: None,
) -> Plan:
    """`plan`, moved on to the first place and action that there is no `objection` to.

    The node that calls this fails if there is none.
    """
    first_reason = None
    remaining: Plan | None = plan
    while remaining is not None:
        action, reason = remaining.action, None
        needs_place = agent.services.game.actions[action].place
        if not needs_place or remaining.target is not None or remaining.places is None:
            reason = objection(action, remaining.target)
            if reason is None:
                return remaining
        if needs_place and remaining.places is not None:
            for place, how in _places_for(remaining, agent):
                if (reason := objection(action, target_of(place))) is None:
                    located = _with_shunned(
                        how if isinstance(how, Mapping) else how(), agent, action
                    )
                    return replace(remaining, target=target_of(place), located=located)
        reason = reason or why_nowhere(action) or nowhere(agent, action)
        first_reason = first_reason or reason
        remaining = remaining.without_first(reason)
    more = ", and no other ranked action will do" if len(plan.choices) > 1 else ""
    raise Absent(f"{first_reason}{more}")
