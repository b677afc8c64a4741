"""The warnings that only a run can show."""

from __future__ import annotations

from collections import Counter

from ...engine.nodes import NodeSpec, Selector
from ...engine.reading import Problem, Report
from ...engine.tree import Tree
from .tally import Tally

# A leaf that was asked less often than this has not had a fair chance.
_FAIR_TRIAL = 20
_FAIR_REFUSALS = 5
_REASONS_TOLD = 3
_HIDING_SHARE = 0.95


def review(tally: Tally, trees: list[Tree], demonstrations: int) -> list[Problem]:
    report = Report()
    for (higher, lower), (name, tick) in tally.dithered.items():
        message = f"{name} dithered between '{higher.title}' and '{lower.title}' at tick {tick}"
        hint = "let a branch finish: use 'if' with 'until', 'interrupts: false' or a 'cooldown'"
        if higher in tally.dithered_for:
            leaf, reason = tally.dithered_for[higher]
            message += f", as the game kept refusing '{leaf.title}': {reason}"
            hint = "test for that first, in a branch above these that waits"
        report.warn(higher.spot, "dithering", message, hint)
    for branch, (name, tick) in tally.spun.items():
        message = f"this succeeded at once on every tick, and {name} stood still (tick {tick})"
        hint = "give it a 'cooldown', or move it to 'background'"
        report.warn(branch.spot, "starves", message, hint)
    for spec, reasons in tally.refused.items():
        if (times := reasons.total()) >= _FAIR_REFUSALS and spec not in tally.started:
            message = f"the game refused this all {times} times: {_told(reasons)}"
            report.warn(spec.spot, "always-refused", message, "test first that it can be done")
    for spec, asked in tally.asked.items():
        if asked >= _FAIR_TRIAL and tally.short[spec] == asked:
            message = (
                f"this never had enough to go on, with {demonstrations} of the player's actions"
            )
            hint = "play longer, start from --history, or lower 'min_examples' or 'min_count'"
            report.warn(spec.spot, "too-few-examples", message, hint)
    for spec in (spec for tree in trees for spec in tree.nodes() if spec.type is Selector):
        _hidden_classifier(spec, tally, report)
    return report.problems


def _told(reasons: Counter[str]) -> str:
    if len(reasons) == 1:
        return next(iter(reasons))
    commonest = reasons.most_common(_REASONS_TOLD)
    others = reasons.total() - sum(times for _, times in commonest)
    counts = [*commonest, *([("other reasons", others)] if others else [])]
    return "; ".join(f"{reason} ({times})" for reason, times in counts)


def _hidden_classifier(selector: NodeSpec, tally: Tally, report: Report) -> None:
    def leaves(key: str) -> list[NodeSpec]:
        return [spec for spec in selector.walk() if spec.type.key == key]

    classifiers = leaves("ask_learned_classifier")
    for shortcut in leaves("ngram_shortcut"):
        below = [each for each in classifiers if each.index > shortcut.index]
        taken = tally.performed[shortcut]
        total = taken + sum(tally.performed[each] for each in below)
        if below and taken >= _FAIR_TRIAL and taken >= _HIDING_SHARE * total:
            message = f"this shortcut chose {taken} of {total} actions, hiding the classifier below"
            hint = "lower its 'max_chain', or narrow it with 'among' or 'except'"
            report.warn(shortcut.spot, "hidden-classifier", message, hint)
