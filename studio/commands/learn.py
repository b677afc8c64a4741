"""`pardner learn`: score the learners on a play log."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours.plugins.registry import vocabulary
from ...engine.reading.words import same_word
from ...learners import CLASSIFIERS, LearningError, read_csv
from ...learners.classifiers.fitting import check_classifier
from ...learners.scoring import BASELINES
from ..habits.sources import game_of, giveaway_warnings
from ..output import remark, say, say_json
from ..plugins import load_plugins
from . import options

PLOT_FORMATS = (".png", ".svg", ".pdf")


def learn(
    log: Annotated[
        Path, typer.Argument(help="A CSV file with an `action` column.", metavar="LOG.csv")
    ],
    classifier: Annotated[
        list[str] | None,
        typer.Option(help="Score only this one. Repeat it for several.", metavar="NAME"),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the learning curves.", metavar="F.png")
    ] = None,
    locate_by: Annotated[
        list[str] | None,
        typer.Option(help="Judge places on this feature, not on all. Repeatable.", metavar="NAME"),
    ] = None,
    places_once: Annotated[
        bool, typer.Option("--places-once", help="Rank only the places not used yet.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="For the learners that use chance.")] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Processes to use.", show_default="every core"),
    ] = None,
    action: options.ActionColumn = None,
    episode: options.EpisodeColumn = None,
    drop: options.DroppedColumns = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Score the learners on a play log."""
    loaded = load_plugins(plugins)
    added = {name: make for each in loaded for name, make in each.classifiers.items()}
    every = (*CLASSIFIERS, *added, *BASELINES)
    learners = list(dict.fromkeys(_as_known(classifier or every, every)))
    for name in learners:
        try:
            check_classifier(name, added, also=BASELINES)
        except LearningError as error:
            message = f"{error.cause}; {error.hint}"
            raise typer.BadParameter(message, param_hint="--classifier") from None
    if plot is not None:
        _check_plot(plot)
    history = read_csv(log, action=action, episode=episode, drop=drop or ())

    # These are slow to import, and other commands should not wait for them.
    from rich.console import Console
    from rich.progress import Progress

    from ..learn.curves import plot_curves
    from ..learn.report import score_log
    from ..learn.tables import report_lines

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Scoring", total=1)
        try:
            report = score_log(
                history,
                learners,
                locate_by=_as_known(locate_by or (), history.features),
                places_once=places_once,
                seed=seed,
                jobs=jobs or -1,
                plugins=added,
                progress=lambda share: bar.update(task, completed=share),
            )
        except LearningError as error:
            raise error.at(log) from None
    report.warnings.extend(giveaway_warnings(history, game_of(history, vocabulary(loaded).games)))
    for warning in report.warnings:
        remark(f"{log}: warning: {warning}")
    if as_json:
        say_json(report.to_json())
    else:
        say(*report_lines(report))
    if plot is not None:
        plot_curves(report, f"Learning from {log.name}", plot)


def _as_known(typed: Iterable[str], known: Sequence[str]) -> list[str]:
    return [name if name in known else same_word(name, known) or name for name in typed]


def _check_plot(plot: Path) -> None:
    """Scoring takes a while, so a plot that cannot be saved is refused first."""
    if plot.suffix.lower() not in PLOT_FORMATS:
        message = f"the name must end in one of {', '.join(PLOT_FORMATS)}"
        raise typer.BadParameter(message, param_hint="--plot")
    options.require_writable(plot, "--plot", *PLOT_FORMATS)
