"""A party at work. Pardner's own tools are handed this, and `Party` is its public face."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.clock import Clock
from ...engine.contract import Body
from ...engine.contract.places import place_of
from ...engine.expressions import plain
from ...engine.ground import Ground
from ...engine.reading import Problem
from ...engine.saving import reading
from ...engine.trace import TraceWriter
from ...engine.tree import Tree
from ...learners import Box, PlacerSettings
from ..journal.journal import Journal
from ..journal.run_warnings import review
from .agent import Agent
from .companion import Companion
from .events import apply_event
from .hearing import hear
from .needs import has_learner
from .notes import DroppedNote
from .profile_link import ProfileLink
from .recording import Recording
from .roster import Roster, runnable
from .saving import Naming, SavedParty, save_party
from .services import Services, Start
from .tape import Tape


class Runtime(Services):
    """It adds the companions, the trace and the profile to what leaves can reach."""

    def __init__(
        self,
        tree: Tree,
        bounds: Box,
        seed: int,
        start: Start,
        clock: Clock,
        profile: ProfileLink,
        variables: Mapping[str, Any],
        trace: str | os.PathLike[str] | None,
        background: bool,
    ) -> None:
        journal = Journal(clock, traced=trace is not None)
        super().__init__(tree.game, bounds, seed, start, journal, background)
        self.profile, self.overrides = profile, variables
        # What the next tick has yet to hear of. The first two are data, which a save can hold.
        self.events: list[tuple[str, Mapping[str, Any]]] = []
        self.said: list[tuple[Any, ...]] = []
        self._reloads: list[tuple[Tree, str, bool]] = []
        self.recording = None if trace is None else Recording(trace, self)
        self.roster = Roster(self, tree, self.recording)
        self.corrections.announce = lambda name, **fields: self.events.append((name, fields))
        self._tape: Tape | None = None

    @property
    def agents(self) -> list[Agent]:
        return self.roster.agents

    @property
    def writer(self) -> TraceWriter | None:
        """None if there is no trace, or it is closed."""
        return self.recording and self.recording.writer

    @property
    def last_notes(self) -> Sequence[Mapping[str, Any]]:
        """What the trace noted in the tick just past; nothing if there is no trace."""
        return self.recording.last_notes if self.recording else ()

    def review(self) -> list[Problem]:
        """Warnings about how the trees have behaved so far."""
        return review(self.journal.tally, list(self.trees.values()), len(self.learning.history))

    def record(self) -> None:
        """Keep what the game says in the trace, so that it can be replayed with no game."""
        self._tape = self.witness = self.writer and Tape(self, self.writer)

    def ground(self, body: Body | None) -> Ground:
        ground = super().ground(body)
        if stand_in := getattr(body, "in_place_of_can", None):
            ground.can = stand_in(super().ground)
        return ground

    def enlist(self, name: str, tree: Tree | None, variables: Mapping[str, Any]) -> None:
        self.roster.enlist(name, tree, variables)
        if self._tape:
            self._tape.enlisted(name, variables)

    def join(self, name: str, body: Body) -> Companion:
        if not self._tape or any(agent.name == name for agent in self.agents):
            return self.roster.join(name, body)
        companion = self.roster.join(name, taped := self._tape.joining(name, body))
        self._tape.call("join", name, taped.methods)
        return companion

    def leave(self, name: str) -> None:
        if self._tape:
            self._tape.look()
        self.roster.leave(name)
        if self._tape:
            self._tape.left(name)

    def retrain(self) -> None:
        self.learning.retrain("asked for")
        if self._tape:
            self._tape.call("retrain")

    def refused(self, name: str, action: str, word: str | None) -> None:
        """A body in another program says so only after it has been given the job."""
        for agent in self.agents:
            if agent.name == name:
                agent.channels.refused(action, word)
        if self._tape:
            self._tape.call("refused", name, action, word)

    def saw(self, facts: Any, action: str, at: Any, body: Body | None, ago: float) -> None:
        place, began = place_of(at), self.hindsight.tick_of(ago)
        self.player, seen = facts, None
        if tape := self._tape:
            body, seen = body and tape.players(body), tape.packed(at)
            tape.look_at_player()
        self.expected.saw(action, began)
        self.whereabouts.saw(action, None if ago else at)
        self.journal.witness(None, {"action": action, "place": plain(place)})
        if body is not None:
            self.player_ground = self.ground(body)
        trees = self.trees.values()
        is_wanted = self.game.tile or any(has_learner(tree, PlacerSettings) for tree in trees)
        # The places that the player passed over may have changed since a late action began.
        ground = self.roster.players_ground() if is_wanted and not ago else None
        then = self.hindsight.at(began) if began < self.clock.tick else None
        if ago and not self.hindsight.is_told:
            self.journal.warn("set party.player, or 'ago' has no earlier facts to go by")
        self.learning.saw(facts, action, at, ground, then)
        self.corrections.saw(action, place)
        if tape:
            tape.call("saw", action, seen, ago)

    def reload(self, tree: Tree, keeps_running: bool = True) -> str:
        """Gives the name of the tree that it will replace. In the first release no node went on."""
        old = self.roster.older_version(runnable(tree, self.game.name))
        self._reloads.append((tree, old, keeps_running))
        return old

    def hear_player(self) -> None:
        while self.said:
            hear(self, self.agents, *self.said.pop(0))

    def tick(self) -> None:
        agents, tape = self.roster.agents, self._tape
        if tape:
            tape.open_tick(self._reloads)
        self.look_at_player()
        if self.said or self._reloads or self.events:
            for agent in agents:
                agent.open_tick()
            self.hear_player()
            while self._reloads:
                self.roster.replace(*self._reloads.pop(0))
            events, self.events = self.events, []
            for name, fields in events:
                apply_event(self, self.roster, name, fields)
        self.learning.hand_over()
        changed = [agent for agent in agents if agent.think()]
        self.floor.settle()
        for agent in changed:
            agent.channels.act(agent.body)
        self.learning.backlog.do_one()
        if self.recording:
            self.recording.record_tick()
            if tape:
                tape.close_tick(changed)
            self.recording.writer.end()
        self.clock.tick += 1

    def save(self, name_of: Naming, names_jobs: bool = False, learning: Any = None) -> Any:
        """With `names_jobs`, jobs under way are the game's to name, as its entities are.
        `learning` may have been saved already."""
        waiting = (self.events, self.said)
        return save_party(self, self.roster, waiting, name_of, names_jobs, learning)

    def restore(self, data: Any, find: Naming, is_rewind: bool = False) -> list[str]:
        """What a rewind undoes never happened, and what led up to it stays in the trace."""
        saved = SavedParty(self, self.roster, data, find)
        self.profile.loading()
        found = None
        if tape := self._tape:
            tape.start_again()
            found = tape.packed(saved.found)
            tape.look()
        with reading():
            (self.events, self.said), dropped = saved.restore()
        if tape:
            tape.call("restore", json.dumps(data), found)
        if is_rewind:
            self.profile.rewound()
        if self.recording:
            self.recording.go_back(self.agents, keeps_past=is_rewind)
        if dropped and not is_rewind:
            self.journal.note(DroppedNote(dropped))
            for each in dropped:
                self.journal.warn(f"in this save, {each}")
        return dropped

    def empty(self) -> None:
        for agent in self.agents:
            self.roster.leave(str(agent.name))

    def close(self) -> None:
        recording, self.recording, self._tape = self.recording, None, None
        try:
            for agent in self.agents:
                agent.shutdown()
            self.profile.close()
        finally:
            if recording:
                recording.writer.close()
