"""What `pardner check` would say of an open file, and the fixes that its hints give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types

from ...engine.reading import Problem
from ..assist.marks import fix, span
from ..checking import check_file
from .documents import Documents

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def problems_of(documents: Documents, name: str, plugins: Sequence[Path]) -> list[Problem]:
    project = documents.project
    found = check_file(name, project.grammar.vocabulary, plugins, project.library)
    return [each for each in found if each.file == name or each.severity == "error"]


def diagnostic(documents: Documents, name: str, problem: Problem) -> types.Diagnostic:
    """An error in another file is shown where this one names that, with a link to it."""
    project, related = documents.project, None
    start, end = span(problem, project.sheet(problem.file).layout)
    message = problem.message + f"\nhint: {problem.hint}" * bool(problem.hint)
    if problem.file != name:
        there = documents.location(problem.file, start, end)
        related = [types.DiagnosticRelatedInformation(there, problem.message)]
        message = f"{Path(problem.file).name}:{problem.line}: {message}"
        sheet = project.sheet(name)
        named = (each for each, slot in sheet.walk() if slot.holds == "file" and each.text)
        files = {project.named_file(sheet, each): each for each in named}
        leading = (
            each for file, each in files.items() if file and problem.file in project.parts(file)
        )
        start, end = next(((each.start, each.end) for each in leading), (0, 0))
    return types.Diagnostic(
        documents.range(name, start, end),
        message,
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="pardner",
        related_information=related,
    )


def quick_fixes(documents: Documents, name: str, problem: Problem) -> Iterator[types.CodeAction]:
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
