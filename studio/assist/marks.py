"""The stretch of text that a problem is about, and the change that its hint asks for."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...engine.reading import Problem
from ..splicing import Layout

_QUOTED = re.compile(r"'([^']+)'")
_MEANT = re.compile(r"did you mean '([^']+)'\?")
_CODE = re.compile(r"\S(?:(?!\s+#).)*")


class Fix(NamedTuple):
    start: int
    end: int
    text: str


def span(problem: Problem, layout: Layout) -> tuple[int, int]:
    start = layout.offset(problem.line - 1, problem.column - 1)
    start = min(start, layout.line_end(layout.offset(problem.line - 1, 0)))
    end = layout.line_end(start)
    if word := _named_word(problem, layout, start):
        return word
    for piece in layout.pieces():
        if piece.start == start < piece.end and not piece.is_block:
            return start, min(piece.end, end)
    code = _CODE.match(layout.text, start, end) or _CODE.search(
        layout.text, layout.line_start(start), end
    )
    return (code.start(), code.start() + len(code[0].rstrip())) if code else (start, start)


def _named_word(problem: Problem, layout: Layout, start: int) -> tuple[int, int] | None:
    """A word that the message quotes: where the problem is, or for a misspelling, soon after."""
    is_misspelt = bool(_MEANT.search(problem.hint))
    end = layout.line_end(start)
    if is_misspelt:
        texts = (each for each in layout.root.walk() if each.kind == "text")
        end = max([end, *(each.end for each in texts if each.start <= start < each.end)])
    words = (rf"(?<!\w){re.escape(word)}(?!\w)" for word in _QUOTED.findall(problem.message))
    found = (re.compile(word).search(layout.text, start, end) for word in words)
    spans = [each.span() for each in found if each and (is_misspelt or each.start() == start)]
    return min(spans, default=None)


def fix(problem: Problem, layout: Layout) -> Fix | None:
    meant = _MEANT.search(problem.hint)
    word = _named_word(problem, layout, layout.offset(problem.line - 1, problem.column - 1))
    if meant is None or word is None or "..." in meant[1]:
        return None
    start, end = word
    if "." not in meant[1] and problem.message.startswith("unknown name"):
        start += layout.text[start:end].rfind(".") + 1
    return Fix(start, end, meant[1])
