"""Listens to all that a game tells its party during one run."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

from ....behaviours import Party
from ....behaviours.party.agent import Agent
from ....behaviours.party.party import runtime_of
from ....engine.contract import Scene
from ....engine.contract.facts import Type, type_of
from ....engine.contract.places import place_of
from ....engine.tree import Tree
from .explorer import Explorer, Tally
from .ground import ground_readings
from .values import check_scene, readings

_LOOKS_BETWEEN_SURVEYS = 10
_LOOKS_A_SECOND = 2


class Enough(BaseException):
    """Ends a game's own loop from inside `party.tick`, past any `except Exception`."""


class Entry(NamedTuple):
    tick: int
    subject: str
    value: str


class Observer:
    """Checks types as it goes, and keeps a `log` for comparing with a twin run.

    It explores with the companions that run the `idle` tree. A `nosy` observer reads everything
    once more than is needed, which must make no difference. One that `rests` leaves them idle.
    """

    def __init__(
        self, idle: Tree, is_enough: Callable[[int, Tally], bool], nosy: bool, rests: bool
    ) -> None:
        self._rests = rests
        self._idle, self._is_enough, self._nosy = idle, is_enough, nosy
        self._game = idle.game
        self._facts = Type("group", fields=dict(self._game.schema))
        self._interval = max(1, self._game.ticks_per_second // _LOOKS_A_SECOND)
        self._explorers: dict[Agent, Explorer] = {}
        self.log: list[Entry] = []
        self.problems: dict[str, str] = {}
        self.tally = Tally()
        self.ticks = 0
        self.has_company = False

    def attach(self, party: Party, scene: Callable[[], Scene | None] = lambda: None) -> None:
        """The game holds the party already, so its methods are wrapped where they are."""
        tick, saw, event = party.tick, party.saw, party.event

        def observed_tick() -> None:
            tick()
            self._ticked(party, scene)

        def observed_saw(facts: Any, action: str, at: Any = None, **more: Any) -> None:
            self._note([("the player's action", (action, place_of(at)))])
            self._look("the player's ", facts)
            self.tally.demonstrations.append(self.ticks)
            saw(facts, action, at, **more)

        def observed_event(name: str, /, **fields: Any) -> None:
            event(name, **fields)
            self._note([("the event", name)])
            for key, value in fields.items():
                declared = type_of(self._game.events[name].fields[key])
                self._note(readings(f"event {name}: {key}", value, declared, self._complain))

        vars(party).update(
            tick=observed_tick, saw=observed_saw, event=observed_event, show=self._see
        )

    def _ticked(self, party: Party, scene: Callable[[], Scene | None]) -> None:
        runtime = runtime_of(party)
        for agent in runtime.agents:
            self.has_company = True
            if self.ticks % self._interval == 0:
                self._look(f"{agent.name}'s ", agent.body.facts)
                if self._nosy:
                    self._pry(agent, scene)
            if self.ticks % (self._interval * _LOOKS_BETWEEN_SURVEYS) == 0:
                self._note(ground_readings(self._game, agent.ground, self._complain))
            if self._rests or agent.tree is not self._idle:
                self.tally.done.update(agent.channels.completed)
                continue
            if agent not in self._explorers:
                rng = Random(f"{runtime.seed}/explorer/{agent.name}")
                explorer = Explorer(self._game, agent.body, rng, self.tally, self._complain)
                self._explorers[agent] = explorer
            self._note(self._explorers[agent].tick(self.ticks))
        self._see(scene() if self.ticks % self._interval == 0 else None)
        self.ticks += 1
        if self._is_enough(self.ticks, self.tally):
            raise Enough

    def _look(self, whose: str, facts: Any) -> None:
        seen = readings("", facts, self._facts, self._complain)
        self._note((whose + name, value) for name, value in seen)

    def _pry(self, agent: Agent, scene: Callable[[], Scene | None]) -> None:
        list(readings("", agent.body.facts, self._facts, self._complain))
        for action in self._game.actions.values():
            if action.place:
                list(itertools.islice(agent.body.places(action.name, None), 1))
        scene()

    def _see(self, scene: Scene | None) -> None:
        if scene is not None and self.ticks % self._interval == 0:
            check_scene(scene, self._complain)
            self._note(("a sprite", tuple(sprite)) for sprite in scene.sprites)
            self._note((f"the stat {name}", value) for name, value in scene.stats.items())

    def _note(self, happenings: Iterable[tuple[str, Any]]) -> None:
        self.log += [Entry(self.ticks, subject, repr(value)) for subject, value in happenings]

    def _complain(self, subject: str, problem: str) -> None:
        self.problems.setdefault(subject, f"{problem}, on tick {self.ticks}")
