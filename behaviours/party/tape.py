"""Keeps what a game tells its party in the trace, so that a tree can be run against it with no
game. docs/reference/traces.md lists the entries, and studio/replay/playback.py reads them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any

from ...engine.contract import Body
from ...engine.nodes import RUNNING, Node
from ...engine.reading import Source
from ...engine.saving import Encoder, Schema
from ...engine.trace import TraceWriter
from ...engine.trace.columns import Entry, Table
from ...engine.trace.format import CHUNK_TICKS, encode
from ...engine.tree import Tree
from ...engine.tree.progress import walk
from .agent import Agent
from .holding import held
from .needs import FEW_FEATURES, to_record, views_of
from .sampling import Entities, Viewer
from .taped_body import TapedBody

if TYPE_CHECKING:
    from .runtime import Runtime

END_OF_TICK = (("tick",), None)


class Tape:
    """On a tick it only reads and lists. The trace's own thread packs the entries."""

    def __init__(self, runtime: Runtime, writer: TraceWriter) -> None:
        self._runtime, self._writer, self._views = runtime, writer, views_of(runtime.game)
        self._entries: list[Entry] = []
        self._answers: dict[tuple[Any, ...], dict[Any, Any]] = {}
        self._entities = Entities(self._log)
        self._player, self._bodies = Viewer(None, self._entities), dict[str, TapedBody]()
        self._players_body: TapedBody | None = None
        self._roles: dict[str, Any] = {}
        # Whether there are entities other than `me`, which must then be looked for in nodes.
        self.has_others = False
        writer.describe(told=True)
        writer.keep("game", [Source(*each) for each in runtime.game.files.items()])
        self.start_again()

    def start_again(self) -> None:
        """As the trace does at a load."""
        runtime, start = self._runtime, self._runtime.start
        self._log_answers()
        self._entries.clear()
        self._entities.forget()
        self._flags, self._names = None, dict[str, list[str]]()
        given = (dict(runtime.overrides), dict(start.opinions), start.places, start.routes)
        self.call("start", self._writer.tree_id(runtime.roster.main), self.packed(given))
        self._follow(runtime.trees.values())
        for name, variables in self._roles.items():
            self.enlisted(name, variables)
        for name, body in self._bodies.items():
            body.jobs, body.started = {}, 0
            self.call("join", name, body.methods)
        if self._players_body:
            self.call("player", self._players_body.methods)

    def call(self, kind: str, *details: Any) -> None:
        """Something has been done, for which the answers so far were asked."""
        self._log_answers()
        self._log(kind, *details)

    def answers_of(self, name: str | None, question: str) -> dict[Any, Any]:
        """By what was asked, since the last call."""
        return self._answers.setdefault(("answers", name, question), {})

    def packed(self, value: Any) -> str:
        encoder = Encoder(Schema(), self._named)
        return encode([encoder.encode(value), encoder.table])

    def enlisted(self, name: str, variables: Mapping[str, Any]) -> None:
        self._roles[name], tree = variables, self._runtime.roster.tree_of(name)
        self._follow(self._runtime.trees.values())
        self.call("enlist", name, self._writer.tree_id(tree), self.packed(dict(variables)))

    def joining(self, name: str, body: Body) -> Any:
        self._bodies[name] = taped = TapedBody(body, Viewer(name, self._entities), self)
        taped.viewer.follow(self._names, self._views)
        self._look(taped.viewer, "own", body.facts)
        return taped

    def left(self, name: str) -> None:
        del self._bodies[name]
        self.call("leave", name)

    def players(self, body: Body) -> Any:
        if self._players_body is None or self._players_body.body is not body:
            self._players_body = TapedBody(body, self._player, self)
            self.call("player", self._players_body.methods)
        return self._players_body

    def state(self, name: str | None, question: str, state: Mapping[str, Any]) -> Mapping[str, Any]:
        if len(state) <= FEW_FEATURES:
            return state
        if not (answers := self.answers_of(name, question)):
            answers[()] = tuple(state.values())
        return dict(zip(state, answers[()], strict=True))

    def look_at_player(self, is_wanted: bool = True) -> None:
        runtime = self._runtime
        requests, hindsight = runtime.requests, runtime.hindsight
        flags = (requests.accept_all, requests.player_gone, hindsight.is_told, hindsight.seconds)
        if flags != self._flags:
            self._flags = flags
            self.call("flags", *flags)
        is_wanted = is_wanted or bool(hindsight.is_told and hindsight.seconds)
        self._look(self._player, "player" if is_wanted else "glance", runtime.player)

    def look(self) -> None:
        """At everyone's facts, and each companion's jobs."""
        self.look_at_player(bool(self._runtime.said or self._runtime.events))
        for name, body in self._bodies.items():
            self._look(body.viewer, "own", body.body.facts)
            for number, job in [*body.jobs.items()]:
                if job.status != "running":
                    del body.jobs[number]
                    self._log("ended", name, number, job.status, job.reason, job._word)

    def open_tick(self, reloads: Sequence[tuple[Tree, str, bool]]) -> None:
        runtime = self._runtime
        if reloads:
            self._follow([*runtime.trees.values(), *(tree for tree, *_ in reloads)])
            for tree, old, _ in reloads:
                self.call("reload", self._writer.tree_id(tree), old)
        if runtime.said or runtime.events:
            self.call("waiting", self.packed((runtime.said, runtime.events)))
        self.look()

    def close_tick(self, thought: Sequence[Agent]) -> None:
        """`thought` are those whose nodes may have changed."""
        for agent in thought:
            if agent.root.parent is not None:
                self.call("outside", agent.name)
            if self.has_others:
                self._hold(agent, [node for node in agent.visited if node.status is RUNNING])
        if self._runtime.clock.tick % CHUNK_TICKS == 0:
            self._let_go()
        self._log_answers()
        self._entries.append(END_OF_TICK)
        self._writer.told += self._entries
        self._entries.clear()

    def _log(self, kind: str, *details: Any) -> None:
        self._entries.append(((kind,), details))

    def _log_answers(self) -> None:
        for sort, answers in compress(self._answers.items(), self._answers.values()):
            self._entries.append((sort, Table(answers)))
            answers.clear()

    def _look(self, viewer: Viewer, view: str, facts: Any) -> None:
        if entry := viewer.look(view, facts):
            self._entries.append(entry)

    def _follow(self, trees: Iterable[Tree]) -> None:
        if (names := to_record(self._runtime.game, trees)) == self._names:
            return
        self._names = names
        self.call("reads", names, self._runtime.game.features)
        for viewer in (self._player, *(body.viewer for body in self._bodies.values())):
            viewer.follow(names, self._views)
        self.has_others |= any(
            name.endswith(".place") and name != "me.place" for name in names["own"] + names["tile"]
        )

    def _named(self, value: Any) -> Any:
        """An entity's number, or a vector's parts."""
        if hasattr(value, "place"):
            self._player.held[number := self._entities.number(value, None)] = value
            self.has_others = True
            return number
        return tuple(value) if isinstance(value, Iterable) else None

    def _hold(self, agent: Agent, nodes: Iterable[Node]) -> None:
        found = held(self._entities.classes, nodes, agent.variables, agent.locals, agent.shared)
        self._bodies[str(agent.name)].viewer.hold(found)

    def _let_go(self) -> None:
        runtime = self._runtime
        self._player.held.clear()
        self._player.hold(held(self._entities.classes, [runtime.whereabouts]))
        for agent in runtime.agents if self.has_others else ():
            self._bodies[str(agent.name)].viewer.held.clear()
            self._hold(agent, walk(agent.roots))
        self._entities.age()
