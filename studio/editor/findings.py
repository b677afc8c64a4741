"""Which value of a file each of its problems is about."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...engine.reading import Problem
from ..assist.sheet import Sheet
from ..output import problem_json
from ..splicing import Piece

Finding = dict[str, Any]


def findings(sheet: Sheet, problems: Iterable[Problem]) -> dict[Piece, list[Finding]]:
    found: dict[Piece, list[Finding]] = {}
    for problem in (each for each in problems if each.file == sheet.name):
        found.setdefault(_subject(sheet, problem), []).append(problem_json(problem))
    return found


def _subject(sheet: Sheet, problem: Problem) -> Piece:
    offset, piece = sheet.layout.offset(problem.line - 1, problem.column - 1), sheet.layout.root
    while inner := next((c for c in piece.children if c.head <= offset <= c.end), None):
        # A mapping starts where its first key does.
        if offset == piece.start and inner.key and f"'{inner.name}'" not in problem.message:
            break
        piece = inner
    return piece
