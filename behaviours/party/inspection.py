"""Shows a party's insides to Pardner's own tools. It is no part of the public API."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...engine.contract import Body
from ...engine.reading import Problem
from ...engine.trace import TraceWriter
from ...engine.tree import Tree
from ..journal.run_warnings import review
from .agent import Agent
from .companion import Companion
from .party import Party
from .saving import Naming


class Inspection:
    def __init__(self, party: Party) -> None:
        self.party, self.services = party, party._services

    @property
    def agents(self) -> Sequence[Agent]:
        return self.party._roster.agents

    @property
    def last_notes(self) -> Sequence[Mapping[str, Any]]:
        """What the trace noted in the tick just past; nothing if there is no trace."""
        return self.party._recording.last_notes if self.party._recording else ()

    @property
    def trees(self) -> Mapping[str, Tree]:
        """The version of each tree that is running now, by name."""
        return self.services.trees

    @property
    def shared(self) -> dict[str, Any]:
        return self.services.shared

    @property
    def writer(self) -> TraceWriter | None:
        """None if there is no trace, or it is closed."""
        return self.party._recording and self.party._recording.writer

    def review(self) -> list[Problem]:
        """Warnings about how the trees have behaved so far."""
        return review(
            self.services.journal.tally, list(self.trees.values()), len(self.party.history)
        )

    def save(self, name_of: Naming) -> Callable[[], dict[str, Any]]:
        """Saves the learning now; what it gives saves the rest. `name_of` is given jobs under way
        too, and whatever else is the game's."""
        learning = self.services.learning.save()
        return lambda: self.party._save(name_of, names_jobs=True, learning=learning)

    def restore(self, data: Mapping[str, Any], find: Naming, is_rewind: bool) -> list[str]:
        return self.party._restore(data, find, is_rewind)

    @property
    def can_be_saved_whole(self) -> bool:
        """False if a plug-in's leaf would start again."""
        specs = (spec for tree in self.trees.values() for spec in tree.nodes())
        return all(spec.type.can_be_saved for spec in specs)

    def game_side(self) -> tuple[Any, ...]:
        """What the game has given the party: each body, and the player's facts and body."""
        ground = self.services.player_ground
        bodies = {agent.name: agent.body for agent in self.agents}
        return bodies, self.services.player, ground and ground._body

    def take_game_side(self, bodies: Mapping[str, Body], player: Any, body: Body | None) -> None:
        self.empty()
        for name, each in bodies.items():
            self.party.join(name, each)
        self.services.player = player
        self.services.player_ground = None if body is None else self.services.ground(body)

    def empty(self) -> None:
        for companion in self.party.companions:
            self.party.leave(companion.name)

    def remember(self, companion: Companion) -> tuple[Any, ...]:
        """Of one who has left, what a match's result still reads."""
        agent = companion._agent
        if agent in self.agents:
            return (agent.name,)
        return agent.name, agent.index, agent.facts, agent.variables, agent.channels.completed

    def recall(self, name: str, *left: Any) -> Companion:
        if not left:
            return next(each for each in self.party.companions if each.name == name)
        agent = self.party._roster.cast(name)
        agent.index, agent.facts, agent.variables, agent.channels.completed = left
        return Companion(agent)

    def restart_on(self, tree: Tree) -> None:
        """A reload as the first release made it, in which no node goes on."""
        self.party._reload(tree, keeps_running=False)
