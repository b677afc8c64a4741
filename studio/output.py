"""Printing: results to standard output, all else to standard error, and text as text."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ..engine.expressions import spoken
from ..engine.reading import Problem, printable


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def remark(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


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
