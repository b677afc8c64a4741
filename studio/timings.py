"""What a match's time goes on, by node, by fact and by query: `run --timings`."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from ..behaviours.party.agent import Agent
from ..behaviours.plugins.errors import short_path
from ..engine.contract.facts import Type, type_of, walk
from ..engine.nodes import Node
from ..engine.tree.progress import walk as walk_nodes
from ..games.kit.match import Match
from .output import columns, counted

_ROWS_SHOWN = 10
_QUERIES = ("find", "pick_location")
_ASKED = {
    "can": "can",
    "legal": "legal",
    "ring": "around, ring",
    "sees": "sees",
    "tile": "tile",
    "walk": "walk",
}
_HEADINGS = {
    "queries": "Queries",
    "nodes": "Other nodes, each without its children",
    "facts": "Facts and questions about places, whether a tree or a learner asked",
}


@dataclass
class Cost:
    name: str
    file: str | None
    line: int | None
    calls: int = 0
    seconds: float = 0.0
    longest: float = 0.0


class Timings:
    def __init__(self, match: Match) -> None:
        self._match, self._first_tick = match, match.ticks
        self._costs: dict[str, dict[object, Cost]] = {kind: {} for kind in _HEADINGS}
        self._whole = {name: Cost(name, None, None) for name in ("match", "tick", "saw")}
        # For nodes, and for facts: the time inside each call under way that was its callees'.
        self._in_nodes: list[float] = []
        self._in_facts: list[float] = []
        self._in_party: list[float] = []
        self._roots: set[Node] = set()

    @contextmanager
    def taking(self) -> Iterator[None]:
        match, party = self._match, self._match.party
        tick = self._timed(party.tick, self._whole["tick"], self._in_party)

        def watched_tick() -> None:
            for agent in match.runtime.agents:
                self._watch(agent)
            tick()

        with ExitStack() as changes:
            for owner, name, timed in [
                (match, "step", self._timed(match.step, self._whole["match"], [])),
                (party, "saw", self._timed(party.saw, self._whole["saw"], self._in_party)),
                (party, "tick", watched_tick),
                *self._timed_facts(),
            ]:
                before = vars(owner).get(name)
                undo: Any = (setattr, owner, name, before) if before else (delattr, owner, name)
                setattr(owner, name, timed)
                changes.callback(*undo)
            yield

    def to_json(self) -> dict[str, Any]:
        whole = {name: cost.seconds for name, cost in self._whole.items()}
        data = {"ticks": self._match.ticks - self._first_tick, "seconds": whole.pop("match")}
        data |= {"party_seconds": whole["tick"], "learning_seconds": whole["saw"]}
        return data | {kind: list(map(vars, self._dearest(kind))) for kind in _HEADINGS}

    def lines(self) -> list[str]:
        data = self.to_json()
        lines = [
            "",
            f"{counted(data['ticks'], 'tick')} took {_time(data['seconds'])}, of which the party's"
            f" ticks were {_time(data['party_seconds'])}, and learning from the player"
            f" {_time(data['learning_seconds'])}.",
            "Timing slows cheap nodes and turns shortcuts off, so trust the order above the sizes.",
        ]
        for kind, heading in _HEADINGS.items():
            rows = [
                (
                    *(_time(each.seconds), f"{each.calls:,}"),
                    *(_time(each.seconds / each.calls), _time(each.longest)),
                    f"{each.file}:{each.line}" if each.file else "",
                    each.name,
                )
                for each in self._dearest(kind)[:_ROWS_SHOWN]
            ]
            titles = ("In all", "Times", "Each", "Longest", "Where", "What")
            lines += ["", heading, *columns([titles, *rows])] if rows else []
        return lines

    def _dearest(self, kind: str) -> list[Cost]:
        used = (each for each in self._costs[kind].values() if each.calls)
        return sorted(used, key=lambda each: -each.seconds)

    def _watch(self, agent: Agent) -> None:
        if agent.root in self._roots:
            return
        self._roots.add(agent.root)
        agent.shortcuts.is_on = False
        for node in walk_nodes(agent.roots):
            # The uses of a subtree, and a node's modifiers, count as the line that they are.
            spec, spot = node.spec, node.spec.spot
            costs = self._costs["queries" if spec.type.key in _QUERIES else "nodes"]
            new = Cost(spec.title, spot.source.name, spot.line)
            cost = costs.setdefault((new.file, new.line, spot.column), new)
            node.step = self._timed(node.step, cost, self._in_nodes, counts=node.is_outermost)
        for method, name in _ASKED.items():
            cost = self._costs["facts"].setdefault(name, Cost(f"{name}(...)", None, None))
            asked = self._timed(getattr(agent.ground, method), cost, self._in_facts)
            setattr(agent.ground, method, asked)

    def _timed_facts(self) -> list[tuple[type, str, Any]]:
        """Only a fact that is worked out can be slow."""
        game, types = self._match.game, dict[type, Type]()
        names: dict[Type, str] = {}
        for prefix, facts in (("", game.facts), ("tile(...).", game.tile)):
            if facts is not None:
                names[top := type_of(facts, types)] = prefix
                for name, fact in walk(top.fields, prefix):
                    names.setdefault(fact.type.item or fact.type, f"{name}.")
        timed = []
        for owner, type_ in types.items():
            for name in type_.fields:
                member = inspect.getattr_static(owner, name, None)
                getter = getattr(member, "fget", None) or getattr(member, "func", None)
                if code := getattr(getter, "__code__", None):
                    where = short_path(code.co_filename), code.co_firstlineno
                    cost = self._costs["facts"][owner, name] = Cost(names[type_] + name, *where)
                    timed.append((owner, name, self._timed_fact(member, cost)))
        return timed

    def _timed_fact(self, member: Any, cost: Cost) -> Any:
        timed = self._timed(member.__get__, cost, self._in_facts)

        def read(facts: Any) -> Any:
            """The game and its bots may read facts too, which is no cost of the party's."""
            return (timed if self._in_party else member.__get__)(facts)

        if isinstance(member, property):
            return member.getter(read)
        cached = functools.cached_property(read)
        cached.attrname = member.attrname
        return cached

    @staticmethod
    def _timed(
        work: Callable[..., Any], cost: Cost, calls: list[float], counts: bool = True
    ) -> Callable[..., Any]:
        @functools.wraps(work)
        def timed(*given: Any, **named: Any) -> Any:
            calls.append(0)
            began = perf_counter()
            try:
                return work(*given, **named)
            finally:
                own = perf_counter() - began - calls.pop()
                cost.calls += counts
                cost.seconds += own
                cost.longest = max(cost.longest, own)
                if calls:
                    calls[-1] += perf_counter() - began

        return timed


def _time(seconds: float) -> str:
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"
