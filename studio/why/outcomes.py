"""Words how a node fared in a tick, going down to the leaves and guards that decided it."""

from __future__ import annotations

from .outline import Outline
from .pattern import FAILURE, INTERRUPTED, ROOT, RUNNING, SUCCESS, Pattern
from .pieces import Item, Line, Outcome, Piece, Slot

ACTING = ("do", "perform", "ask_player")
PLANNING = ("ask_learned_classifier", "ngram_shortcut", "propose", "pick_location", "claim")
# Leaves that end at once, and note what came of it.
TELLING = ("find", "on_event", "say")
_CHOICES = {"states": ("state", "ways out"), "pursue": ("pursuit",)}
# A node that fails in one of these ways has not tested its condition.
_UNTESTED_STARTS, _UNTESTED_END = ("fault: ", "cooling down"), "is absent"


def outcome(pattern: Pattern, node: int) -> Piece:
    word = {FAILURE: _failed, SUCCESS: _succeeded, RUNNING: _running, INTERRUPTED: _interrupted}
    return tuple(word[pattern.statuses[node]](pattern, node))


def guards(outline: Outline, node: int, depth: int) -> list[Item]:
    """Each guard that lets the tick through leads on to the next, so the first is enough."""
    return [Slot(node, key, depth) for key in outline.guards(node)[:1]]


def carried(outline: Outline, node: int, depth: int) -> list[Item]:
    """What it has resumed from, what it has been given to keep, and what it has chosen."""
    keys = [key for key in ("resume", "for_each", "fixed") if key in outline.keys(node)]
    return [Slot(node, each, depth) for each in (*keys, *_CHOICES.get(outline.type(node), ()))]


def earlier_steps(outline: Outline, node: int) -> list[int]:
    """The siblings that had to succeed before a node could run."""
    parent = outline.parents.get(node)
    if parent is None or outline.type(parent) != "sequence":
        return []
    siblings = outline.children(parent)
    return siblings[: siblings.index(node)]


def passed_over(pattern: Pattern, parent: int, child: int) -> list[int]:
    """The choices that came before the one taken."""
    if pattern.outline.type(parent) == "selector":
        return [sibling for sibling in pattern.outline.children(parent) if sibling < child]
    return pattern.ticked(parent, FAILURE)


def _failed(pattern: Pattern, node: int) -> list[Item]:
    outline, cause = pattern.outline, node
    while len(culprits := _culprits(pattern, cause)) == 1:
        cause = culprits[0]
    if outline.type(cause) == "pursue" and pattern.reasons[cause].startswith("there is no way"):
        line = Line(FAILURE, outline.name(node), pattern.reasons[cause], node=cause)
        return [line, Slot(cause, "pursuit", 1)]
    if culprits:
        causes = [Outcome(child, 1) for child in culprits]
        # The reason is that of the composite which it came from.
        reason = pattern.reasons[cause] + f" in {outline.mention(cause)}" * (cause != node)
        return [Line(FAILURE, outline.name(node), reason, node=node), *causes]
    reason = pattern.reasons[cause]
    is_tested = not reason.startswith(_UNTESTED_STARTS) and not reason.endswith(_UNTESTED_END)
    if reason == "it is false":
        reason = f"{_condition(outline, cause)} is false"
        is_repeated = not outline.is_named(cause)
    else:
        is_repeated = outline.type(cause) == "consult_opinion" and not outline.is_named(cause)
    if cause != node and not is_repeated:
        reason = f"{outline.name(cause)}: {reason}"
    elif cause == node and is_repeated and outline.type(node) == "check":
        reason = pattern.reasons[node]
    line = Line(FAILURE, outline.name(node), reason, node=cause)
    inverted = [Outcome(child, 1) for child in pattern.ticked(cause, SUCCESS)[-1:]]
    noted = Slot(cause, "dropped" if outline.type(cause) == "on_event" else "note", 1)
    return [line, *(guards(outline, cause, 1) if is_tested else ()), *inverted, noted]


def _culprits(pattern: Pattern, node: int) -> list[int]:
    """The children whose failure was a node's own."""
    if pattern.reasons[node].startswith("it succeeded, but") and pattern.ticked(node, SUCCESS):
        return []
    return [] if pattern.outline.type(node) == "pursue" else pattern.ticked(node, FAILURE)


def _succeeded(pattern: Pattern, node: int) -> list[Item]:
    outline, ticked = pattern.outline, pattern.ticked(node)
    text = ""
    if "result" in outline.keys(node):
        text = f"it has 'result: {outline.keys(node)['result']}'"
    elif outline.type(node) == "check" and outline.is_named(node):
        text = _condition(outline, node)
    elif outline.type(node) == "consult_opinion":
        asked = ("is", "above", "below", "chance")
        text = ", ".join(f"{k}: {v}" for k, v in outline.keys(node).items() if k in asked)
    text = ", ".join(filter(None, [text, outline.conditions(node)]))
    own = [Line(SUCCESS, outline.name(node), text, node=node), *guards(outline, node, 1)]
    own += carried(outline, node, 1)
    own += [Slot(node, "into", 1)] if "into" in outline.keys(node) else []
    if not ticked:
        return [*own, *_details(outline, node)]
    inner = pattern.ticked(node, SUCCESS)
    if outline.type(node) == "sequence" or not inner:
        inner = [*earlier_steps(outline, ticked[-1]), ticked[-1]]
    passed = [child for child in passed_over(pattern, node, ticked[-1]) if child not in inner]
    if len(own) == 1 and not text and not passed and not outline.is_named(node):
        return [Outcome(child) for child in inner]
    return [*own, *(Outcome(child, 1) for child in (*passed, *inner))]


def _running(pattern: Pattern, node: int) -> list[Item]:
    outline = pattern.outline
    line = Line(RUNNING, outline.name(node), outline.conditions(node), node=node)
    own = [line, *guards(outline, node, 1), *carried(outline, node, 1)]
    tips = [tip for tip in pattern.tips(node) if tip != node]
    if tips or pattern.ticked(node):
        return [*own, *(Outcome(each, 1) for each in tips or pattern.ticked(node))]
    return [*own, *_details(outline, node)]


def _interrupted(pattern: Pattern, node: int) -> list[Item]:
    outline, by = pattern.outline, pattern.interrupters[node]
    if by is None:
        line = Line(INTERRUPTED, outline.name(node), "stopped from outside the tree", node=node)
        return [line, Slot(ROOT, "order changed", 1)]
    line = Line(INTERRUPTED, outline.name(node), f"interrupted by {outline.mention(by)}", node=node)
    is_explained = pattern.statuses.get(by) not in (None, INTERRUPTED)
    return [line, Outcome(by, 1)] if is_explained else [line]


def _details(outline: Outline, leaf: int) -> list[Item]:
    topics = {"find": "query", "say": "speech", "ask_player": "answer"}
    topic = topics.get(outline.type(leaf), "gist")
    return [Slot(leaf, topic, 1), Slot(leaf, "note", 1)]


def _condition(outline: Outline, check: int) -> str:
    return outline.nodes[check]["label"].removeprefix("check: ")
