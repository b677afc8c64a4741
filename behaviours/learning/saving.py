"""Saves the history and the learners.

A classifier is saved as the demonstrations that it was fitted on, and is fitted again. N-grams and
locators are counted again, unless the history has dropped some of what they counted.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from ... import learners
from ...engine.saving import Decoder, Encoder, Form, Migration, Schema, classes_under, state_of
from ...engine.saving.envelope import as_text, unsqueezed
from ...learners import Demonstration, History
from ...learners.data.history import Snapshot
from ...learners.data.pages import columns_of, from_page, layout_of, outline_of
from ...learners.data.states import Layout
from .archive import Archive, Page, read_lesson

_JUDGE = f"{learners.__name__}.places.judge"

# A learner's settings, and the companion whose it is, if any. Counters have only the settings.
Key = Any


def save_learning(
    history: History, archive: Archive, trained: Mapping[Key, object], places: Any, habits: Any
) -> dict[str, Any]:
    rows = list(history)
    held, numbers = len(rows), dict(zip(map(id, rows), range(len(rows)), strict=True))
    lessons: list[str] = []

    def number(row: Demonstration) -> int:
        """A model may rest on rows that are presumed, or have been thinned out since."""
        if id(row) not in numbers:
            numbers[id(row)] = len(rows)
            rows.append(row)
        return numbers[id(row)]

    def snapshot(value: Snapshot) -> tuple[Any, ...]:
        own = value.demonstrations
        found = map(numbers.get, map(id, own))
        pairs = zip(own, found, strict=True)
        return tuple([number(row) if at is None else at for row, at in pairs]), len(value.columns)

    def lesson(value: Any) -> int:
        lessons.append(archive.lesson(value).text)
        return len(lessons) - 1

    encoder = Encoder(
        _schema(Form(number, _unused), Form(snapshot, _unused), Form(lesson, _unused))
    )
    state = {
        "learners": {repr(key): encoder.encode(state_of(each)) for key, each in trained.items()},
        "history": encoder.encode(outline_of(history)),
        "recent_places": encoder.encode(places),
        "held": held,
        "habits": habits,
    }
    pages = archive.pages(rows)
    state |= {"layouts": [encoder.encode(page.layouts) for page in pages], "table": encoder.table}
    return {"state": as_text(state), "pages": [page.text for page in pages], "lessons": lessons}


class SavedLearning:
    """The learning of a party's save, read in full, with the learners that are `wanted`."""

    def __init__(self, save: Mapping[str, Any], wanted: Iterable[Key]) -> None:
        data, migration = save["learning"], Migration(save, "learning")
        state, self._texts = json.loads(data["state"]), data["lessons"]
        self.pages: list[Page] = []
        self.lessons: list[Page] = []
        rows: list[Demonstration] = []
        forms = (
            Form(_unused, lambda number, _: rows[number]),
            Form(_unused, lambda parts, _: _snapshot(rows, *parts)),
            Form(_unused, self._lesson),
        )
        decode = Decoder(_schema(*forms), migration.table(state["table"])).decode
        for text, layouts in zip(data["pages"], map(decode, state["layouts"]), strict=True):
            rows += (page := from_page(unsqueezed(text), layouts))
            self.pages.append(Page(page, text, layouts))
        self.rows, self.habits = rows[: state["held"]], state["habits"]
        self.outline, self.places = decode(state["history"]), decode(state["recent_places"])
        saved = state["learners"].items()
        self.learners: dict[Key, Any] = migration.state(
            {key: decode(each) for key in wanted for name, each in saved if _is_named(key, name)}
        )

    def _lesson(self, number: int, old: None) -> Any:
        text = self._texts[number]
        lesson = sys.modules[_JUDGE].Lesson(*read_lesson(text))
        self.lessons.append(Page(lesson, text))
        return lesson


def _is_named(key: Key, name: str) -> bool:
    """By its settings, so that one that an edit has changed starts again. Those that are at their
    defaults don't count, since a setting may be newer than the save."""
    settings = fields(key[0] if isinstance(key, tuple) else key)
    usual = "|".join(re.escape(f"{each.name}={each.default!r}") for each in settings)
    return len({re.sub(rf"\b({usual})(?=[,)])|, ", "", each) for each in (repr(key), name)}) == 1


def _schema(demonstration: Form, snapshot: Form, lesson: Form) -> Schema:
    forms = {
        Demonstration: demonstration,
        Snapshot: snapshot,
        Layout: Form(columns_of, lambda columns, _: layout_of(columns)),
    }
    blanks: dict[type, Callable[[], Any]] = {}
    caches = {}
    # It loads numpy, so it is there only if a tree has a placer.
    if judge := sys.modules.get(_JUDGE):
        forms[judge.Lesson] = lesson
        blanks = {judge.Judge: lambda: judge.Judge(2), judge.Work: judge.Work}
        caches = {judge.Judge: {"_surveys": None}}
    return Schema(classes_under(learners.__name__), forms, blanks=blanks, caches=caches)


def _snapshot(rows: Sequence[Demonstration], numbers: Sequence[int], width: int) -> Snapshot:
    own = tuple(map(rows.__getitem__, numbers))
    return Snapshot(own, tuple(own[-1].state._layout.columns[:width]) if own else ())


def _unused(*given: Any) -> None:
    """The half of a form that goes the other way."""
