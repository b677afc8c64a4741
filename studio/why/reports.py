"""Words the notes that `why`, the transcript and the viewer's Log tell alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...engine.trace.reader import Note
from ..output import at, listed
from .outline import Outline
from .queries import gist


def refusal(reason: str, note: Note) -> str:
    """With the word that the tree can read, if the game gave one."""
    return f"{reason} (refusal = {note['word']})" if note.get("word") else reason


def _taken(note: Note) -> str:
    fields = f" ({listed(note['fields'])})" if note["fields"] else ""
    waited = f", from tick {note['since']}" if note["since"] < note["tick"] else ""
    return f"the event {note['name']}{fields}{waited}"


def _dropped(note: Note) -> str:
    return f"the event {note['name']} of tick {note['since']}, as it waited longer than 'within'"


def _carried_over(note: Note) -> str | None:
    """What a load or a reload has kept, or could not keep."""
    if note["kind"] == "dropped":
        return f"Not carried over: {'; '.join(note['what'])}"
    if not note.get("resumed"):
        return None
    what = note.get("action") or f"the order {note['name']}"
    asking = "asking to " * (note["kind"] == "request")
    return f"{note['agent']} goes on with {asking}{what}{at(note['place'])}"


def aside(note: Note, outline: Outline) -> tuple[str, str] | None:
    """The topic that a note has under its node, and a few words."""
    match note["kind"]:
        case "resume" if note["child"] is None:
            return "resume", f"started over: {note['reason']}"
        case "resume":
            return "resume", f"resumed at {outline.mention(note['child'])}"
        case "event_taken":
            return "gist", f"took {_taken(note)}"
        case "event_dropped":
            return "dropped", f"dropped {_dropped(note)}"
        # The reply to an order is noted at the root, whatever that is.
        case "say" | "silent" if outline.type(note["node"]) == "say":
            return "gist", f"stayed silent: {note['reason']}" if "reason" in note else ""
        case "fixed":
            return "fixed", f"fixed {listed(note['values'])}"
        case "into":
            return "into", f"handed back {listed(note['values'])}"
    return None


class Reports:
    """Give it every note in order. `outline` gives a tree's outline by its id."""

    def __init__(self, outline: Callable[[int], Outline]) -> None:
        self._outline = outline
        self.outlines: dict[str, Outline] = {}
        self._answers: dict[tuple[str, int, str | None], Any] = {}

    def sentence(self, note: Note) -> str | None:
        return _carried_over(note) or self._sentence(note)

    def _sentence(self, note: Note) -> str | None:
        agent = note["agent"]
        match note["kind"]:
            case "join" | "reload":
                self.outlines[agent] = self._outline(note["tree"])
            case "order":
                return f"{agent} is given the order {note['name']}{at(note['place'])}"
            case "order_done":
                verb = "is done with" if "node" in note else "is let off"
                return f"{agent} {verb} the order {note['name']}"
            case "event_taken":
                return f"{agent} takes up {_taken(note)}"
            case "event_dropped":
                return f"{agent} drops {_dropped(note)}"
            case "forget":
                counts = ", ".join(f"{count:,} of {a}" for a, count in note["actions"].items())
                return f"Demonstrations are forgotten: {counts}"
            case "silent":
                return f"{agent} stays silent: {note['reason']}"
            case "resume":
                mention = self.outlines[agent].mention
                if note["child"] is None:
                    return f"{agent} starts {mention(note['node'])} over: {note['reason']}"
                return f"{agent} resumes {mention(note['node'])} at {mention(note['child'])}"
            case "job" if note.get("word"):
                return f"{agent} is refused {note['action']}: {refusal(note['reason'], note)}"
            case "query" if self._is_new_answer(note):
                return f"{agent} {gist(note)}, in {self.outlines[agent].mention(note['node'])}"
        return None

    def _is_new_answer(self, note: Note) -> bool:
        key, answer = (note["agent"], note["node"], note["action"]), note["best"][:1]
        answer = [each["it"] for each in answer]
        is_new, self._answers[key] = self._answers.get(key) != answer, answer
        return is_new
