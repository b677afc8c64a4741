"""Words one companion's notes, as the pieces that its explanations have slots for."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

from ...engine.trace.reader import Note
from ..output import at, listed, shown
from .outline import Outline
from .pattern import ROOT
from .pieces import Item, Line, Piece, Series, Slot
from .plans import deed, plan_piece, point
from .queries import Query
from .reports import aside, refusal

_ANSWERS = {"yes": "Yes", "not_now": "Not now", "never": "Never"}


class Slots:
    """Give it each note in order. `demonstrations` grows as the notes are read."""

    def __init__(self, agent: str, demonstrations: Mapping[int, Note]) -> None:
        self.series: dict[tuple[int, str], Series[Piece]] = {}
        # For each node, the ticks on which one of its conditions came out differently, and how.
        self.flips: dict[int, list[tuple[int, str]]] = {}
        self._results: dict[tuple[int, str], bool] = {}
        self._agent, self._demonstrations = agent, demonstrations
        # A node that only narrows a plan notes it without the evidence, and a request without
        # the plan, so the latest of each is kept to hand.
        self._evidence: dict[tuple[str, str], Any] = {}
        self._plans: dict[str, Piece] = {}
        self._askers: dict[int, int] = {}
        self._rhythm: Piece = ()
        self.queries: list[Query] = []
        self._latest_queries: dict[tuple[int | None, str | None], Query] = {}

    def at(self, slot: Slot, tick: int) -> Piece:
        series = self.series.get((slot.node, slot.topic))
        return (series and series.at(tick)) or ()

    def read(self, note: Note, outline: Outline) -> None:
        match note["kind"]:
            case "guard":
                self._guard(note, outline)
            case "scores":
                self._scores(note, outline)
            case "plan":
                self._plan(note)
            case "intent":
                self._intent(note)
            case "request":
                self._request(note)
            case "answer" if note["id"] in self._askers:
                self._answer(note)
            case "query":
                self._query(note)
            case "order" | "order_done" | "leave":
                self._order(note)
            case "join" | "reload" | "woke":
                self._thinking(note)
            case _ if told := aside(note, outline):
                topic, text = told
                # What a subtree passes is noted only when it differs, so its tick says nothing.
                tick = None if topic in ("fixed", "into") else note["tick"]
                self._set(note, topic, *([Line("values", text=text, tick=tick)] if text else []))

    def forget_resumptions(self, stops: Callable[[int, int], int]) -> None:
        """A resumption explains one run of its sequence. `stops` gives the first tick after the
        run that a node has under way on a tick."""
        for (node, topic), noted in self.series.items():
            if topic == "resume":
                self.series[node, topic] = series = Series()
                following = [*noted.ticks[1:], math.inf]
                for tick, piece, next_ in zip(noted.ticks, noted.values, following, strict=True):
                    series.set(tick, piece)
                    if (stop := stops(node, tick)) < next_:
                        series.set(stop, ())

    def _set(self, note: Note, topic: str, *piece: Item) -> None:
        self.series.setdefault((note["node"], topic), Series()).set(note["tick"], piece)

    def _query(self, note: Note) -> None:
        key = (note["node"], note["action"])
        query = Query(note, len(self.queries), self._latest_queries.get(key))
        self._latest_queries[key] = query
        self.queries.append(query)
        self._set(note, "query", *query.piece())

    def _plan_piece(self, plan: Note) -> Piece:
        key = (plan["located"] or {}).get("query"), plan["ranking"][0][0]
        return plan_piece(plan, self._demonstrations, self._latest_queries.get(key))

    def _order(self, note: Note) -> None:
        """An order is the whole companion's, so it is kept under the root."""
        now, then = ({"node": ROOT, "tick": note["tick"] + later} for later in (0, 1))
        if note["kind"] == "order":
            what = deed(note["name"], note["place"])
            self._set(now, "order", Line("order", "Under the order", what, tick=note["tick"]))
            change = f"the player gave the order {what}"
        else:
            self._set(then if "node" in note else now, "order")
            if "node" in note or note["kind"] == "leave":
                return
            change = f"the order {note['name']} was called off"
        self._set(now, "order changed", Line("values", text=change))
        self._set(then, "order changed")

    def _thinking(self, note: Note) -> None:
        """With `think_every`, a tick shows the companion's last thought."""
        now, then = ({"node": ROOT, "tick": note["tick"] + later} for later in (0, 2))
        if note["kind"] == "woke":
            woken = Line("text", text=f"It was woken: {note['cause']}.", tick=note["tick"])
            self._set(now, "thinking", woken)
            self._set(then, "thinking", *self._rhythm)
            return
        self._latest_queries.clear()
        self._rhythm = ()
        if every := note.get("think_every"):
            turns = ", ".join(str(note["index"] % every + turn * every) for turn in range(3))
            text = f"This is its latest thought. Its turns are ticks {turns} and so on."
            self._rhythm = (Line("text", text=text),)
        self._set(now, "thinking", *self._rhythm)

    def _guard(self, note: Note, outline: Outline) -> None:
        node, key, result = note["node"], note["guard"], note["result"]
        values = listed(note["values"])
        if self._results.get((node, key), result) != result:
            written = outline.keys(node).get(key)
            condition = f"{key}: {written}" if written else outline.nodes[node]["label"]
            text = f"'{condition}' turned {shown(result)}{values and f', with {values}'}"
            self.flips.setdefault(node, []).append((note["tick"], text))
        self._results[node, key] = result
        if values and key in outline.keys(node):
            values = f"'{key}' saw {values}"
        piece: list[Item] = [Line("values", text=values, tick=note["tick"])] if values else []
        keys = outline.guards(node)
        if key in keys and result != (key == "until"):
            piece += [Slot(node, later) for later in keys[keys.index(key) + 1 :][:1]]
        self._set(note, key, *piece)

    def _scores(self, note: Note, outline: Outline) -> None:
        scores = dict(zip(outline.children(note["node"]), note["scores"], strict=True))
        known = {child: score for child, score in scores.items() if isinstance(score, int | float)}
        best = max(known.values(), default=0)
        lines = [Line("text", text="The scores, when their order last changed:", tick=note["tick"])]
        for child in sorted(scores, key=lambda child: (child not in known, -known.get(child, 0))):
            share = max(0, known.get(child, 0)) / best if best > 0 else 0
            text = f"scores {shown(scores[child])}"
            lines.append(Line("choice", outline.name(child), text, node=child, share=share))
        self._set(note, "scores", *lines)

    def _plan(self, note: Note) -> None:
        action = note["ranking"][0][0]
        if note["evidence"]:
            self._evidence[note["source"], action] = note["evidence"]
        plan = {**note, "evidence": self._evidence.get((note["source"], action))}
        what = deed(action, note["place"])
        self._plans[what] = piece = self._plan_piece(plan)
        self._set(note, "plan", *piece)
        self._set(note, "gist", Line("values", text=f"plans {what}"))

    def _intent(self, note: Note) -> None:
        what = deed(note["action"], note["place"])
        if follows := note.get("follows"):
            what = f"{note['action']}, following {follows}, which was{at(note['place'])} at first"
        if note["params"]:
            what += " with " + listed(note["params"])
        doing = f"is doing {what}"
        if note["refused"]:
            doing = f"tries {what}, but the game refuses: {refusal(note['refused'], note)}"
        self._headline(note, "doing", doing)
        self._headline(note, "done", f"has finished {what}")
        self._set(note, "gist", Line("values", text=what))
        plan = self._plan_piece(note["plan"]) if note["plan"] else ()
        self._set(note, "plan", *plan)

    def _request(self, note: Note) -> None:
        what = deed(note["action"], note["place"])
        self._askers[note["id"]] = note["node"]
        self._headline(note, "doing", f"is asking the player about {what}")
        self._set(note, "plan", *self._plans.get(what, ()))

    def _answer(self, note: Note) -> None:
        """It explains this tick alone: the next plan may go ahead with no question put."""
        asked = {"node": self._askers.pop(note["id"]), "tick": note["tick"]}
        answer = _ANSWERS.get(note["answer"], note["answer"])
        self._set(asked, "gist", Line("values", text=f"the player answered {answer}"))
        self._set({**asked, "tick": note["tick"] + 1}, "gist")

    def _headline(self, note: Note, topic: str, text: str) -> None:
        where = {"node": note["node"], "tick": note["tick"], "place": point(note["place"])}
        self._set(note, topic, Line("headline", text=f"{self._agent} {text}.", **where))
