"""A report as text."""

from ...learners.scoring import BASELINES
from ..output import columns, counted
from .report import Report

FEATURES_SHOWN = 10
GUESSES = {
    "same_step": "the same step again (baseline)",
    "last_place": "nearest its last place (baseline)",
}


def report_lines(report: Report) -> list[str]:
    scores = [("Learner", "First guess", "First three", "Calibration error")]
    for learner in report.best_first():
        name = f"{learner} (baseline)" if learner in BASELINES else learner
        top1, top3 = (f"{report.top(learner, count):6.1%}" for count in (1, 3))
        scores.append((name, top1, top3, f"{report.calibration_error(learner):.3f}"))
    tables: list[list[tuple[str, ...]]] = [list(scores)]
    if report.gains:
        gains = [(name, f"{gain:.3f}") for name, gain in report.gains.items()]
        tables.append([("Most informative features", "Bits"), *gains[:FEATURES_SHOWN]])
    if hits := report.next_place:
        rows = [
            (GUESSES.get(name, name), f"{top1:6.1%}", f"{top3:6.1%}")
            for name, (top1, top3) in hits.items()
        ]
        tables.append([("Next place, given the action", "First guess", "First three"), *rows])
    if saved := report.work_saved:
        rows = [(name, f"{share:6.1%}") for name, share in saved.items()]
        tables.append([("Work saved by a helper, at a chance of 0.5", "Of the places"), *rows])
    if error := report.location_error:
        tables.append(
            [
                ("Location error, given the action", "Mean distance"),
                ("nearest demonstrations", f"{error.locator:.2f}"),
                ("its last place (baseline)", f"{error.last_place:.2f}"),
                ("its mean place (baseline)", f"{error.mean_place:.2f}"),
            ]
        )
    lines = [f"{counted(report.episodes, 'episode')}, {counted(report.actions, 'action')}"]
    for table in tables:
        lines += ["", *columns(table, indent="")]
    return lines
