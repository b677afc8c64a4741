"""Writes results as CSV, in which nobody's text can become a formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...engine.expressions.parse import quantity
from ...engine.reading import Mistake, printable
from ...learners.data.csv_cells import FORMULA_STARTS, QUOTE
from ...learners.data.files import write_atomically
from .measures import EFFORTS, MEASURES
from .results import Results

_DECIMALS = 4
# Without it, Excel reads the file in the machine's legacy encoding.
_BYTE_ORDER_MARK = "\ufeff"
_FIRST = ("variant", "tree", "level", "player", "seed")
_LAST = ("digest", "error", "command")


def write_results(results: Results, path: Path) -> None:
    """One row for each match that has been tried."""
    study = results.study
    settings = list(dict.fromkeys(key for job in study.jobs.values() for key in job.settings))
    taken = {*_FIRST, "outcome", *MEASURES, *_LAST}
    headings = [*_FIRST, *(f"set.{name}" if name in taken else name for name in settings)]
    taken.update(headings)
    headings += ["outcome", *MEASURES]
    headings += [f"metrics.{name}" if name in taken else name for name in results.metrics]
    headings += [f"study.{name}" if name in headings else name for name in EFFORTS]
    order = {variant: index for index, variant in enumerate(study.variants)}
    arenas = {arena: index for index, arena in enumerate(study.arenas)}
    rows = []
    for cell in sorted(results.by_cell, key=lambda cell: (order[cell.variant], arenas[cell.arena])):
        job, result = study.jobs[cell], results.by_cell[cell]
        row = [cell.variant.label, job.tree, *cell.arena, cell.seed]
        row += [job.settings.get(name) for name in settings]
        row += [result.get(name) for name in ("outcome", *MEASURES)]
        row += [result.get("metrics", {}).get(name) for name in results.metrics]
        row += map(result.get, EFFORTS)
        rows.append([*row, result.get("digest"), result.get("error"), job.command])
    write_table([*headings, *_LAST], rows, path)


def write_table(headings: Sequence[str], rows: Iterable[Sequence[Any]], path: Path) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (headings, *rows))
    write_atomically(path, _BYTE_ORDER_MARK + text.getvalue())


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, _DECIMALS)
    if not isinstance(value, str):
        return value
    text = printable(value)
    is_formula = text.lstrip().startswith(FORMULA_STARTS) and not _is_number(text)
    return QUOTE + text if is_formula else text


def _is_number(text: str) -> bool:
    try:
        return quantity(text) is not None
    except Mistake:
        return False
