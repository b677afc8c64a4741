from __future__ import annotations

import contextlib
import signal
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..output import INTERRUPTED, remark, say, say_json
from . import options

if TYPE_CHECKING:
    from ..study.running import Runner

FAILED = 1
MOST_JOBS = 1024
_WRITTEN = ("results.csv", "report.html", "trials.csv")


def _option(metavar: str, text: str, *flags: str, **limits: Any) -> object:
    return typer.Option(*flags, metavar=metavar, help=text, **limits)


File = Annotated[Path, typer.Argument(metavar="FILE", help="A YAML file.")]
Out = Annotated[
    Path | None, _option("DIR", "Where results go; NAME-results for NAME.yaml.", file_okay=False)
]
Jobs = Annotated[
    int | None, _option("N", "Matches at once; one a core unless given.", min=1, max=MOST_JOBS)
]
ClusterAddress = Annotated[str | None, _option("ADDRESS", "Play on this Dask scheduler's workers.")]
Again = Annotated[bool, typer.Option("--again", help="Play even the matches that are saved.")]


def study(
    file: File,
    out: Out = None,
    jobs: Jobs = None,
    cluster: ClusterAddress = None,
    seeds: Annotated[int | None, _option("N", "Use only the file's first N seeds.", min=1)] = None,
    again: Again = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Run many matches and write a report."""
    from ..study.planning import plan_study

    planned = plan_study(file, plugins or ())
    planned = replace(planned, seeds=planned.seeds[:seeds])
    for warning in planned.warnings:
        remark(str(warning))

    from ..study.report import write_files
    from ..study.summary import summary, summary_json

    folder = out or usual_folder(file)

    def keep_what_there_is(runner: Runner) -> None:
        write_files(runner.results(planned), folder)

    with running(folder, jobs, cluster, again, keep_what_there_is) as runner:
        results = runner.run(planned)
    results.check_measure()
    for line, count in results.warnings().items():
        remark(f"{line} (in {count:,} of the matches)")
    paths = write_files(results, folder)
    finish(runner, paths, summary_json(results) if as_json else summary(results))


def usual_folder(file: Path) -> Path:
    return Path(f"{file.stem}-results")


@contextlib.contextmanager
def running(
    folder: Path,
    jobs: int | None,
    cluster: str | None,
    again: bool,
    when_cut_short: Callable[[Runner], None] | None = None,
) -> Iterator[Runner]:
    from ..study.cluster import ClusterError
    from ..study.running import Runner

    theirs = [name for name in _WRITTEN if (folder / name).exists()]
    if theirs and not (folder / "matches").is_dir():
        message = f"{str(folder / theirs[0])!r} is not from a study, and would be lost"
        raise typer.BadParameter(message, param_hint="--out")
    runner = Runner(folder, jobs, cluster, again)
    # A batch system or CI stops a job in this way, and the workers must end with it.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with runner:
            yield runner
    except (KeyboardInterrupt, ClusterError) as cause:
        has_failed = isinstance(cause, ClusterError)
        remark(f"error: {cause}" if has_failed else "Stopped.")
        if saved := runner.played + runner.reused:
            remark(f"Matches saved in {folder}: {saved:,}. Run it again to go on from there.")
            if when_cut_short:
                when_cut_short(runner)
        raise typer.Exit(FAILED if has_failed else INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, usual)


def finish(runner: Runner, paths: dict[str, str], result: dict[str, Any] | list[str]) -> None:
    """Prints JSON or lines, and leaves with a fault if any match failed."""
    counts = {"played": runner.played, "reused": runner.reused, "failed": runner.failed}
    remark(f"Matches: {', '.join(f'{count:,} {word}' for word, count in counts.items())}.")
    if isinstance(result, dict):
        say_json({**result, **counts, **paths})
    else:
        say(*result, f"Wrote {' and '.join(paths.values())}")
    if runner.failed:
        raise typer.Exit(FAILED)
