"""What a trace's notes say beyond the trees: marks, opinions, variables and regions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...engine.trace.reader import Note
from ..output import counted, listed, shown
from ..why.pieces import Series
from ..why.plans import deed
from .packing import series


class Happenings:
    def __init__(self, notes: Iterable[Note]) -> None:
        self._marks: list[dict[str, Any]] = []
        self._declared: dict[str, Note] = {}
        self._opinions: dict[tuple[str, str | None], Series[tuple[float, str]]] = {}
        self._variables: dict[str | None, dict[str, Series[str | None]]] = {}
        self._regions: dict[tuple[int, str], Series[Any]] = {}
        for note in notes:
            self._read(note)

    def variables(self, agent: str | None) -> list[dict[str, Any]]:
        """With None, the shared ones."""
        held = self._variables.get(agent, {})
        return [{"name": name, **series(values)} for name, values in held.items()]

    def to_json(self) -> dict[str, Any]:
        opinions = [
            {"name": name, "about": about, "poles": declared["poles"], **series(values)}
            for wanted, declared in self._declared.items()
            for (name, about), values in self._opinions.items()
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
                self._begin(key, self._declared[note["name"]]["tick"], note["before"])
                self._opinions[key].set(tick, (note["value"], note["cause"]))
            case "variables":
                held = self._variables.setdefault(agent, {})
                for name, value in note["values"].items():
                    held.setdefault(name, Series()).set(tick, shown(value))
            case "regions":
                key = (note["locator"], note["relative_to"])
                self._regions.setdefault(key, Series()).set(tick, note["boxes"])
            case "reload":
                # The variables that the new tree keeps are noted again in the same tick.
                for values in self._variables.get(agent, {}).values():
                    values.set(tick, None)
        if text := _sentence(note):
            mark = {"tick": tick, "kind": note["kind"], "agent": agent, "text": text}
            self._marks.append(mark | {"place": note.get("place"), "node": note.get("node")})

    def _declare(self, note: Note) -> None:
        self._declared[note["name"]] = note
        starts = note["values"] or ([] if note["keyed"] else [(None, note["start"])])
        for about, value in starts:
            self._begin((note["name"], about), note["tick"], value)

    def _begin(self, key: tuple[str, str | None], tick: int, value: float) -> None:
        if key not in self._opinions:
            self._opinions[key] = Series()
            self._opinions[key].set(tick, (value, ""))


def _sentence(note: Note) -> str | None:
    agent = note["agent"]
    what = deed(note["action"], note.get("place")) if "action" in note else ""
    wordings = {
        "join": lambda: f"{agent} joins",
        "leave": lambda: f"{agent} leaves",
        "reload": lambda: f"{agent}'s tree is reloaded",
        "demonstration": lambda: f"The player starts {what}",
        "intent": lambda: f"{agent} {'is refused' if note['refused'] else 'starts'} {what}",
        "request": lambda: f"{agent} asks about {what}",
        "answer": lambda: f"The player answers {agent}: {note['answer'].replace('_', ' ')}",
        "lift": lambda: f"The player allows {what} again",
        "wait_a_bit": lambda: "The player says to wait",
        "accept_all": lambda: f"The player turns Accept all {'on' if note['on'] else 'off'}",
        "say": lambda: f"{agent} says “{note['text']}”",
        "fault": lambda: f"Fault at {note['file']}:{note['line']}: {note['message']}",
        "training": lambda: _training(note),
        "event": lambda: _event(note),
    }
    return wordings[note["kind"]]() if note["kind"] in wordings else None


def _training(note: Note) -> str:
    learner = f"{note['agent']}'s {note['learner']}" if note["agent"] else note["learner"]
    if note["error"]:
        return f"{learner} could not be trained: {note['error']}"
    return f"{learner} is retrained on {counted(note['examples'], 'example')} ({note['cause']})"


def _event(note: Note) -> str:
    fields = listed(note["fields"])
    return f"{note['name']}: {fields}" if fields else note["name"]
