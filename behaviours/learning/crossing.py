"""What goes to the training process and back: lines of JSON, and then arrays as plain bytes.

Only the learners' own classes can be named, so a message can't run code.
"""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import IO, Any, TypeVar

import numpy as np

from ... import learners
from ...engine.saving import Decoder, Encoder, Form, Schema, classes_under
from ...learners.classifiers.auto.state_models import Experts
from ...learners.classifiers.fitting import fit_snapshot
from ...learners.classifiers.forest import Forest, Tree
from ...learners.classifiers.tree_arrays import Grove
from ...learners.data.history import Snapshot
from ...learners.data.pages import as_page, columns_of, from_page, layout_of
from ...learners.data.states import Column, Layout
from ...learners.data.vectors import Reader
from ...learners.places.weights import fit_weights
from ...learners.training import TRAINING_THREAD

Item = TypeVar("Item")
_PAGE_ROWS = 100
_WORK_SECONDS, _REST_SECONDS = 0.001, 0.004
# scikit-learn's own trees stay behind.
_MADE_AGAIN: dict[type, Any] = {
    Grove: {"roots": Grove.link},
    Reader: {"_get_all": Reader.getter, "_pack": Reader.packer},
    **{holder: {"estimators": None} for holder in (Experts, Forest, Tree)},
}
FITS = {fit.__name__: fit for fit in (fit_snapshot, fit_weights)}


class _Pace(threading.local):
    """A thread that is not the game's rests after each millisecond of work, or a frame that it
    shared the interpreter with would take as long as both their work."""

    rested_at = 0.0

    def keep(self) -> None:
        is_aside = threading.current_thread().name == TRAINING_THREAD
        if is_aside and time.perf_counter() - self.rested_at > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            self.rested_at = time.perf_counter()

    def of(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.keep()
            yield item


_pace = _Pace()


def send(stream: IO[bytes], value: Any) -> None:
    """Raises `SaveError`, having written nothing, for a value that can't cross."""
    blocks: list[Any] = []
    encoder = Encoder(_schema(blocks))
    root = encoder.encode(value)
    head = [root, len(encoder.table), [len(block) for block in blocks]]
    lines = [json.dumps(row).encode() + b"\n" for row in _pace.of((head, *encoder.table))]
    for part in (*lines, *blocks):
        stream.write(part)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises `EOFError` if the other side has gone."""
    root, rows, sizes = _line(stream)
    table = [_line(stream) for _ in _pace.of(range(rows))]
    blocks = [stream.read(size) for size in sizes]
    if list(map(len, blocks)) != sizes:
        raise EOFError
    decoder = Decoder(_schema(blocks), table)
    value = decoder.decode(root)
    _pace.keep()
    decoder.make_caches()
    return value


def _line(stream: IO[bytes]) -> Any:
    if not (line := stream.readline()).endswith(b"\n"):
        raise EOFError
    return json.loads(line)


def _schema(blocks: list[Any]) -> Schema:
    def block(data: bytes) -> int:
        _pace.keep()
        blocks.append(data)
        return len(blocks) - 1

    forms = {
        bytes: Form(block, lambda number, _: blocks[number]),
        np.ndarray: Form(_flattened, _array),
        Snapshot: Form(_pages, _snapshot),
        Layout: Form(columns_of, lambda columns, _: layout_of(columns)),
    }
    return Schema(classes_under(learners.__name__), forms, caches=_MADE_AGAIN, is_whole=True)


def _flattened(array: np.ndarray) -> tuple[Any, ...]:
    """Sums over an array can depend on how it lies in memory, so that is kept."""
    order = "F" if array.ndim > 1 and array.strides[0] < array.strides[-1] else "C"
    return array.dtype.str, array.shape, order, array.tobytes(order)


def _array(parts: Sequence[Any], old: None) -> np.ndarray:
    dtype, shape, order, data = parts
    _pace.keep()
    return np.frombuffer(data, dtype).reshape(shape, order=order).copy(order)


def _pages(snapshot: Snapshot) -> tuple[Any, ...]:
    rows = snapshot.demonstrations
    starts = range(0, len(rows), _PAGE_ROWS)
    pages = [as_page(rows[at : at + _PAGE_ROWS], with_rivals=False) for at in _pace.of(starts)]
    # The game's thread may add a category meanwhile.
    columns: list[Column] = [
        replace(each, categories=each.categories.copy(), codes={}) for each in snapshot.columns
    ]
    return pages, columns


def _snapshot(parts: Sequence[Any], old: None) -> Snapshot:
    pages, columns = parts
    return Snapshot(tuple(chain.from_iterable(from_page(*page) for page in pages)), tuple(columns))
