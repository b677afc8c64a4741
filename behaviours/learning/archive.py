"""The bulk of a save, packed as it comes into being, so that saving need only gather it."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...engine.saving import Decoder, Encoder, Schema
from ...engine.saving.envelope import as_text, squeezed, unsqueezed
from ...learners import Demonstration
from ...learners.data.pages import as_page

PAGE_ROWS = 16


class Page(NamedTuple):
    """It holds its `source`, so that nothing else can come to have that id."""

    source: object
    text: str
    layouts: tuple[Any, ...] = ()


class Archive:
    """Neither a demonstration nor a placer's lesson ever changes, so each is packed once."""

    def __init__(self) -> None:
        self._pages: dict[tuple[int, ...], Page] = {}
        self._lessons: dict[int, Page] = {}

    def pages(self, demonstrations: Iterable[Demonstration]) -> list[Page]:
        old, self._pages = self._pages, {}
        rows, start = tuple(demonstrations), 0
        ids, numbers = tuple(map(id, rows)), [row.id // PAGE_ROWS for row in rows]
        for _, group in itertools.groupby(numbers):
            end = start + len(list(group))
            key = ids[start:end]
            self._pages[key], start = old.get(key) or _page(rows[start:end]), end
        return list(self._pages.values())

    def keep_lessons(self, lessons: Iterable[tuple[Any, ...]]) -> None:
        self._lessons = {id(each): self.lesson(each) for each in lessons}

    def lesson(self, lesson: tuple[Any, ...]) -> Page:
        if id(lesson) in self._lessons:
            return self._lessons[id(lesson)]
        encoder = Encoder(Schema())
        data = encoder.encode(tuple(lesson))
        return Page(lesson, squeezed(as_text([data, encoder.table]).encode()))

    def adopt(self, pages: Sequence[Page], lessons: Sequence[Page]) -> None:
        """What has just been loaded is packed already."""
        self._pages = {tuple(map(id, page.source)): page for page in pages}  # pyright: ignore[reportArgumentType]
        self._lessons = {id(page.source): page for page in lessons}


def read_lesson(text: str) -> tuple[Any, ...]:
    data, table = json.loads(unsqueezed(text))
    return Decoder(Schema(), table).decode(data)


def _page(rows: Sequence[Demonstration]) -> Page:
    data, layouts = as_page(rows)
    return Page(rows, squeezed(data), layouts)
