"""Who is in a party, and which version of which tree each of them runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.contract import Body
from ...engine.expressions import Variable
from ...engine.ground import Ground
from ...engine.reading import LoadError, Spot, did_you_mean
from ...engine.tree import Tree
from ..learning.features import Unknown
from ..shipped import is_same_file
from .agent import Agent
from .carrying import set_aside
from .companion import Companion
from .notes import DroppedNote, JoinNote, OrderNote, ReloadNote
from .recording import Recording
from .restoring import restore_companion
from .services import Services


class Roster:
    """A companion who has not been enlisted gets the `main` tree."""

    running_state = ("_joined",)

    def __init__(self, services: Services, main: Tree, recording: Recording | None) -> None:
        self._services, self._main, self._recording = services, main.name, recording
        self._roles: dict[str, tuple[str, Mapping[str, Any]]] = {}
        self._joined = 0
        self._observers: dict[Tree, Agent] = {}
        self.agents: list[Agent] = []
        self.companions: dict[Agent, Companion] = {}
        # What a loaded save holds of those who have yet to join.
        self.awaited: dict[str, tuple[Any, ...]] = {}
        self._declare(main)

    def enlist(self, name: str, tree: Tree | None, variables: Mapping[str, Any]) -> None:
        if tree is not None and tree.name not in self._services.trees:
            self._declare(runnable(tree, self._services.game.name))
        self._roles[name] = (tree.name if tree else self._main, variables)

    @property
    def main(self) -> Tree:
        return self._services.trees[self._main]

    def tree_of(self, name: str) -> Tree:
        return self._services.trees[self._roles[name][0]] if name in self._roles else self.main

    def cast(self, name: str) -> Agent:
        variables = self._roles[name][1] if name in self._roles else {}
        return Agent(self._services, self.tree_of(name), name, variables)

    def join(self, name: str, body: Body) -> Companion:
        services = self._services
        if any(agent.name == name for agent in self.agents):
            raise ValueError(f"a companion called {name!r} has joined already")
        agent = self.cast(name)
        agent.body, agent.facts, agent.index = body, body.facts, self._joined
        agent.ground = services.ground(body)
        agent.grow(agent.tree)
        services.claims[name] = []
        if name in self.awaited:
            for each in restore_companion(agent, *self.awaited.pop(name)):
                services.journal.warn(f"in this save, {each}")
            agent.awake_until = services.clock.tick
        else:
            self._joined += 1
        self.agents = sorted([*self.agents, agent], key=lambda each: each.index or 0)
        if self._recording:
            self._recording.follow(agent, JoinNote)
            if agent.order:
                agent.note(OrderNote(agent.order.name, agent.order.place, resumed=True))
        self.companions[agent] = Companion(agent)
        self.companions = {each: self.companions[each] for each in self.agents}
        return self.companions[agent]

    def leave(self, name: str) -> None:
        services = self._services
        by_name = {str(agent.name): agent for agent in self.agents}
        agent = by_name[known(name, by_name, "companion")]
        agent.stop()
        self.agents = [each for each in self.agents if each is not agent]
        del self.companions[agent], services.claims[name]
        services.floor.said.pop(name, None)
        self._drop_unused_learners()
        if self._recording:
            self._recording.drop(agent)

    def put_in_order(self, names: Sequence[str]) -> None:
        """After a load: those who were saved come first, and the rest count as joining now."""
        ranks = {name: rank for rank, name in enumerate(names)}
        self.agents = sorted(self.agents, key=lambda agent: ranks.get(str(agent.name), len(ranks)))
        self.companions = {agent: self.companions[agent] for agent in self.agents}
        self._services.claims = {agent.name: [] for agent in self.agents}
        for agent in self.agents:
            if agent.name not in ranks:
                agent.index, self._joined = self._joined, self._joined + 1

    def older_version(self, tree: Tree) -> str:
        """The name of the tree that this one would replace. Raises `ValueError` if none would."""
        names = list(self._services.trees)
        if tree.name in names:
            return tree.name
        alike = [name for name in names if is_same_file(name, tree.name)] or names
        if len(alike) > 1:
            raise ValueError(
                f"can't tell which tree {tree.name!r} is a new version of, as the party has"
                f" {' and '.join(map(repr, alike))}; load it from the same file as the old one"
            )
        return alike[0]

    def replace(self, tree: Tree, old: str, keeps_running: bool = True) -> None:
        """Move those who run the tree called `old` to this one."""
        services = self._services
        if old not in services.trees:  # another reload has just renamed it
            old = self.older_version(tree)
        agents = [agent for agent in self.agents if agent.tree.name == old]
        carriers = [set_aside(agent, tree, keeps_running) for agent in agents]
        if old != tree.name:
            self._rename(old, tree.name)
        changed = self._forget_changed(services.trees[tree.name], tree)
        self._declare(tree)
        for agent, carry_on in zip(agents, carriers, strict=True):
            agent.grow(tree)
            agent.variables |= {name: tree.variables[name].start for name in changed}
            if self._recording:
                self._recording.follow(agent, ReloadNote)
            if dropped := carry_on():
                agent.note(DroppedNote(dropped))
            if self._recording:
                self._recording.recap(agent)
        self._drop_unused_learners()

    def running(self, tree: Tree) -> list[Agent]:
        return [agent for agent in self.agents if agent.tree is tree]

    def observer(self, tree: Tree) -> Agent:
        """The view in which a rule for the whole party is read: the player's facts, and the
        variables of the first companion that runs `tree`."""
        if tree not in self._observers:
            self._observers[tree] = Agent(self._services, tree)
        observer, player = self._observers[tree], self._services.player
        first = next(iter(self.running(tree)), observer)
        observer.variables, observer.locals = first.variables, first.locals
        observer.written.clear()
        observer.work, observer.ground = 0, self.players_ground()
        observer.facts = Unknown() if player is None else player
        return observer

    def _rename(self, old: str, new: str) -> None:
        trees = self._services.trees
        trees[new] = trees.pop(old)
        self._main = new if self._main == old else self._main
        for companion, (tree_name, variables) in self._roles.items():
            self._roles[companion] = (new if tree_name == old else tree_name, variables)

    def players_ground(self) -> Ground:
        """Through the player's own body, or else a companion's."""
        known = (self._services.player_ground, *(agent.ground for agent in self.agents[:1]))
        return next(filter(None, known), None) or self._services.ground(None)

    def _drop_unused_learners(self) -> None:
        self._services.learning.keep_only(agent.learners for agent in self.agents)

    def _forget_changed(self, old: Tree, new: Tree) -> list[str]:
        """Gives the variables that are declared anew. A value that was set for one from outside
        is dropped: it would hide the designer's edit, and may now be of the wrong type."""
        changed = _changed(old.variables, new.variables)
        stale = {*changed, *(f"shared.{name}" for name in _changed(old.shared, new.shared))}

        def kept(values: Mapping[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in values.items() if name not in stale}

        self._services.overrides = kept(self._services.overrides)
        for companion, (tree_name, variables) in self._roles.items():
            if tree_name == new.name:
                self._roles[companion] = (tree_name, kept(variables))
        return changed

    def _declare(self, tree: Tree) -> None:
        self._services.declare(tree)
        if self._recording:
            self._recording.writer.tree_id(tree)


def _changed(old: Mapping[str, Variable], new: Mapping[str, Variable]) -> list[str]:
    return [name for name, variable in new.items() if not variable.is_like(old.get(name))]


def runnable(tree: Tree, game: str | None = None) -> Tree:
    """Raises `LoadError` for a file with no root, or one for another game."""
    if not isinstance(tree, Tree):
        raise TypeError(f"a party needs a tree from pardner.load(), not {tree!r}")
    spot = Spot(tree.sources[tree.name])
    if tree.root is None:
        hint = "add one, or use this file through 'include'"
        raise LoadError([spot.problem("no-tree", "this file has no 'tree' to run", hint)])
    if game not in (None, tree.game.name):
        message = f"this tree is for '{tree.game.name}', but the party plays '{game}'"
        raise LoadError([spot.problem("wrong-game", message, f"write 'game: {game}'")])
    return tree


def known(name: str, names: Mapping[str, Any], what: str) -> str:
    if name not in names:
        raise ValueError(
            f"{name!r} is not a known {what}; {did_you_mean(name, names)}".rstrip("; ")
        )
    return name
