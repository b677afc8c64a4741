"""Plays the matches that have no saved result yet, and saves each as it ends."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from ...engine.reading import printable
from .cluster import Cluster
from .jobs import Job
from .playing import Result
from .pool import Pool
from .results import Results
from .store import Store
from .study import Study

# Where there is no terminal for a bar, a line is printed this often.
_LINE_SECONDS = 30
_ESTIMATE_SECONDS = 600
_MOST_FAILURES_SHOWN = 10


class Runner:
    """`played` and `reused` count matches. A failure is never saved, so the next run tries it
    again. With `again`, nothing that was saved before is used.
    """

    def __init__(self, out: Path, size: int | None, cluster: str | None, again: bool) -> None:
        self._store = Store(out)
        self._size, self._cluster, self._again = size, cluster, again
        self._workers: Pool | Cluster | None = None
        self._results: dict[str, Result] = {}
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.played = self.reused = self.failed = 0

    def run(self, study: Study, label: str = "Matches") -> Results:
        jobs = {job.key: job for job in study.jobs.values()}
        for key, job in jobs.items():
            if key not in self._results and not self._again and (saved := self._store.get(job)):
                self._results[key] = saved
                self.reused += 1
        if missing := [job for key, job in jobs.items() if key not in self._results]:
            self._play(missing, len(jobs), label)
        return self.results(study)

    def results(self, study: Study) -> Results:
        """What there is so far."""
        known = self._results
        return Results(
            study, {cell: known[job.key] for cell, job in study.jobs.items() if job.key in known}
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        if self._workers is not None:
            self._workers.close()

    def _play(self, jobs: list[Job], total: int, label: str) -> None:
        if self._workers is None:
            address, size = self._cluster, self._size
            self._workers = Pool(size) if address is None else Cluster(address, size)
        done, last_line = total - len(jobs), time.monotonic()
        with self._progress() as progress:
            bar = progress.add_task(label, total=total, completed=done)
            for job, result in self._workers.play(jobs):
                self._keep(job, result)
                done += 1
                progress.advance(bar)
                if not self._console.is_terminal and time.monotonic() - last_line > _LINE_SECONDS:
                    last_line = time.monotonic()
                    self._console.print(f"{label}: {done:,} of {total:,}")

    def _keep(self, job: Job, result: Result) -> None:
        if "error" in result:
            self.failed += 1
            if self.failed <= _MOST_FAILURES_SHOWN:
                for line in (f"failed: {result['error']}", f"    {job.command}"):
                    self._console.print(printable(line), soft_wrap=True)
        else:
            self._store.put(job, result)
            self.played += 1
        self._results[job.key] = result

    def _progress(self) -> Progress:
        return Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=self._console,
            speed_estimate_period=_ESTIMATE_SECONDS,
            refresh_per_second=2,
            disable=not self._console.is_terminal,
        )
