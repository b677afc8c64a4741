"""The part of a party that faces the player: their answers, corrections, orders and teaching."""

from __future__ import annotations

import typing
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...engine.contract.places import place_of
from ...learners import Correction
from ...learners.opinions import TEACHING_STEP
from ..learning.opinions import Gauge
from ..sections.orders import Order
from .requests import AcceptAllNote, Answer, Request
from .roster import known
from .runtime import Runtime

_INDEPENDENCE = "independence"


class PlayerSide:
    """What the player says takes effect as the next tick begins."""

    _runtime: Runtime

    @property
    def player(self) -> Any:
        """The player's facts, which the rules of opinions read. `saw` sets them too."""
        return self._runtime.player

    @player.setter
    def player(self, facts: Any) -> None:
        self._runtime.player = facts
        self._runtime.hindsight.is_told = True

    @property
    def hindsight(self) -> float:
        """For how many seconds the facts of `player` are kept, for `saw` with `ago`. They are read
        on every tick, so set it to 0 if they are costly and nothing is reported late."""
        return self._runtime.hindsight.seconds

    @hindsight.setter
    def hindsight(self, seconds: float) -> None:
        self._runtime.hindsight.seconds = seconds

    @property
    def player_gone(self) -> bool:
        """While this is true, nobody asks the player anything."""
        return self._runtime.requests.player_gone

    @player_gone.setter
    def player_gone(self, is_gone: bool) -> None:
        self._runtime.requests.player_gone = is_gone

    @property
    def independence(self) -> float | None:
        """The trees' variable of that name, from 0 (only the player's way) to 1 (what companions
        think best); None if no tree has it. Setting it holds for those who join later too."""
        runtime = self._runtime
        given = {**runtime.overrides, **runtime.chosen}
        declared = (tree.variables.get(_INDEPENDENCE) for tree in runtime.trees.values())
        values = [
            *(agent.variables.get(_INDEPENDENCE) for agent in runtime.agents),
            *(given.get(_INDEPENDENCE, each.start) for each in declared if each),
        ]
        return next((each for each in values if type(each) in (int, float)), None)

    @independence.setter
    def independence(self, value: float) -> None:
        if self.independence is None:
            raise ValueError(f"no tree has a number called {_INDEPENDENCE!r} among its variables")
        if not 0 <= value <= 1:
            raise ValueError(f"independence runs from 0 to 1, so it can't be {value}")
        self._runtime.said.append(("choose", _INDEPENDENCE, float(value)))

    @property
    def accept_all(self) -> bool:
        """While this is true, every request is granted unasked."""
        return self._runtime.requests.accept_all

    @accept_all.setter
    def accept_all(self, accepts: bool) -> None:
        self._runtime.requests.accept_all = accepts
        self._runtime.journal.note(AcceptAllNote(accepts))

    @property
    def requests(self) -> list[Request]:
        """What companions are waiting to hear about, oldest first."""
        return list(self._runtime.requests.waiting)

    @property
    def banned(self) -> tuple[str, ...]:
        """The actions that the player has said Never to."""
        return self._runtime.requests.bans.permanent

    @property
    def waiting(self) -> float:
        """The seconds left of `wait_a_bit`."""
        clock = self._runtime.clock
        return max(0, self._runtime.requests.held_until - clock.tick) / clock.ticks_per_second

    @property
    def opinions(self) -> list[Gauge]:
        words = self._runtime.language.words
        return [
            replace(each, ask=words(each.ask), answers=tuple(map(words, each.answers)))
            for each in self._runtime.opinions.gauges()
        ]

    def opinion(self, name: str, about: str | None = None) -> float:
        return self._runtime.opinions[name].opinion.value(about)

    def answer(self, request_id: int, answer: Answer) -> None:
        if answer not in typing.get_args(Answer):
            raise ValueError(f"an answer is one of {typing.get_args(Answer)}, not {answer!r}")
        self._runtime.said.append(("answer", request_id, answer))

    @property
    def corrections(self) -> list[Correction]:
        """What the player has undone, stopped or refused, oldest first."""
        return [each for each in self._runtime.corrections.held if each.who]

    def correct(self, name: str) -> None:
        """Not like that: stop this companion's job. No plan then repeats it at that place."""
        known(name, {str(agent.name): agent for agent in self._runtime.agents}, "companion")
        self._runtime.said.append(("correct", name))

    def forget_correction(self, id: int) -> None:
        """Take back the one of `corrections` that has this id."""
        if not isinstance(id, int):
            raise TypeError("give the id of one of party.corrections")
        self._runtime.said.append(("forget_correction", id))

    def never(self, action: str) -> None:
        """Ban an action until it is lifted, as the answer Never does."""
        self._runtime.said.append(("never", known(action, self._runtime.game.actions, "action")))

    @property
    def orders(self) -> list[Order]:
        """What the player can tell companions to do."""
        trees, words = reversed(self._runtime.trees.values()), self._runtime.language.words
        orders = {name: each for tree in trees for name, each in tree.sections["orders"].items()}
        return [
            replace(each, label=words(each.label), reply=words(each.reply))
            for each in orders.values()
        ]

    def order(self, name: str | None, to: str | None = None, at: Any = None) -> None:
        """Give an order to the companion called `to`, or to all whose trees declare it. It replaces
        the one that they were under. `at` is a place or an entity, if the order takes one.
        A `name` of None calls theirs off."""
        orders, place = {each.name: each for each in self.orders}, place_of(at)
        if name is not None and orders[known(name, orders, "order")].needs_place and place is None:
            raise ValueError(f"the order {name!r} needs a place; give it as 'at'")
        if to is not None:
            known(to, {str(agent.name): agent for agent in self._runtime.agents}, "companion")
        self._runtime.said.append(("order", name, to, place))

    def wait_a_bit(self) -> None:
        """For ten seconds no companion starts anything new."""
        self._runtime.said.append(("wait_a_bit",))

    def lift(self, action: str) -> None:
        """End every ban on an action."""
        self._runtime.said.append(("lift", action))

    def forget(self, demonstrations: Iterable[int]) -> None:
        """Take the demonstrations with these ids out of the history, and so out of the profile.
        Every learner starts again from the rest."""
        ids = list(demonstrations)
        if not all(isinstance(each, int) for each in ids):
            raise TypeError("give the ids of demonstrations, as in a rule's 'demonstrations'")
        self._runtime.said.append(("forget", ids))

    def teach(
        self, opinion: str, pole: str, amount: float = TEACHING_STEP, about: str | None = None
    ) -> None:
        """Move an opinion toward one of its poles."""
        poles = self._runtime.opinions[opinion].opinion.settings.poles
        if pole not in poles:
            raise ValueError(f"the poles of {opinion} are {poles}, not {pole!r}")
        self._runtime.said.append(("teach", opinion, pole, amount, about))
