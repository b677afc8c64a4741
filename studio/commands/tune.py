from __future__ import annotations

import typer

from ..output import remark
from . import options
from .study import FAILED, Again, ClusterAddress, File, Jobs, Out, finish, running, usual_folder


def tune(
    file: File,
    out: Out = None,
    jobs: Jobs = None,
    cluster: ClusterAddress = None,
    again: Again = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Search a tree's variables for a better score."""
    from ..study.tuning import Tuning
    from ..study.verdict import Verdict

    tuning = Tuning(file, plugins or ())
    for warning in tuning.baseline.warnings:
        remark(str(warning))
    folder = out or usual_folder(file)
    with running(folder, jobs, cluster, again) as runner:
        tuning.search(runner)
        if (best := tuning.best) is None:
            culprit = "no trial" if tuning.trials[1:] else "not even the tree as it is"
            remark(f"error: {culprit} gave a {tuning.baseline.measure} on every seed")
            raise typer.Exit(FAILED)
        verdict = Verdict(tuning, best, runner.run(tuning.final(best), "Fresh seeds"))
    finish(runner, verdict.write_files(folder), verdict.json() if as_json else verdict.lines())
