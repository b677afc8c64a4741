"""Finds what a test asks for but its match could never show, so that a `never` would pass idly."""

from __future__ import annotations

import re

from ...engine.reading import Report, did_you_mean
from ...games.kit.level import Level, bounds_of, extent_of
from ..output import shown
from .language import Case, Expectation
from .signs import Sign


def report_pitfalls(case: Case, level: Level | None, report: Report) -> None:
    for check in case.checks:
        if check.for_ and case.seconds and check.for_ > case.seconds:
            message = "this is longer than the test's own 'seconds'"
            report.error(check.spot("for"), "range", message, "raise 'seconds', or shorten this")
    for line in (*case.checks, *case.steps):
        sign = line.expect or line.never or line.always
        if sign is not None and level is not None:
            _check_places(line, sign, level, report)


def _check_places(line: Expectation, sign: Sign, level: Level, report: Report) -> None:
    named = [*level.places, *level.routes]
    for name in re.findall(r"(?<![\w.])level\.(\w+)", sign.check.text if sign.check else ""):
        if name not in named:
            hint = did_you_mean(name, named, "give the test a 'level' that has it")
            report.error(line.spot(), "unknown-name", f"the level has no '{name}'", hint)
    at = sign.at
    if at is None or type(level).size is Level.size:
        return
    box = bounds_of(level)
    sides = zip(box.low, at, box.high, strict=False)
    if len(at) != len(box.low) or not all(low - 1 < part < high for low, part, high in sides):
        extent, hint = extent_of(level)
        message = f"{shown(at)} is not on the level, which is {extent}"
        report.error(line.spot(), "range", message, hint)
