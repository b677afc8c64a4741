"""A whole trace, read once, ready to explain any tick."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...behaviours.learning.notes import DemonstrationNote
from ...behaviours.party.notes import JoinNote
from ...engine.nodes.guard import GuardNote
from ...engine.trace import Trace
from ..output import shown
from .biography import Biography
from .explanation import Explanation
from .outline import Outline, sentence
from .pattern import RUNNING, SUCCESS, Pattern
from .pieces import Line, Point, heading
from .queries import Query
from .slots import Slots
from .telling import Noted, noted
from .written import Written


class Story:
    """With `last`, it reads no further than that tick. Raises `TraceError` for a damaged trace."""

    def __init__(self, trace: Trace, last: int | None = None) -> None:
        self.ticks = trace.ticks if last is None else min(trace.ticks, last + 1)
        self.agents: dict[str, Biography] = {}
        # But for those of guards, which are most of a trace and only explain.
        self.notes: list[Noted] = []
        with trace.reading():
            self.written = {key: Written(trace.sources(f"tree {key}")) for key in trace.trees}
            self.outlines = {
                key: Outline(key, self.written[key].with_whole_labels(tree["nodes"]))
                for key, tree in trace.trees.items()
            }
            self._read_notes(trace)
            self._read_nodes(trace)
            for biography in self.agents.values():
                biography.slots.end_with_runs(biography.stop)

    def outline(self, tick: int, agent: str) -> Outline | None:
        """The tree that a companion has at a tick, if it is in the party."""
        pattern = self.agents[agent].patterns.at(tick) if agent in self.agents else None
        return pattern and pattern.outline

    def explain(self, tick: int, agent: str, node: int | None = None) -> Explanation:
        """Why the companion did what it did; or how the node with this index fared, and why."""
        biography = self.agents.get(agent) or Biography(agent, 0, Slots(agent, {}), self.ticks)
        outline, lines = self.outline(tick, agent), biography.lines(tick, node)
        explanation = Explanation(tick, agent, lines, outline)
        if node is None or outline is None:
            return explanation
        path = outline.nodes[node]["path"]
        in_version = {
            version: index
            for version in self.outlines.values()
            for index, each in enumerate(version.nodes)
            if each["path"] == path
        }
        runs = [
            ticks
            for ticks, pattern in biography.spans()
            if pattern.statuses.get(in_version.get(pattern.outline, -1)) in (RUNNING, SUCCESS)
        ]
        before = after = None
        if not any(tick in ticks for ticks in runs):
            before = max((ticks[-1] for ticks in runs if ticks.start < tick), default=None)
            after = min((ticks.start for ticks in runs if ticks.start > tick), default=None)
        coverage = biography.coverage().get(path, {})
        return replace(explanation, node=node, before=before, after=after, coverage=coverage)

    def with_place(self, explanation: Explanation, place: Point) -> Explanation:
        """Adds how a place fared in each query that bears on an explanation."""
        outline, node = explanation.outline, explanation.node
        assert outline is not None
        queries, lines = self._queries(explanation), []
        if not queries and node is not None:
            queries = self._queries(self.explain(explanation.tick, explanation.agent))
            text = sentence(f"{outline.mention(node)} has ranked no places, but others have")
            lines += [Line("text", text=text)] if queries else []
        for query in queries:
            note = query.note
            text = f"In {outline.mention(note.node)}" + f", for {note.action}" * bool(note.action)
            text += ":" if outline.is_named(note.node) else f", on {outline.line(note.node)}:"
            lines += [Line("text", text=text, node=note.node, tick=note.tick)]
            lines += query.verdict(place)
        text = "No 'find' or 'pick_location' has ranked places yet. "
        text += "A place that the game chose, or that the tree names, has no score."
        lines = lines or [Line("text", text=text)]
        return replace(
            explanation, verdict=[heading(f"What became of {shown(list(place))}"), *lines]
        )

    def _queries(self, explanation: Explanation) -> list[Query]:
        """Those that it shows, and those that its node, or any, asked on its tick, or else last."""
        tick, outline = explanation.tick, explanation.outline
        biography = self.agents[explanation.agent]
        pattern, latest = biography.patterns.at(tick), {}
        assert outline is not None and pattern is not None
        queries = biography.slots.queries
        for query in (each for each in queries if each.mapped or each.note.ruled_out_by):
            note = query.note
            is_past = note.tick <= tick and self.outline(note.tick, biography.name) is outline
            if is_past and explanation.node in (None, *outline.lineage(note.node)):
                latest[note.node, note.action] = query
        numbers = {line.query for line in explanation.lines if line.query is not None}
        # An answer that stays the same is not noted again, though its node is ticked.
        groups = [[q for q in latest.values() if q.note.node == node] for node in pattern.statuses]
        for group in groups if numbers or any(groups) else [list(latest.values())]:
            last = max((each.note.tick for each in group), default=None)
            numbers |= {each.number for each in group if each.note.tick == last}
        return [queries[number] for number in sorted(numbers)]

    def _read_notes(self, trace: Trace) -> None:
        demonstrations: dict[int, DemonstrationNote] = {}
        for note, outline in noted(trace, self.ticks - 1, self.outlines):
            if isinstance(note, DemonstrationNote):
                demonstrations[note.id] = note
            elif isinstance(note, JoinNote) and note.agent not in self.agents:
                slots = Slots(note.agent, demonstrations)
                self.agents[note.agent] = Biography(note.agent, note.index, slots, self.ticks)
            if not isinstance(note, GuardNote):
                self.notes.append((note, outline))
            if outline:
                self.agents[note.agent].slots.read(note, outline)

    def _read_nodes(self, trace: Trace) -> None:
        known: dict[tuple[Any, ...], Pattern] = {}
        for _, changes in trace.chunks("nodes", 0, self.ticks - 1):
            for tick, agent, tree, entries in changes:
                if tick >= self.ticks or agent not in self.agents:
                    continue
                pattern = None
                if tree is not None:
                    key = (agent, tree, *map(tuple, entries))
                    if key not in known:
                        known[key] = Pattern(self.outlines[tree], entries)
                    pattern = known[key]
                self.agents[agent].patterns.set(tick, pattern)
