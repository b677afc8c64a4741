"""Words why a parent that was ticked left one of its children out."""

from __future__ import annotations

from .outcomes import carried
from .outline import sentence
from .pattern import FAILURE, ROOT, RUNNING, SUCCESS, Pattern
from .pieces import Item, Line, Outcome, Piece, Slot, heading

_NO = ("false", "no", "off")
_STATES = {RUNNING: "is running", SUCCESS: "succeeded", FAILURE: "failed"}
Reason = tuple[str, list[Item]]


def blocker(pattern: Pattern, node: int, for_descendant: bool) -> Piece:
    """The tick reached the parent of `node`, but not it. The question may be about one below."""
    outline = pattern.outline
    parent = outline.parents.get(node)
    if parent is None:
        return (Slot(ROOT, "unticked"),)
    if not pattern.ticked(parent):
        text = f"{outline.mention(parent)} ended without ticking any child"
        grounds = [Outcome(parent)]
    else:
        word = {"sequence": _in_sequence, "selector": _in_selector, "utility": _in_utility}
        text, grounds = word.get(outline.type(parent), _in_other)(pattern, parent, node)
        is_passed = outline.type(parent) == "selector" and node < pattern.ticked(parent)[-1]
        if for_descendant and is_passed:
            grounds += [heading("The last time that branch was tried"), Outcome(node)]
    return (Line("text", text=sentence(text), node=node), *grounds)


def _in_sequence(pattern: Pattern, parent: int, node: int) -> Reason:
    mention, last = pattern.outline.mention, pattern.ticked(parent)[-1]
    if node < last:
        return f"{mention(node)} is done, and its sequence has moved on to {mention(last)}", []
    state = "is still running" if pattern.statuses[last] == RUNNING else "failed"
    return f"{mention(node)} comes after {mention(last)}, which {state}", [Outcome(last)]


def _in_selector(pattern: Pattern, parent: int, node: int) -> Reason:
    outline, ticked = pattern.outline, pattern.ticked(parent)
    mention, last = outline.mention, ticked[-1]
    if node > last:
        state = _STATES[pattern.statuses[last]]
        return f"{mention(last)} comes before {mention(node)}, and {state}", [Outcome(last)]
    is_patient = "interrupts" in outline.keys(node)
    if is_patient and outline.keys(parent).get("reactive", "").lower() not in _NO:
        text = f"{mention(node)} has 'interrupts: false', so it waits while a later branch runs"
    else:
        text = f"{mention(parent)} has 'reactive: false', so it went on with "
        text += f"{mention(ticked[0])} and did not try {mention(node)} again"
    return text, [Outcome(last)]


def _in_utility(pattern: Pattern, parent: int, node: int) -> Reason:
    outline, last = pattern.outline, pattern.ticked(parent)[-1]
    text = f"{outline.mention(node)} did not outscore {outline.mention(last)}"
    if outline.keys(node).get("interrupts", "").lower() in _NO:
        text += ", or is waiting for it because of 'interrupts: false'"
    return text, [Slot(parent, "scores")]


def _in_other(pattern: Pattern, parent: int, node: int) -> Reason:
    outline, last = pattern.outline, pattern.ticked(parent)[-1]
    mention = outline.mention
    if outline.type(parent) == "parallel":
        return f"{mention(node)} has ended, and waits for the rest of {mention(parent)}", []
    if outline.type(parent) == "states":
        text = f"{mention(parent)} is in the state {mention(last)}, not {mention(node)}"
        return text, carried(outline, parent, 0)
    if outline.type(parent) == "pursue":
        text = f"{mention(parent)} did not choose {mention(node)} as its next step"
        return text, carried(outline, parent, 0)
    if outline.type(parent) == "random":
        return f"the draw fell on {mention(last)}, not on {mention(node)}", [Outcome(last)]
    return f"{mention(parent)} ticked {mention(last)}, not {mention(node)}", [Outcome(last)]
