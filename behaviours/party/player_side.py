"""The part of a party that faces the player: their answers, corrections, orders and teaching."""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterable
from typing import Any

from ...engine.contract.places import Place, place_of
from ...learners import Correction
from ...learners.opinions import TEACHING_STEP
from ..learning.opinions import Gauge
from ..sections.orders import Order
from .correcting import refuse, stop
from .requests import AcceptAllNote, Answer, Request
from .roster import Roster, known
from .services import Services
from .speech import Line

_REPLY_SECONDS = 1.5
_REPLY_PRIORITY = 10


class PlayerSide:
    """What the player says takes effect as the next tick begins."""

    def __init__(self, services: Services, roster: Roster) -> None:
        self._services, self._roster = services, roster
        # As data, so that a save can hold it.
        self._pending: list[tuple[Any, ...]] = []

    def _hear_player(self) -> None:
        requests = self._services.requests
        effects: dict[str, Callable[..., None]] = {
            "answer": self._answer,
            "order": self._give,
            "wait_a_bit": requests.hold,
            "lift": requests.lift,
            "teach": self._teach,
            "forget": self._services.learning.forget,
            "correct": self._correct,
            "never": requests.never,
            "forget_correction": self._services.corrections.forget,
        }
        while self._pending:
            what, *details = self._pending.pop(0)
            effects[what](*details)

    @property
    def player(self) -> Any:
        """The player's facts, which the rules of opinions read. `saw` sets them too."""
        return self._services.player

    @player.setter
    def player(self, facts: Any) -> None:
        self._services.player = facts
        self._services.hindsight.is_told = True

    @property
    def hindsight(self) -> float:
        """For how many seconds the facts of `player` are kept, for `saw` with `ago`. They are read
        on every tick, so set it to 0 if they are costly and nothing is reported late."""
        return self._services.hindsight.seconds

    @hindsight.setter
    def hindsight(self, seconds: float) -> None:
        self._services.hindsight.seconds = seconds

    @property
    def player_gone(self) -> bool:
        """While this is true, nobody asks the player anything."""
        return self._services.requests.player_gone

    @player_gone.setter
    def player_gone(self, is_gone: bool) -> None:
        self._services.requests.player_gone = is_gone

    @property
    def accept_all(self) -> bool:
        """While this is true, every request is granted unasked."""
        return self._services.requests.accept_all

    @accept_all.setter
    def accept_all(self, accepts: bool) -> None:
        self._services.requests.accept_all = accepts
        self._services.journal.note(AcceptAllNote(accepts))

    @property
    def requests(self) -> list[Request]:
        """What companions are waiting to hear about, oldest first."""
        return list(self._services.requests.waiting)

    @property
    def banned(self) -> tuple[str, ...]:
        """The actions that the player has said Never to."""
        return self._services.requests.bans.permanent

    @property
    def waiting(self) -> float:
        """The seconds left of `wait_a_bit`."""
        clock = self._services.clock
        return max(0, self._services.requests.held_until - clock.tick) / clock.ticks_per_second

    @property
    def opinions(self) -> list[Gauge]:
        return list(self._services.opinions.gauges())

    def opinion(self, name: str, about: str | None = None) -> float:
        return self._services.opinions[name].opinion.value(about)

    def answer(self, request_id: int, answer: Answer) -> None:
        if answer not in typing.get_args(Answer):
            raise ValueError(f"an answer is one of {typing.get_args(Answer)}, not {answer!r}")
        self._pending.append(("answer", request_id, answer))

    def _answer(self, request_id: int, answer: Answer) -> None:
        asked = {each.companion: each for each in self.requests if each.id == request_id}
        self._services.requests.answer(request_id, answer)
        for agent in self._roster.agents:
            if agent.name in asked:
                agent.wake("an answer")
                if answer == "not_now":
                    refuse(agent, asked[agent.name])

    @property
    def corrections(self) -> list[Correction]:
        """What the player has undone, stopped or refused, oldest first."""
        return [each for each in self._services.corrections.held if each.who]

    def correct(self, name: str) -> None:
        """Not like that: stop this companion's job. No plan then repeats it at that place."""
        known(name, {str(agent.name): agent for agent in self._roster.agents}, "companion")
        self._pending.append(("correct", name))

    def _correct(self, name: str) -> None:
        for agent in self._roster.agents:
            if agent.name == name:
                stop(agent)

    def forget_correction(self, id: int) -> None:
        """Take back the one of `corrections` that has this id."""
        if not isinstance(id, int):
            raise TypeError("give the id of one of party.corrections")
        self._pending.append(("forget_correction", id))

    def never(self, action: str) -> None:
        """Ban an action until it is lifted, as the answer Never does."""
        self._pending.append(("never", known(action, self._services.game.actions, "action")))

    @property
    def orders(self) -> list[Order]:
        """What the player can tell companions to do."""
        trees = reversed(self._services.trees.values())
        return list(
            {
                name: each for tree in trees for name, each in tree.sections["orders"].items()
            }.values()
        )

    def order(self, name: str | None, to: str | None = None, at: Any = None) -> None:
        """Give an order to the companion called `to`, or to all whose trees declare it. It replaces
        the one that they were under. `at` is a place or an entity, if the order takes one.
        A `name` of None calls theirs off."""
        orders, place = {each.name: each for each in self.orders}, place_of(at)
        if name is not None and orders[known(name, orders, "order")].needs_place and place is None:
            raise ValueError(f"the order {name!r} needs a place; give it as 'at'")
        if to is not None:
            known(to, {str(agent.name): agent for agent in self._roster.agents}, "companion")
        self._pending.append(("order", name, to, place))

    def _give(self, name: str | None, to: str | None, place: Place | None) -> None:
        for agent in self._roster.agents:
            order = agent.tree.sections["orders"].get(name or "")
            if name is None and to in (None, agent.name):
                agent.obey(None, None)
            elif order is not None and to in (None, agent.name):
                agent.obey(name, place if order.needs_place else None)
                if order.reply:
                    line = Line(order.reply, agent.clock.after(_REPLY_SECONDS), _REPLY_PRIORITY)
                    self._services.floor.say(agent.root, line)

    def wait_a_bit(self) -> None:
        """For ten seconds no companion starts anything new."""
        self._pending.append(("wait_a_bit",))

    def lift(self, action: str) -> None:
        """End every ban on an action."""
        self._pending.append(("lift", action))

    def forget(self, demonstrations: Iterable[int]) -> None:
        """Take the demonstrations with these ids out of the history, and so out of the profile.
        Every learner starts again from the rest."""
        ids = list(demonstrations)
        if not all(isinstance(each, int) for each in ids):
            raise TypeError("give the ids of demonstrations, as in a rule's 'demonstrations'")
        self._pending.append(("forget", ids))

    def teach(
        self, opinion: str, pole: str, amount: float = TEACHING_STEP, about: str | None = None
    ) -> None:
        """Move an opinion toward one of its poles."""
        poles = self._services.opinions[opinion].opinion.settings.poles
        if pole not in poles:
            raise ValueError(f"the poles of {opinion} are {poles}, not {pole!r}")
        self._pending.append(("teach", opinion, pole, amount, about))

    def _teach(self, name: str, pole: str, amount: float, about: str | None) -> None:
        """With no `about`, a personal opinion is taught to every companion who has it."""
        opinions, keys = self._services.opinions, [about]
        if name not in opinions.held or pole not in opinions[name].opinion.settings.poles:
            return  # it was taught just before a save, and the tree has been edited since
        if about is None and opinions[name].declared.own_key is not None:
            agents = (
                agent for agent in self._roster.agents if name in agent.tree.sections["opinions"]
            )
            keys = dict.fromkeys(agent.opinion_key(name) for agent in agents)
        for key in keys:
            opinions.teach(name, pole, amount, key)
