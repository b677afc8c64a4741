"""Saves the history and the learners.

A classifier is saved as the demonstrations that it was fitted on, and is fitted again. N-grams and
locators are counted again, unless the history has dropped some of what they counted.
"""

from __future__ import annotations

import json
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ... import learners
from ...engine.saving import Decoder, Encoder, Form, Schema, classes_under, put_back, state_of
from ...engine.saving.envelope import as_text, unsqueezed
from ...engine.tree import Tree
from ...learners import Demonstration, Trainer, preload
from ...learners.data.history import Snapshot
from ...learners.data.pages import columns_of, from_page, layout_of, outline_of, refill
from ...learners.data.states import Layout
from .archive import Page, read_lesson
from .learner_pool import LearnerPool

_JUDGE = f"{learners.__name__}.places.judge"


def save_learning(pool: LearnerPool) -> dict[str, Any]:
    rows = list(pool.history)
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
        lessons.append(pool.archive.lesson(value).text)
        return len(lessons) - 1

    encoder = Encoder(
        _schema(Form(number, _unused), Form(snapshot, _unused), Form(lesson, _unused))
    )
    is_whole = pool.history.revision == (held, held)
    saved = {} if pool.switched_off else _learners(pool, with_counters=not is_whole)
    state = {
        "learners": {key: encoder.encode(state_of(each)) for key, each in saved.items()},
        "history": encoder.encode(outline_of(pool.history)),
        "recent_places": encoder.encode(pool.recent_places),
        "held": held,
        "habits": [_habits(pool), pool._lessons._next_id],
    }
    pages = pool.archive.pages(rows)
    state |= {"layouts": [encoder.encode(page.layouts) for page in pages], "table": encoder.table}
    return {"state": as_text(state), "pages": [page.text for page in pages], "lessons": lessons}


class SavedLearning:
    """Read in full, so that nothing changes until `restore`."""

    def __init__(self, pool: LearnerPool, data: Mapping[str, Any]) -> None:
        self._pool, self._texts = pool, data["lessons"]
        self._state = state = json.loads(data["state"])
        if any(isinstance(each, Trainer) for _, each in pool.trainers.values()):
            preload()
        self._rows: list[Demonstration] = []
        self._pages: list[Page] = []
        self._lessons: list[Page] = []
        forms = (
            Form(_unused, lambda number, _: self._rows[number]),
            Form(_unused, lambda parts, _: _snapshot(self._rows, *parts)),
            Form(_unused, self._lesson),
        )
        decode = Decoder(_schema(*forms), state["table"]).decode
        for text, layouts in zip(data["pages"], map(decode, state["layouts"]), strict=True):
            self._rows += (rows := from_page(unsqueezed(text), layouts))
            self._pages.append(Page(rows, text, layouts))
        self._outline, self._places = decode(state["history"]), decode(state["recent_places"])
        wanted = state["learners"].keys() & _learners(pool, with_counters=True)
        self._learners = {key: decode(state["learners"][key]) for key in sorted(wanted)}

    def restore(self, trees: Iterable[Tree]) -> None:
        """Trainers that the save lacks are taken out of the pool, for `equip` to make again."""
        pool, (habits, revision) = self._pool, self._state["habits"]
        trainers, pool.trainers = pool.trainers, {}
        refill(pool.history, self._outline, self._rows[: self._state["held"]])
        pool.archive.adopt(self._pages, self._lessons)
        pool._habits = ()
        pool.start_with(trees)
        pool._relearn()
        pool.notes.start_again(pool.history.features)
        if pool.switched_off or habits != _habits(pool):
            return
        pool.recent_places, pool._lessons._next_id = self._places, revision
        pool.trainers = {key: each for key, each in trainers.items() if repr(key) in self._learners}
        for key, learner in _learners(pool, with_counters=True).items():
            put_back(learner, self._learners.get(key, {}))

    def _lesson(self, number: int, old: None) -> Any:
        text = self._texts[number]
        lesson = sys.modules[_JUDGE].Lesson(*read_lesson(text))
        self._lessons.append(Page(lesson, text))
        return lesson


def _learners(pool: LearnerPool, with_counters: bool) -> dict[str, Any]:
    """By their settings, so that one that an edit has changed starts again."""
    counters = {**pool._ngrams, **pool.locators} if with_counters else {}
    trainers = {key: trainer for key, (_, trainer) in pool.trainers.items()}
    return {repr(key): learner for key, learner in {**counters, **trainers}.items()}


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


def _habits(pool: LearnerPool) -> list[int]:
    return list(map(zlib.crc32, pool._habits))


def _unused(*given: Any) -> None:
    """The half of a form that goes the other way."""
