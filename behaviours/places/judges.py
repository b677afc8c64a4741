"""What a placer says of places, as `pick_location` and its plans read that."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...engine.contract import Place
from ...engine.contract.places import Sighting
from ...engine.points import Points
from ...learners import Placer
from ..party.agent import Agent

_DIGITS = 3
Judged = Mapping[str, Mapping[Place, float]]


class Judges:
    """`before_asking` hears the action, and whether the question is likeness or `wanted`."""

    def __init__(
        self, agent: Agent, learner: str, before_asking: Callable[[str, str], None]
    ) -> None:
        self._agent, self._learner, self._before_asking = agent, learner, before_asking

    def likeness(self, action: str, places: Sequence[Place]) -> Sequence[float]:
        if not (placer := self._placer(action, "likeness")):
            return [0.0] * len(places)
        origin = self._agent.services.player_place
        return placer.likeness(action, _rows(places), self._facts(places), origin)

    def wanted(self, action: str, places: Sequence[Place]) -> Sequence[float]:
        """Targets make no shape, so one is wanted as far as the player would choose it."""
        if isinstance(places[0], Sighting):
            return self.likeness(action, places)
        if not (placer := self._placer(action, "wanted")):
            return [0.0] * len(places)
        return placer.wanted(action, _rows(places))

    def welcome(self, action: str, places: Sequence[Place]) -> Sequence[float]:
        placer = self._agent.learner(self._learner)
        if not isinstance(placer, Placer):
            return [1.0] * len(places)
        return placer.welcome(action, _rows(places))

    def liked(
        self, action: str, place: Place, others: Sequence[Place], known: Judged
    ) -> Mapping[str, Any]:
        """How a target stands depends on the `others`. Of a place, the query may have `known`."""
        among = [place]
        if isinstance(place, Sighting):
            among, known = [place, *(each for each in others if each is not place)], {}
        placer, origin = self._placer(action, "likeness"), self._agent.services.player_place
        found: dict[str, Any] = {"kind": "game"}
        likeness = (
            known["likeness"][place] if "likeness" in known else self.likeness(action, among)[0]
        )
        if placer and likeness:
            reason = placer.reason(action, place, (self._facts([place]) or [{}])[0], origin)
            found = {
                "kind": "target" if isinstance(place, Sighting) else "placer",
                "likeness": round(likeness, _DIGITS),
                "pattern": reason and reason.kind,
                "reason": reason and reason.words,
                "demonstrations": placer.demonstrations(action, place, reason),
            }
        if ("plan", "wanted") in self._agent.tree.used:
            wanted = known["wanted"][place] if "wanted" in known else self.wanted(action, among)[0]
            found["wanted"] = round(wanted, _DIGITS)
        return found

    def _placer(self, action: str, question: str) -> Placer | None:
        """If it has learned where the player does this."""
        if not self._agent.services.game.actions[action].learn_place:
            return None
        placer = self._agent.learner(self._learner)
        if not (isinstance(placer, Placer) and placer.knows(action)):
            return None
        self._before_asking(action, question)
        return placer

    def _facts(self, places: Sequence[Place]) -> Sequence[Any] | None:
        agent = self._agent
        return agent.services.learning.sites.of_all(agent.ground, places, agent.place)


def _rows(places: Any) -> Sequence[Sequence[float]]:
    return places.array.T if isinstance(places, Points) else places
