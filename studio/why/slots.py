"""Words one companion's notes, as the pieces that its explanations have slots for."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ...behaviours.leaves.leaf import PlanNote
from ...behaviours.party.channels import IntentNote, refusal
from ...behaviours.party.notes import (
    CutShortNote,
    JoinNote,
    LeaveNote,
    OrderDoneNote,
    OrderNote,
    WokeNote,
)
from ...behaviours.party.requests import AnswerNote, RequestNote
from ...behaviours.places.notes import QueryNote
from ...engine.expressions.expression import Opened
from ...engine.nodes.guard import GuardNote
from ...engine.nodes.utility import ScoresNote
from ...engine.notes import Note
from ..output import at, listed, shown
from .outline import Outline
from .pattern import ROOT
from .pieces import Item, Line, Piece, Series, Slot
from .plans import Demonstrations, deed, plan_piece, point
from .queries import Query


class Slots:
    """Give it each note in order. `demonstrations` grows as the notes are read."""

    def __init__(self, agent: str, demonstrations: Demonstrations) -> None:
        self.series: dict[tuple[int, str], Series[Piece]] = {}
        # For each node, the ticks on which one of its conditions came out differently, and how.
        self.flips: dict[int, list[tuple[int, str]]] = {}
        self._results: dict[tuple[int, str], bool] = {}
        self._agent, self._demonstrations = agent, demonstrations
        # A node that only narrows a plan notes it without the evidence, and a request without
        # the plan, so the latest of each is kept to hand.
        self._evidence: dict[tuple[str, int | None, str], Any] = {}
        self._plans: dict[str, Piece] = {}
        self._askers: dict[int, int] = {}
        self._rhythm: Piece = ()
        self.queries: list[Query] = []
        self._defines: dict[int, Piece] = {}
        self._last_opened: dict[tuple[int, str], tuple[Any, Line]] = {}
        self._latest_queries: dict[tuple[int | None, str | None], Query] = {}

    def at(self, slot: Slot, tick: int) -> Piece:
        series = self.series.get((slot.node, slot.topic))
        return (series and series.at(tick)) or ()

    def read(self, note: Note, outline: Outline) -> None:
        """Most kinds are a line under their node. Those that are more are laid out here."""
        match note:
            case GuardNote():
                self._guard(note, outline)
            case ScoresNote():
                self._scores(note, outline)
            case PlanNote():
                self._plan(note)
            case IntentNote():
                self._intent(note)
            case RequestNote():
                self._request(note)
            case AnswerNote() if note.id in self._askers:
                self._answer(note)
            case QueryNote():
                self._query(note)
            case OrderNote() | OrderDoneNote() | LeaveNote():
                self._order(note)
            case JoinNote() | WokeNote():
                self._thinking(note)
            case CutShortNote():
                self._cut_short(note)
            case _ if note.topic and note.node is not None:
                # What a subtree passes is noted only when it differs, so its tick says nothing.
                tick, text = None if note.topic in ("fixed", "into") else note.tick, note.aside()
                lines = [Line("values", text=each, tick=tick) for each in text.splitlines()]
                self._set(note, note.topic, *lines)

    def end_with_runs(self, stops: Callable[[int, int], int]) -> None:
        """Some notes explain only one run of their node. `stops` gives the first tick after the
        run that a node has under way on a tick."""
        for (node, topic), noted in self.series.items():
            if topic in ("resume", "note"):
                self.series[node, topic] = series = Series()
                following = [*noted.ticks[1:], math.inf]
                for tick, piece, next_ in zip(noted.ticks, noted.values, following, strict=True):
                    series.set(tick, piece)
                    if (stop := stops(node, tick)) < next_:
                        series.set(stop, ())

    def _set(self, note: Note, topic: str, *piece: Item) -> None:
        self._put(note.node, note.tick, topic, *piece)

    def _put(self, node: int, tick: int, topic: str, *piece: Item) -> None:
        self.series.setdefault((node, topic), Series()).set(tick, piece)

    def _query(self, note: QueryNote) -> None:
        key = (note.node, note.action)
        query = Query(note, len(self.queries), self._latest_queries.get(key))
        self._latest_queries[key] = query
        self.queries.append(query)
        if note.defines:
            self._defines[note.node] = tuple(self._opened(note.defines))
        self._set(note, "query", *query.piece(), *self._defines.get(note.node, ()))

    def _plan_piece(self, plan: Mapping[str, Any]) -> Piece:
        key = (plan["located"] or {}).get("query"), plan["ranking"][0][0]
        return plan_piece(plan, self._demonstrations, self._latest_queries.get(key))

    def _order(self, note: OrderNote | OrderDoneNote | LeaveNote) -> None:
        """An order is the whole companion's, so it is kept under the root."""
        tick = note.tick
        if isinstance(note, OrderNote):
            what = deed(note.name, note.place)
            self._put(ROOT, tick, "order", Line("order", "Under the order", what, tick=tick))
            change = f"the player gave the order {what}"
        else:
            self._put(ROOT, tick + (note.node is not None), "order")
            if note.node is not None or isinstance(note, LeaveNote):
                return
            change = f"the order {note.name} was called off"
        self._put(ROOT, tick, "order changed", Line("values", text=change))
        self._put(ROOT, tick + 1, "order changed")

    def _thinking(self, note: JoinNote | WokeNote) -> None:
        """With `think_every`, a tick shows the companion's last thought."""
        if isinstance(note, WokeNote):
            woken = Line("text", text=f"It was woken: {note.cause}.", tick=note.tick)
            self._put(ROOT, note.tick, "thinking", woken)
            self._put(ROOT, note.tick + 2, "thinking", *self._rhythm)
            return
        unticked = Line("headline", text=f"The program did not tick {self._agent}'s tree.")
        self._put(ROOT, note.tick, "unticked", unticked)
        self._latest_queries.clear()
        self._defines.clear()
        self._rhythm = ()
        if (every := note.think_every) > 1:
            turns = ", ".join(str(note.index % every + turn * every) for turn in range(3))
            text = f"This is its latest thought. Its turns are ticks {turns} and so on."
            self._rhythm = (Line("text", text=text),)
        self._put(ROOT, note.tick, "thinking", *self._rhythm)

    def _cut_short(self, note: CutShortNote) -> None:
        text = f"{self._agent}'s tick was cut short: {note.cause.rstrip('.')}."
        rest = Line("text", text="The nodes that it was in count as not reached.", tick=note.tick)
        self._put(ROOT, note.tick, "unticked", Line("headline", text=text, tick=note.tick), rest)
        # If it was in the background, the main tree has its own headline.
        self._put(ROOT, note.tick, "cut short", Line("text", text=text))
        self._put(ROOT, note.tick + 1, "cut short")

    def _guard(self, note: GuardNote, outline: Outline) -> None:
        node, key, result = note.node, note.guard, note.result
        values = listed(note.values)
        if self._results.get((node, key), result) != result:
            written = outline.keys(node).get(key)
            condition = f"{key}: {written}" if written else outline.nodes[node]["label"]
            text = f"'{condition}' turned {shown(result)}{values and f', with {values}'}"
            self.flips.setdefault(node, []).append((note.tick, text))
        self._results[node, key] = result
        if values and key in outline.keys(node):
            values = f"'{key}' saw {values}"
        piece: list[Item] = [Line("values", text=values, tick=note.tick)] if values else []
        piece += self._opened(note.defines)
        keys = outline.guards(node)
        if key in keys and result != (key == "until"):
            piece += [Slot(node, later) for later in keys[keys.index(key) + 1 :][:1]]
        self._set(note, key, *piece)

    def _scores(self, note: ScoresNote, outline: Outline) -> None:
        scores = dict(zip(outline.children(note.node), note.scores, strict=True))
        known = {child: score for child, score in scores.items() if isinstance(score, int | float)}
        best = max(known.values(), default=0)
        lines = [Line("text", text="The scores, when their order last changed:", tick=note.tick)]
        for child in sorted(scores, key=lambda child: (child not in known, -known.get(child, 0))):
            share = max(0, known.get(child, 0)) / best if best > 0 else 0
            text = f"scores {shown(scores[child])}"
            lines.append(Line("choice", outline.name(child), text, node=child, share=share))
        self._set(note, "scores", *lines)

    def _plan(self, note: PlanNote) -> None:
        action = note.ranking[0][0]
        key = (note.source, note.maker, action)
        if note.evidence:
            self._evidence[key] = note.evidence
        plan = {**vars(note), "evidence": self._evidence.get(key)}
        what = deed(action, note.place)
        self._plans[what] = piece = self._plan_piece(plan)
        self._set(note, "plan", *piece)
        self._set(note, "gist", Line("values", text=f"plans {what}"))

    def _intent(self, note: IntentNote) -> None:
        what = deed(note.action, note.place)
        if note.follows:
            whom = "its target" if note.follows == "entity" else note.follows  # it has no name
            what = f"{note.action}, following {whom}, which was{at(note.place)} at first"
        if note.params:
            what += " with " + listed(note.params)
        doing = f"is doing {what}"
        if note.refused:
            doing = f"tries {what}, but the game refuses: {refusal(note.refused, note.word)}"
        self._headline(note, "doing", doing)
        self._headline(note, "done", f"has finished {what}")
        self._set(note, "gist", Line("values", text=what))
        plan = self._plan_piece(note.plan) if note.plan else ()
        self._set(note, "plan", *plan)

    def _request(self, note: RequestNote) -> None:
        what = deed(note.action, note.place)
        self._askers[note.id] = note.node
        self._headline(note, "doing", f"is asking the player about {what}")
        self._set(note, "plan", *self._plans.get(what, ()))

    def _answer(self, note: AnswerNote) -> None:
        """It explains this tick alone: the next plan may go ahead with no question put."""
        asker, answer = self._askers.pop(note.id), note.answer.replace("_", " ").capitalize()
        self._put(asker, note.tick, "answer", Line("values", text=f"the player answered {answer}"))
        self._put(asker, note.tick + 1, "answer")

    def _headline(self, note: IntentNote | RequestNote, topic: str, text: str) -> None:
        where = {"node": note.node, "tick": note.tick, "place": point(note.place)}
        self._set(note, topic, Line("headline", text=f"{self._agent} {text}.", **where))

    def _opened(self, defines: Iterable[Opened]) -> Iterator[Line]:
        """Many guards use the same define, and it mostly reads as it last did."""
        for depth, text, values in defines:
            last = self._last_opened.get((depth, text))
            if last is None or last[0] != values:
                words = text + f", with {listed(values)}" * bool(values)
                last = self._last_opened[depth, text] = values, Line("define", "", words, depth + 1)
            yield last[1]
