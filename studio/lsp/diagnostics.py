"""A file's problems as an editor shows them, and the fixes that their hints give."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from ...engine.reading import Problem
from ..assist.marks import fix, span
from .documents import Documents, name_of

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def diagnostic(documents: Documents, name: str, problem: Problem) -> types.Diagnostic:
    """An error in another file is shown where this one names that, with a link to it."""
    project, related = documents.project, None
    start, end = span(problem, project.sheet(problem.file).layout)
    message = problem.message + f"\nhint: {problem.hint}" * bool(problem.hint)
    if problem.file != name:
        there = documents.location(problem.file, start, end)
        related = [types.DiagnosticRelatedInformation(there, problem.message)]
        message = f"{Path(problem.file).name}:{problem.line}: {message}"
        start, end = 0, 0
        for piece, slot in project.sheet(name).walk():
            file = slot.holds == "file" and piece.text and project.beside(name, piece.text)
            if file and problem.file in project.parts(file):
                start, end = piece.start, piece.end
                break
    return types.Diagnostic(
        documents.range(name, start, end),
        message,
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="pardner",
        related_information=related,
    )


def code_actions(documents: Documents, params: types.CodeActionParams) -> list[types.CodeAction]:
    name = name_of(params.text_document.uri)
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    here = (each for each in documents.problems(name) if each.file == name and each.line in lines)
    return [action for each in here for action in _fixes(documents, name, each)]


def _fixes(documents: Documents, name: str, problem: Problem) -> Iterator[types.CodeAction]:
    layout = documents.project.sheet(name).layout
    changes = []
    if meant := fix(problem, layout):
        changes.append((f"Change to '{meant.text}'", *meant))
    if problem.severity == "warning":
        start = layout.offset(problem.line - 1, 0)
        line = layout.text[start : layout.line_end(start)]
        comment = f"{line[: len(line) - len(line.lstrip())]}# allow: {problem.code}\n"
        changes.append((f"Allow '{problem.code}' here", start, start, comment))
    for title, start, end, text in changes:
        edit = types.TextEdit(documents.range(name, start, end), text)
        yield types.CodeAction(
            title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[diagnostic(documents, name, problem)],
            is_preferred=start < end,
            edit=types.WorkspaceEdit(changes={documents.uri(name): [edit]}),
        )
