"""Makes a half-typed file readable, so that it can be helped with."""

from __future__ import annotations

import re

from ..splicing import Layout, Piece
from ..splicing.layout import layout_of

# It stands where the caret is, and reads as part of a word.
CARET = "zzcaretzz"
_MOST_LINES_DROPPED = 12
_STARTS_KEY = re.compile(r"\s*(- +)*\w*")
_UP_TO_VALUE = re.compile(r"\s*(?:- +)*(?:[\w .-]+: +)?")
_PARTNERS = {"[": "]", "{": "}", "'": "'", '"': '"'}


def mended(text: str, keep: int = -1) -> Layout:
    """With the lines that YAML can't read turned to spaces, but for line `keep`."""
    layout = layout_of(text)
    for _ in range(_MOST_LINES_DROPPED):
        if layout.error is None:
            break
        marks = [getattr(layout.error, name, None) for name in ("problem_mark", "context_mark")]
        if re.search("flow|quoted|simple key", str(getattr(layout.error, "context", ""))):
            marks.reverse()
        line = next((mark.line for mark in marks if mark), keep)
        start = layout.offset(line, 0)
        end = layout.line_end(start)
        if line == keep or not layout.text[start:end].strip():
            break
        layout = Layout(layout.text[:start] + " " * (end - start) + layout.text[end:])
    return layout


def at_caret(text: str, offset: int) -> tuple[Layout, Piece, str] | None:
    """The file with `CARET` in it, the key or value that has that, and its text up to there."""
    start, end = text.rfind("\n", 0, offset) + 1, (text + "\n").index("\n", offset)
    left, right = text[start:offset], text[offset:end]
    lead = _UP_TO_VALUE.match(left)
    lead = lead[0] if lead else ""
    attempts = [
        (left + CARET + right, ""),
        (left + CARET + _closing(left[len(lead) :]), ""),
        # What YAML can't take, such as `{x: xs[`, is put aside and given back afterwards.
        *(
            (left[:at] + CARET + _closing(left[len(lead) : at]), left[at:])
            for at in [each.end() for each in re.finditer(": +", left)][-1:]
        ),
    ]
    if _STARTS_KEY.fullmatch(left) and ":" not in right:
        attempts.insert(0, (f"{left}{CARET}:", ""))
    for line, aside in attempts:
        layout = mended(text[:start] + line + text[end:], keep=text.count("\n", 0, start))
        for piece in () if layout.error else layout.pieces():
            if CARET in piece.text:
                return layout, piece, piece.text.partition(CARET)[0] + aside
    return None


def _closing(value: str) -> str:
    """What would close the brackets and quotes that YAML sees as open."""
    waiting: list[str] = []
    for letter in value if value.startswith(tuple(_PARTNERS)) else "":
        if waiting and letter == waiting[-1]:
            waiting.pop()
        elif letter in _PARTNERS and not (waiting and waiting[-1] in "'\""):
            waiting.append(_PARTNERS[letter])
    return "".join(reversed(waiting))
