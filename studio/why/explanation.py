"""An explanation, as sentences for a terminal or as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..output import MARKS
from .outline import Outline
from .pieces import Line

_MARKS = {**MARKS, "chosen": "→", "order": "⚑"}


@dataclass(frozen=True)
class Explanation:
    """For a node, `before` and `after` are the nearest ticks on which it ran without failing, and
    `coverage` counts its ticks by status. `verdict` says how a place that was asked about fared.
    Users' text in it is not yet made printable."""

    tick: int
    agent: str
    lines: list[Line]
    outline: Outline | None = None
    node: int | None = None
    before: int | None = None
    after: int | None = None
    coverage: Mapping[str, int] = field(default_factory=dict)
    verdict: Sequence[Line] = ()

    @property
    def headline(self) -> str:
        return " ".join(line.text for line in self.lines if line.kind == "headline")

    def sentences(self) -> list[str]:
        sentences, moment = [], self.tick
        for line in (*self.lines, *self.verdict):
            if line.kind == "heading":
                sentences += ["", line.text]
                continue
            indent = "" if line.kind == "headline" else "  " * (1 + line.depth)
            mark = f"{_MARKS.get(line.kind, ' ')} " if line.title else ""
            words = ": ".join(filter(None, [line.title, line.text]))
            if line.kind not in ("values", "define"):
                moment = self.tick if line.tick is None else line.tick
                when = "" if moment == self.tick else f"  [tick {moment}]"
            else:
                is_old = line.tick is not None and line.tick < moment
                when = f"  [noted at tick {line.tick}]" if is_old else ""
            sentences.append(f"{indent}{mark}{words}{when}")
        is_off = (
            self.outline and self.node is not None and self.outline.switch(self.node) is not None
        )
        return sentences if self.node is None or is_off else [*sentences, "", *self._whole_run()]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"tick": self.tick, "agent": self.agent, "headline": self.headline}
        data |= {"node": self._path(self.node), "lines": list(map(self._line, self.lines))}
        if self.node is not None:
            data |= {"before": self.before, "after": self.after, "coverage": dict(self.coverage)}
        if self.verdict:
            data["at"] = list(map(self._line, self.verdict[1:]))
        return data

    def _whole_run(self) -> list[str]:
        counts = ", ".join(f"{status} {count:,}" for status, count in self.coverage.items())
        lines = [f"Ticks by status: {counts}." if counts else "It is never reached."]
        if self.before is not None:
            lines.append(f"It last ran at tick {self.before}.")
        if self.after is not None:
            lines.append(f"It next runs at tick {self.after}.")
        return ["In the whole run", *(f"  {line}" for line in lines)]

    def _line(self, line: Line) -> dict[str, Any]:
        fields = line._asdict() | {"node": self._path(line.node), "query": None}
        return {name: value for name, value in fields.items() if value not in (None, "")}

    def _path(self, node: int | None) -> str | None:
        return None if node is None or self.outline is None else self.outline.nodes[node]["path"]
