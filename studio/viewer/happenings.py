"""What a trace's notes say beyond the trees: marks, opinions, variables and regions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...behaviours.learning.notes import OpinionDeclaredNote, OpinionNote, RegionsNote
from ...behaviours.party.notes import OrderDoneNote, OrderNote, ReloadNote, VariablesNote
from ...engine.notes import Note
from ..output import shown
from ..why.outline import Outline
from ..why.pieces import Series
from ..why.plans import deed
from ..why.telling import Noted, told
from .packing import series

_DETAILS = ("id", "place", "action", "refused")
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
    def __init__(self, notes: Iterable[Noted]) -> None:
        self._marks: list[dict[str, Any]] = []
        self._declared: dict[str, OpinionDeclaredNote] = {}
        self._opinions: dict[tuple[str, str | None], _Course] = {}
        self._variables: dict[str | None, dict[str, Series[str | None]]] = {}
        self._regions: dict[tuple[int, str], Series[Any]] = {}
        for note, outline, text in told(notes):
            self._read(note)
            if text:
                self._marks.append(_mark(note, outline, text))

    def variables(self, agent: str | None) -> list[dict[str, Any]]:
        """With None, the shared ones."""
        held = self._variables.get(agent, {})
        return [{"name": name, **series(values)} for name, values in held.items()]

    def to_json(self) -> dict[str, Any]:
        opinions = [
            {"name": name, "about": about, "poles": declared.poles, **vars(course)}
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
        tick, agent = note.tick, note.agent
        match note:
            case OpinionDeclaredNote():
                self._declared[note.name] = note
                for about, value in note.values or ([] if note.keyed else [(None, note.start)]):
                    self._opinions.setdefault((note.name, about), _Course(value))
            case OpinionNote():
                key = (note.name, note.about)
                course = self._opinions.setdefault(key, _Course(note.before))
                course.ticks.append(tick)
                course.changes.append((note.before, note.value, _change(note)))
            case VariablesNote():
                held = self._variables.setdefault(agent, {})
                for name, value in note.values.items():
                    held.setdefault(name, Series()).set(tick, shown(value))
            case OrderNote() | OrderDoneNote():
                held = self._variables.setdefault(agent, {}).setdefault(_ORDER, Series())
                held.set(tick, deed(note.name, note.place) if isinstance(note, OrderNote) else None)
            case RegionsNote():
                key = (note.locator, note.relative_to)
                self._regions.setdefault(key, Series()).set(tick, note.boxes)
            case ReloadNote():
                # The variables that the new tree keeps are noted again in the same tick.
                for name, values in self._variables.get(agent, {}).items():
                    if name != _ORDER:
                        values.set(tick, None)


def _mark(note: Note, outline: Outline | None, text: str) -> dict[str, Any]:
    mark = {"tick": note.tick, "kind": note.kind, "agent": note.agent, "text": text}
    if outline and note.node is not None:
        mark["path"] = outline.nodes[note.node]["path"]
    details = {key: value for key, value in vars(note).items() if key in _DETAILS}
    return {**note.look, **mark, **details}


def _change(note: OpinionNote) -> str:
    amount = note.value - note.before
    size = f"{amount:+.3f}" if abs(amount) >= _SMALLEST_AMOUNT else f"{amount:+.5f}"
    return f"{size.replace('-', '−')} {note.cause}"
