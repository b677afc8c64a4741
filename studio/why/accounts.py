"""Lays out the two kinds of explanation: of a whole tick, and of one node in it."""

from __future__ import annotations

from itertools import pairwise

from .outcomes import ACTING, PLANNING, TELLING, carried, earlier_steps, guards, passed_over
from .outline import Outline, sentence
from .pattern import FAILURE, INTERRUPTED, ROOT, RUNNING, SUCCESS, Pattern
from .pieces import Blocker, Item, Line, Outcome, Piece, Slot, heading

NOT_REACHED = "not reached"
_VERDICTS = {
    SUCCESS: "succeeded",
    FAILURE: "failed",
    RUNNING: "is running",
    INTERRUPTED: "was interrupted",
    NOT_REACHED: "was not reached",
}


def of_tick(pattern: Pattern, agent: str) -> Piece:
    outline = pattern.outline
    items: list[Item] = []
    for tip in pattern.active:
        chain = " › ".join(map(outline.name, outline.lineage(tip)))
        items += [_headline(pattern, tip, agent), Line("chain", text=chain, node=tip)]
    if ROOT not in pattern.statuses:
        items.append(Slot(ROOT, "unticked"))
    elif not pattern.active:
        text = f"{agent} does nothing: the whole tree {_VERDICTS[pattern.statuses[ROOT]]}."
        items += [Line("headline", text=text), Outcome(ROOT)]
    items += [Slot(ROOT, "cut short")] * (ROOT in pattern.statuses)
    items += [Slot(ROOT, "thinking"), Slot(ROOT, "order")]
    items += [Slot(tip, "note") for tip in pattern.active if outline.type(tip) not in TELLING]
    items += [Slot(tip, "plan") for tip in pattern.active if outline.type(tip) in ACTING]
    on_the_way = dict.fromkeys(node for tip in pattern.active for node in outline.lineage(tip))
    items.append(heading("What let it through"))
    for node in on_the_way:
        items += map(Outcome, earlier_steps(outline, node))
        if outline.guards(node):
            line = Line(
                pattern.statuses[node], outline.name(node), outline.conditions(node), 0, node
            )
            items += [line, *guards(outline, node, 1)]
        if outline.type(node) == "utility":
            items.append(Slot(node, "scores"))
        items += carried(outline, node, 0)
    resting = (tip for tip in pattern.active if outline.type(tip) in ("states", "pursue"))
    items += [Outcome(child) for tip in resting for child in pattern.ticked(tip)]
    items += [Outcome(tip) for tip in pattern.active if outline.type(tip) in TELLING]
    items += [heading("What it passed over"), *map(Outcome, _passed_over(pattern))]
    items += [heading("What it interrupted"), *_interruptions(pattern)]
    items += [heading("In the background"), *map(Outcome, outline.roots[1:])]
    return tuple(items)


def of_node(outline: Outline, node: int, status: str) -> Piece:
    if (switch := outline.switch(node)) is not None:
        return _switched_off(outline, node, switch)
    verdict = sentence(f"{outline.mention(node)} {_VERDICTS[status]}")
    headline = Line("headline", text=verdict, node=node)
    if status == NOT_REACHED:
        return headline, Blocker(node), heading("The last time it was reached"), Outcome(node)
    items: list[Item] = [headline, Outcome(node)]
    if outline.type(node) in (*ACTING, *PLANNING) and status in (RUNNING, SUCCESS):
        items.append(Slot(node, "plan"))
    if outline.type(node) == "utility" and status in (RUNNING, SUCCESS):
        items += [heading("The scores"), Slot(node, "scores")]
    if outline.type(node) in ("find", "pick_location") and status == FAILURE:
        items += [heading("Its latest query"), Slot(node, "query")]
    return tuple(items)


def _switched_off(outline: Outline, node: int, switch: int) -> Piece:
    headline = Line(
        "headline", text=sentence(f"{outline.mention(node)} is switched off"), node=node
    )
    who = "it" if switch == node else f"it is inside {outline.mention(switch)}, which"
    if "enabled" in outline.keys(switch):
        cause = f"has 'enabled: {outline.keys(switch)['enabled']}'"
    else:
        cause = "has only children that are off"
    text = sentence(f"{who} {cause}, so the tree runs as if it were not written")
    return headline, Line("text", text=text, node=switch)


def of_absence(agent: str, has_joined: bool, joins: int | None) -> tuple[Line, ...]:
    """`joins` is the tick on which it is next in the party."""
    is_awaited = joins is not None and not has_joined
    text = f"{agent} has not joined yet." if is_awaited else f"{agent} is not in the party."
    if joins is None:
        return (Line("headline", text=text),)
    later = f"{agent} joins{'' if is_awaited else ' again'} on tick {joins}."
    return Line("headline", text=text), Line("text", text=later, tick=joins)


def _headline(pattern: Pattern, tip: int, agent: str) -> Item:
    outline, is_running = pattern.outline, pattern.statuses[tip] == RUNNING
    kind, keys = outline.type(tip), outline.keys(tip).keys()
    # A modifier can end a leaf, or keep it going, when it has no action or request in hand.
    may_idle = "retry" in keys or ("repeat" in keys and kind == "ask_player")
    if kind in ACTING and is_running and not may_idle:
        return Slot(tip, "doing")
    if kind in ("do", "perform") and not is_running and not keys & {"result", "until"}:
        return Slot(tip, "done")
    verb = "is running" if is_running else "has finished"
    label = f" ({outline.nodes[tip]['label']})" if outline.is_named(tip) else ""
    return Line("headline", text=f"{agent} {verb} {outline.mention(tip)}{label}.", node=tip)


def _passed_over(pattern: Pattern) -> list[int]:
    """The choices that came before the ones taken."""
    steps = (each for tip in pattern.active for each in pairwise(pattern.outline.lineage(tip)))
    return list(dict.fromkeys(node for step in steps for node in passed_over(pattern, *step)))


def _interruptions(pattern: Pattern) -> list[Item]:
    outline, stopped = pattern.outline, pattern.interrupters
    lines: list[Item] = []
    for node, by in stopped.items():
        if outline.parents.get(node) not in stopped:
            text = "" if by is None else f"stopped by {outline.mention(by)}"
            lines.append(Line(INTERRUPTED, outline.name(node), text, node=node))
            lines += [Slot(ROOT, "order changed", 1)] if by is None else []
    return lines
