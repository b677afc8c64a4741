"""Joins two sets of changes to one text, if they are to different lines."""

from __future__ import annotations

import difflib
import itertools

from ..splicing import Refused


def merged(base: str, ours: str, theirs: str) -> str:
    lines = base.split("\n")
    changes = sorted({*_changes(lines, ours), *_changes(lines, theirs)})
    for (start, end, _), (later, _, _) in itertools.pairwise(changes):
        if later < end or later == start:
            raise Refused(f"both versions change line {later + 1}")
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "\n".join(lines)


def _changes(base: list[str], text: str) -> list[tuple[int, int, tuple[str, ...]]]:
    lines = text.split("\n")
    steps = difflib.SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    return [(a, b, tuple(lines[c:d])) for kind, a, b, c, d in steps if kind != "equal"]


def difference(base: str, theirs: str) -> list[str]:
    """Each line that was removed or added, after its sign."""
    lines = difflib.unified_diff(base.split("\n"), theirs.split("\n"), lineterm="", n=0)
    return [line for line in list(lines)[2:] if not line.startswith("@@")]
