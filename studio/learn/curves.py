"""Learning curves: how often each learner is right, as it sees more of an episode."""

from math import ceil
from pathlib import Path
from statistics import fmean

from ...learners import LearningError
from ...learners.scoring import BASELINES, WARM_UP, Guess
from .report import Report

MOST_POINTS = 15
SHORTEST_STRETCH = 10
ENOUGH_EPISODES = 0.25  # the curve stops where only a smaller share of episodes goes on


def curve(episodes: list[list[Guess]]) -> tuple[list[float], list[float]]:
    """The middle of each stretch of play, and the share of first guesses that were right in it."""
    lengths = sorted(map(len, episodes), reverse=True)
    length = lengths[int(ENOUGH_EPISODES * len(lengths))]
    stretches = max(min(length // SHORTEST_STRETCH, MOST_POINTS), 1)
    width = ceil(length / stretches)
    middles, shares = [], []
    for start in range(0, length, width):
        end = min(start + width, length)
        middles.append(WARM_UP + (start + end) / 2)
        shares.append(fmean(at == 0 for episode in episodes for at, _ in episode[start:end]))
    return middles, shares


def plot_curves(report: Report, title: str, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    for learner in report.best_first():
        axes.plot(
            *curve(report.guesses[learner]),
            ".--" if learner in BASELINES else ".-",
            color=f"C{list(report.guesses).index(learner)}",
            linewidth=3 if learner == "auto" else 1.4,
            label=f"{learner}  {report.top(learner, 1):.1%}",
        )
    axes.set_title(title, loc="left", parse_math=False)
    axes.set(xlabel="Actions seen", ylabel="First guess right", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False, title="Whole log")
    try:
        figure.savefig(path)
    except OSError as error:
        raise LearningError(f"cannot write the plot: {error.strerror}", file=path) from None
