"""Keeps what a game tells its party in the trace, so that a tree can be run against it with no
game. docs/reference/traces.md lists the entries, and studio/replay/playback.py reads them."""

from __future__ import annotations

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...engine.contract import Body, Intent, Job, Place, Refusal, Region
from ...engine.ground import Ground
from ...engine.nodes import RUNNING, Node
from ...engine.reading import Source
from ...engine.saving import Encoder, Schema
from ...engine.saving.schema import ATOMS, declared
from ...engine.trace import TraceWriter
from ...engine.trace.format import CHUNK_TICKS
from ...engine.tree import Tree
from ...engine.tree.progress import walk
from .agent import Agent
from .needs import FEW_FEATURES, to_record, views_of
from .sampling import Entities, Reader, changes, members_reader, runs_of, shape_of
from .simple_body import SimpleBody

if TYPE_CHECKING:
    from .runtime import Runtime

QUESTIONS = ("tile", "sees", "walk", "can", "tile_facts")
# A list of more places is kept by how it differs from the last.
_LONG = 16
# Where a plan, a job, an event and the like keep an entity.
_HOLDERS = ("target", "intent", "plan", "params", "fields")


class _Viewer:
    """A companion or, with no name, the player. An entity that it has `held` may have gone from
    its facts, and still be read."""

    facts: dict[str, Reader]
    tile: Reader
    entity: Reader

    def __init__(self, name: str | None) -> None:
        self.name = name
        self.held: dict[int, Any] = {}
        self.last: dict[str, Any] = {}
        self.view = ""


class _TapedBody:
    """It stands between a party and a body, and keeps each answer."""

    def __init__(self, body: Body, viewer: _Viewer, tape: Tape) -> None:
        self.body, self.viewer, self._tape = body, viewer, tape
        self.jobs: dict[int, Job] = {}
        self.started = 0
        self.methods = [name for name in QUESTIONS if hasattr(body, name)]
        for name in self.methods:
            setattr(self, name, self._asking(name, getattr(body, name)))
        if getattr(type(body), "places", None) is SimpleBody.places:
            vars(self)["places"] = body.places  # a replay can work these out
        else:
            self.methods.append("places")

    @property
    def facts(self) -> Any:
        return self.body.facts

    def in_place_of_can(self, ground_of: Callable[[Body], Ground]) -> Callable[..., bool]:
        """For a body with no `can`, a yes or no is less to keep than the places behind it."""
        can = ground_of(self.body).can
        return self._asking("can", can) if {"can", "places"} & {*self.methods} else can

    def _asking(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        answers, viewer = self._tape.answers, self.viewer
        kept = {"tile": lambda tile: viewer.tile(tile), "tile_facts": _listed}.get(name)

        def ask(*asked: Any) -> Any:
            answer = method(*asked)
            if (key := (viewer.name, name, gist(name, asked))) not in answers:
                answers[key] = kept(answer) if kept else answer
            return answer

        return ask

    def places(self, action: str, region: Region | None) -> Iterator[Sequence[float]]:
        """Only as many as are read. None marks the end."""
        key = (self.viewer.name, "places", (action, corners(region)))
        given, count = self._tape.answers.setdefault(key, []), 0
        for count, place in enumerate(self.body.places(action, region), 1):
            if count > len(given):
                is_entity = type(place) is not tuple and hasattr(place, "place")
                given.append({"entity": self.viewer.entity(place)} if is_entity else tuple(place))
                self._tape.has_others |= is_entity
            yield place
        given[count:] = [None]

    def start(self, intent: Intent) -> Job | Refusal:
        outcome = self.body.start(intent)
        self.started += 1
        if isinstance(outcome, Refusal):
            key = (self.viewer.name, "start", (self.started,))
            self._tape.answers[key] = (outcome.reason, outcome.word)
        elif isinstance(outcome, Job):
            self.jobs[self.started] = outcome
        return outcome


def gist(question: str, asked: tuple[Any, ...]) -> tuple[Any, ...]:
    """A checksum stands for a whole array of places."""
    return (asked[0], zlib.crc32(asked[1].tobytes())) if question == "tile_facts" else asked


def _listed(values: Any) -> Any:
    return values.tolist() if hasattr(values, "tolist") else values and [*values]


def corners(region: Region | None) -> tuple[Place, ...] | None:
    return region and (region.low, region.high, region.point)


class Tape:
    def __init__(self, runtime: Runtime, writer: TraceWriter) -> None:
        self._runtime, self._writer, self._views = runtime, writer, views_of(runtime.game)
        self._entries: list[Any] = []
        self.answers: dict[Any, Any] = {}
        self._player, self._bodies = _Viewer(None), dict[str, _TapedBody]()
        self._players_body: _TapedBody | None = None
        self._roles: dict[str, Any] = {}
        # Whether there are entities other than `me`, which must then be looked for in nodes.
        self.has_others = False
        writer.describe(told=True)
        writer.keep("game", [Source(*each) for each in runtime.game.files.items()])
        self.start_again()

    def start_again(self) -> None:
        """As the trace does at a load."""
        runtime, start = self._runtime, self._runtime.start
        self._entries.clear()
        self.answers.clear()
        self._listed: dict[Any, list[Any]] = {}
        self._entities, self._flags = Entities(self._entries.append), None
        given = (dict(runtime.overrides), dict(start.opinions), start.places, start.routes)
        self.call("start", self._writer.tree_id(runtime.roster.main), self.packed(given))
        self._names: dict[str, list[str]] = {}
        self._follow(runtime.trees.values())
        for name, variables in self._roles.items():
            self.enlisted(name, variables)
        for name, body in self._bodies.items():
            body.jobs, body.started = {}, 0
            self.call("join", name, body.methods)
        if self._players_body:
            self.call("player", self._players_body.methods)

    def call(self, *entry: Any) -> None:
        """Something has been done, for which the answers so far were asked."""
        if self.answers:
            # Like questions go together, which packs better.
            sorts: dict[Any, tuple[list[Any], list[Any]]] = {}
            for (name, question, asked), answer in self.answers.items():
                questions, answers = sorts.setdefault((name, question), ([], []))
                questions.append(asked)
                if question == "places" and len(answer) > _LONG:
                    answer, self._listed[name, asked[0]] = (
                        runs_of(self._listed.get((name, asked[0]), []), answer),
                        answer,
                    )
                answers.append(answer)
            self._entries += [("answers", *sort, *each) for sort, each in sorts.items()]
            self.answers.clear()
        if entry:
            self._entries.append(entry)

    def packed(self, value: Any) -> list[Any]:
        encoder = Encoder(Schema(), self._named)
        return [encoder.encode(value), encoder.table]

    def enlisted(self, name: str, variables: Mapping[str, Any]) -> None:
        self._roles[name], tree = variables, self._runtime.roster.tree_of(name)
        self._follow(self._runtime.trees.values())
        self.call("enlist", name, self._writer.tree_id(tree), self.packed(dict(variables)))

    def joining(self, name: str, body: Body) -> Any:
        self._bodies[name] = taped = _TapedBody(body, self._taught(_Viewer(name)), self)
        self._look(taped.viewer, "own", body.facts)
        return taped

    def left(self, name: str) -> None:
        del self._bodies[name]
        self.call("leave", name)

    def players(self, body: Body) -> Any:
        if self._players_body is None or self._players_body.body is not body:
            self._players_body = _TapedBody(body, self._player, self)
            self.call("player", self._players_body.methods)
        return self._players_body

    def state(self, agent: Agent, state: Mapping[str, Any]) -> Mapping[str, Any]:
        if len(state) > FEW_FEATURES and (key := (agent.name, "state", ())) not in self.answers:
            self.answers[key] = dict(state)
        return state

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
            for job in body.jobs.values():
                if job.status != "running":
                    ended = [(n, each) for n, each in body.jobs.items() if not each.running]
                    for number, each in ended:
                        del body.jobs[number]
                        ending = (each.status, each.reason, each._word)
                        self._entries.append(("ended", name, number, *ending))
                    break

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
        tick = self._runtime.clock.tick
        for agent in thought:
            if agent.root.parent is not None:
                self.call("outside", agent.name)
            if self.has_others:
                self._hold_for(agent, (node for node in agent.visited if node.status is RUNNING))
        if tick % CHUNK_TICKS == 0:
            self._let_go()
        if self.answers:
            self.call()
        if self._entries:
            self._writer.add_soon("told", [[tick, *self._entries]])
            self._entries.clear()

    def _look(self, viewer: _Viewer, view: str, facts: Any) -> None:
        held = tuple(map(viewer.entity, viewer.held.values())) if viewer.held else ()
        last, seen = viewer.last.get(view), (viewer.facts[view](facts), held)
        if seen != last or view != viewer.view:
            self._entries.append(("facts", viewer.name, view, changes(last, seen)))
            viewer.last[view], viewer.view = seen, view

    def _follow(self, trees: Iterable[Tree]) -> None:
        if (names := to_record(self._runtime.game, trees)) == self._names:
            return
        self._names = names
        self.call("reads", names)
        for viewer in (self._player, *(body.viewer for body in self._bodies.values())):
            self._taught(viewer)
        self.has_others |= any(
            name.endswith(".place") and name != "me.place" for name in names["own"] + names["tile"]
        )

    def _taught(self, viewer: _Viewer) -> _Viewer:
        def reader(view: str) -> Reader:
            shape, facts = shape_of(self._names[view]), self._views[view]
            return members_reader(shape, facts, self._entities, viewer.name, view == "held")

        viewer.facts = {view: reader(view) for view in ("own", "player", "glance")}
        viewer.tile, viewer.entity, viewer.last = reader("tile"), reader("held"), {}
        return viewer

    def _named(self, value: Any) -> Any:
        """An entity's number, or a vector's parts."""
        if hasattr(value, "place"):
            self._player.held[number := self._entities.number(value, None)] = value
            self.has_others = True
            return number
        return tuple(value) if isinstance(value, Iterable) else None

    def _hold(self, viewer: _Viewer, owners: Iterable[Any], *variables: Any) -> None:
        entities, waiting = self._entities, list[Any](variables)
        for owner in owners:
            names = declared(type(owner)) + declared(type(owner), "lasting_state")
            waiting += map(vars(owner).get, names)
        while waiting:
            if (kind := type(value := waiting.pop())) in ATOMS or kind is Place:
                continue
            if kind in entities.classes:
                number = entities.numbers.get(id(value)) or entities.number(value, viewer.name)
                viewer.held.setdefault(number, value)
            elif kind in (list, tuple, deque, dict):
                waiting += value.values() if kind is dict else value
            elif not isinstance(value, Node):
                waiting += [getattr(value, name, None) for name in _HOLDERS]

    def _hold_for(self, agent: Agent, nodes: Iterable[Node]) -> None:
        viewer = self._bodies[str(agent.name)].viewer
        self._hold(viewer, nodes, agent.variables, agent.locals, agent.shared)

    def _let_go(self) -> None:
        runtime = self._runtime
        self._player.held.clear()
        self._hold(self._player, [runtime.whereabouts])
        for agent in runtime.agents if self.has_others else ():
            self._bodies[str(agent.name)].viewer.held.clear()
            self._hold_for(agent, walk(agent.roots))
        self._entities.age()
