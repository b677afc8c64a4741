"""What a trace's notes say beyond the trees: marks, opinions, variables and regions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...engine.trace.reader import Note
from ..output import counted, listed, shown
from ..why.outline import Outline
from ..why.pieces import Series
from ..why.plans import deed
from ..why.reports import Reports, refusal
from .packing import series

_DETAILS = ("place", "action", "refused")
_SMALLEST_AMOUNT = 0.001
# It is listed with the variables, under a name that none of them can have.
_ORDER = "(order)"


@dataclass
class _Course:
    """Where an opinion started, and every change: its tick, and its (before, after, words)."""

    start: float
    ticks: list[int] = field(default_factory=list)
    changes: list[tuple[float, float, str]] = field(default_factory=list)


class Happenings:
    def __init__(self, notes: Iterable[Note], outlines: Mapping[int, Outline]) -> None:
        self._reports = Reports(outlines.__getitem__)
        self._marks: list[dict[str, Any]] = []
        self._declared: dict[str, Note] = {}
        self._opinions: dict[tuple[str, str | None], _Course] = {}
        self._variables: dict[str | None, dict[str, Series[str | None]]] = {}
        self._regions: dict[tuple[int, str], Series[Any]] = {}
        for note in notes:
            self._read(note)
            self._mark(note)

    def variables(self, agent: str | None) -> list[dict[str, Any]]:
        """With None, the shared ones."""
        held = self._variables.get(agent, {})
        return [{"name": name, **series(values)} for name, values in held.items()]

    def to_json(self) -> dict[str, Any]:
        opinions = [
            {"name": name, "about": about, "poles": declared["poles"], **vars(course)}
            for wanted, declared in self._declared.items()
            for (name, about), course in self._opinions.items()
            if name == wanted
        ]
        regions = [
            {"relativeTo": frame, **series(boxes)} for (_, frame), boxes in self._regions.items()
        ]
        shared = self.variables(None)
        return {"marks": self._marks, "opinions": opinions, "regions": regions, "shared": shared}

    def _read(self, note: Note) -> None:
        tick, agent = note["tick"], note["agent"]
        match note["kind"]:
            case "opinion_declared":
                self._declare(note)
            case "opinion":
                key = (note["name"], note["about"])
                course = self._opinions.setdefault(key, _Course(note["before"]))
                course.ticks.append(tick)
                course.changes.append((note["before"], note["value"], _change(note)))
            case "variables":
                held = self._variables.setdefault(agent, {})
                for name, value in note["values"].items():
                    held.setdefault(name, Series()).set(tick, shown(value))
            case "order" | "order_done":
                held = self._variables.setdefault(agent, {}).setdefault(_ORDER, Series())
                is_given = note["kind"] == "order"
                held.set(tick, deed(note["name"], note["place"]) if is_given else None)
            case "regions":
                key = (note["locator"], note["relative_to"])
                self._regions.setdefault(key, Series()).set(tick, note["boxes"])
            case "reload":
                # The variables that the new tree keeps are noted again in the same tick.
                for name, values in self._variables.get(agent, {}).items():
                    if name != _ORDER:
                        values.set(tick, None)

    def _mark(self, note: Note) -> None:
        tick, agent, report = note["tick"], note["agent"], self._reports.sentence(note)
        if text := report or _sentence(note):
            mark = {"tick": tick, "kind": note["kind"], "agent": agent, "text": text}
            if note["kind"] == "demonstration":
                mark["id"] = note["id"]
            if report and note.get("node"):
                mark["path"] = self._reports.outlines[agent].nodes[note["node"]]["path"]
            self._marks.append(mark | {key: note[key] for key in _DETAILS if note.get(key)})

    def _declare(self, note: Note) -> None:
        self._declared[note["name"]] = note
        starts = note["values"] or ([] if note["keyed"] else [(None, note["start"])])
        for about, value in starts:
            self._opinions.setdefault((note["name"], about), _Course(value))


def _sentence(note: Note) -> str | None:
    agent = note["agent"]
    what = deed(note["action"], note.get("place")) if note.get("action") else ""
    wordings = {
        "join": lambda: f"{agent} joins",
        "leave": lambda: f"{agent} leaves",
        "reload": lambda: f"{agent}'s tree is reloaded",
        "demonstration": lambda: f"The player starts {what}",
        "intent": lambda: (
            f"{agent} is refused {what}: {refusal(note['refused'], note)}"
            if note["refused"]
            else f"{agent} starts {what}"
        ),
        "request": lambda: f"{agent} asks about {what}",
        "answer": lambda: f"The player answers {agent}: {note['answer'].replace('_', ' ')}",
        "lift": lambda: f"The player allows {what} again",
        "wait_a_bit": lambda: "The player says to wait",
        "accept_all": lambda: f"The player turns Accept all {'on' if note['on'] else 'off'}",
        "woke": lambda: f"{agent} is woken: {note['cause']}",
        "say": lambda: f"{agent} says “{note['text']}”",
        "fault": lambda: f"Fault at {note['file']}:{note['line']}: {note['message']}",
        "opinion": lambda: _opinion(note),
        "training": lambda: _training(note),
        "event": lambda: _event(note),
    }
    return wordings[note["kind"]]() if note["kind"] in wordings else None


def _change(note: Note) -> str:
    amount = note["value"] - note["before"]
    size = f"{amount:+.3f}" if abs(amount) >= _SMALLEST_AMOUNT else f"{amount:+.5f}"
    return f"{size.replace('-', '−')} {note['cause']}"


def _opinion(note: Note) -> str:
    name = note["name"] if note["about"] is None else f"{note['name']}[{note['about']}]"
    return f"{name} {note['before']:.3f} → {note['value']:.3f}: {_change(note)}"


def _training(note: Note) -> str:
    learner = f"{note['agent']}'s {note['learner']}" if note["agent"] else note["learner"]
    if note["error"]:
        return f"{learner} could not be trained: {note['error']}"
    return f"{learner} is retrained on {counted(note['examples'], 'example')} ({note['cause']})"


def _event(note: Note) -> str:
    fields = listed(note["fields"])
    return f"{note['name']}: {fields}" if fields else note["name"]
