"""Printing: results to standard output, all else to standard error, and text as text."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ..engine.reading import Problem, printable
from ..engine.wording import at as at
from ..engine.wording import counted as counted
from ..engine.wording import listed as listed
from ..engine.wording import shown as shown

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
