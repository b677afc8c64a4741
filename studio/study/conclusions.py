"""What a study found, and what could make its figures mislead, in plain sentences."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ..output import counted
from . import figures
from .playing import Result
from .results import STOPPED, Difference, Results
from .study import Variant

# With more variants than this, they are counted in place of having a sentence each.
_MOST_SENTENCES = 6


def cautions(results: Results) -> Iterator[str]:
    finished, alone = results.finished, Counter[Variant]()
    alone.update(cell.variant for cell, result in finished.items() if _was_alone(result))
    if finished and alone.total() == len(finished):
        yield "No companion joined in any match, so the figures say nothing of the trees."
    elif alone:
        yield (
            f"No companion joined in {alone.total():,} of the {len(finished):,} matches"
            f" ({_some([each.label for each in alone])}), so no tree ran in those."
        )
    if stopped := [each["seconds"] for each in finished.values() if each["outcome"] == STOPPED]:
        which = f"{len(stopped):,} of the {len(finished):,} matches were"
        which = "Every match was" if len(stopped) == len(finished) else which
        yield f"{which} stopped at the time limit of {max(stopped):g} s, before the game had ended."


def findings(results: Results) -> Iterator[str]:
    base, *others = results.study.variants
    gaps = {each: results.gain(each) for each in others}
    if len(others) <= _MOST_SENTENCES:
        yield from (_sentence(results, each, base, gap) for each, gap in gaps.items())
    else:
        counts = Counter(figures.judgement(results, gap) or "no result" for gap in gaps.values())
        listed = "; ".join(f"{words}: {count}" for words, count in counts.most_common())
        yield f"Of {len(others)} variants against {base.label}, {listed}."
    if len(others) > 1 and (best := results.best([base, *others])):
        yield from _lead(results, best)
    if others and not results.study.sign:
        measure = results.study.measure
        yield f"To be told which is better, give the goal for {measure}: highest or lowest."


def _sentence(results: Results, ours: Variant, base: Variant, gap: Difference | None) -> str:
    measure, pair = results.study.measure, f"{ours.label} and {base.label}"
    if gap is None:
        return f"No seed gave a {measure} for both {pair}."
    if gap.cut_short:
        return (
            f"No verdict on {pair}: their {measure} was the same when the time limit stopped them."
            " Allow more seconds, or use another measure."
        )
    if gap.margin is None:
        return f"No verdict on {pair}: one seed can't tell a difference from chance."
    if not (gap.mean or gap.margin):
        return f"{pair} have the same {measure} on every seed."
    if not gap.is_clear:
        return (
            f"No clear difference between {pair}: on {counted(gap.seeds, 'seed')}, the gap in"
            f" {measure} ({figures.estimate(gap)}) could be chance."
        )
    share = "" if gap.share is None else f" ({figures.share(gap)})"
    words, change = figures.judgement(results, gap), f"{figures.estimate(gap)}{share}"
    return f"{ours.label} is {words} than {base.label} on {measure}: {change}."


def _lead(results: Results, best: Variant) -> Iterator[str]:
    others = [each for each in results.study.variants if each is not best]
    gaps = {each.label: results.difference([best], [each]) for each in others}
    close = [label for label, gap in gaps.items() if not (gap and gap.is_clear)]
    if not close:
        yield f"{best.label} is clearly the best."
    elif len(close) < len(others):
        yield f"{best.label} has the best mean, but is not clearly ahead of {_some(close)}."


def _was_alone(result: Result) -> bool:
    return result.get("companions") == 0


def _some(labels: Sequence[str]) -> str:
    more = len(labels) - _MOST_SENTENCES
    return ", ".join(labels[:_MOST_SENTENCES]) + (f" and {more} more" if more > 0 else "")
