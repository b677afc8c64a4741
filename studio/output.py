"""Printing: results to standard output, all else to standard error, and text as text."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..engine.expressions import spoken
from ..engine.reading import Problem, printable

# The exit status after Ctrl-C.
INTERRUPTED = 130
# How a node's status is shown in a terminal.
MARKS = {"success": "✓", "failure": "✗", "running": "▶", "interrupted": "■"}


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def remark(text: str) -> None:
    print(printable_lines(text), file=sys.stderr)


def printable_lines(text: str) -> str:
    """`printable`, for text whose line breaks are meant."""
    return "\n".join(map(printable, text.split("\n")))


def say_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def problem_json(problem: Problem) -> dict[str, Any]:
    fields = ("file", "line", "column", "severity", "code", "message", "hint")
    return {name: getattr(problem, name) for name in fields}


def columns(rows: Iterable[Sequence[str]], indent: str = "  ") -> list[str]:
    """Rows as lines, with every column but the last padded to one width."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shown(value: Any) -> str:
    """A value from a trace or a result, briefly."""
    if isinstance(value, dict):
        return f"{value['entity']} at {shown(value['place'])}"
    if isinstance(value, list):
        return f"({', '.join(map(shown, value))})"
    return spoken(value)


def listed(values: Mapping[str, Any], joint: str = " = ") -> str:
    """Named values, as in "gold = 3, calm = true"."""
    return ", ".join(f"{name}{joint}{shown(value)}" for name, value in values.items())


def at(place: Sequence[float] | None) -> str:
    """What follows an action's name: " at (3, 4)", or nothing if it has no place."""
    return f" at {shown(list(place))}" if place else ""
