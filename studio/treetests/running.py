"""Runs one test on each of its seeds, and keeps a trace of a seed that fails."""

from __future__ import annotations

import hashlib
import re
import time
from dataclasses import dataclass
from pathlib import Path

from .coverage import Coverage
from .loading import Prepared
from .played import run_match
from .scripted import run_script

_LONGEST_SLUG = 60
_TAG_LENGTH = 6
# 90% of 10 seeds must be 9 of them, whatever floats make of it.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Failure:
    """`seed`, `tick` and `trace` are of the first of `failed_seeds`."""

    line: int
    message: str
    seed: int
    tick: int
    failed_seeds: list[int]
    trace: str


@dataclass(frozen=True)
class Result:
    file: str
    line: int
    name: str
    seeds: list[int]
    seconds: float
    failures: list[Failure]


def run_test(test: Prepared, coverage: Coverage, traces: Path) -> Result:
    case, began = test.case, time.perf_counter()
    run = run_script if case.steps else run_match
    runs = {seed: run(test, seed) for seed in case.seeds}
    for each in runs.values():
        coverage.add(test.setup.tree, each.seen)
    failures, traced = [], {}
    for number in (None, *range(len(case.checks))):
        failed = [seed for seed, each in runs.items() if number in each.misses]
        share = 1 if number is None else case.checks[number].in_seeds
        if len(runs) - len(failed) >= share * len(runs) - _ROUNDING:
            continue
        seed = failed[0]
        if seed not in traced:
            # A run is the same traced or not, so only one that fails need pay for its trace.
            traces.mkdir(parents=True, exist_ok=True)
            traced[seed] = traces / _trace_name(test, seed)
            run(test, seed, traced[seed])
        miss, trace = runs[seed].misses[number], str(traced[seed])
        message = miss.message
        if share < 1:
            held = f"{len(runs) - len(failed)} of {len(runs)} seeds"
            message = f"held in {held}, and {share:.0%} must: {message}"
        failures.append(Failure(miss.spot.line, message, seed, miss.tick, failed, trace))
    spot, seconds = case.spot(), round(time.perf_counter() - began, 3)
    return Result(spot.source.name, spot.line, str(case.name), list(runs), seconds, failures)


def _trace_name(test: Prepared, seed: int) -> str:
    """The tag keeps apart tests whose names differ only in what the slug leaves out."""
    name, file = test.case.name, test.case.spot().source.name
    slug = re.sub(r"\W+", "-", name.lower())[:_LONGEST_SLUG].strip("-")
    tag = hashlib.sha256(ascii((file, name)).encode()).hexdigest()[:_TAG_LENGTH]
    return f"{slug}-{tag}-seed-{seed}.trace"
