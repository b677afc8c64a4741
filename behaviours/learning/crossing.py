"""What goes to the training process and back: lines of JSON, and then arrays as plain bytes.

Only the learners' own classes can be named, so a message can't run code. All is done in small
pieces, so that the game's thread is never kept from the interpreter for long.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import IO, Any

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

_PAGE_ROWS = 200
# scikit-learn's own trees stay behind.
_MADE_AGAIN: dict[type, Any] = {
    Grove: {"roots": Grove.link},
    Reader: {"_get_all": Reader.getter, "_pack": Reader.packer},
    **{holder: {"estimators": None} for holder in (Experts, Forest, Tree)},
}
FITS = {fit.__name__: fit for fit in (fit_snapshot, fit_weights)}


def send(stream: IO[bytes], value: Any) -> None:
    """Raises `SaveError`, having written nothing, for a value that can't cross."""
    blocks: list[Any] = []
    encoder = Encoder(_schema(blocks))
    root = encoder.encode(value)
    head = [root, len(encoder.table), [len(block) for block in blocks]]
    lines = [json.dumps(row).encode() + b"\n" for row in (head, *encoder.table)]
    for part in (*lines, *blocks):
        stream.write(part)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises `EOFError` if the other side has gone."""
    root, rows, sizes = _line(stream)
    table = [_line(stream) for _ in range(rows)]
    blocks = [stream.read(size) for size in sizes]
    if list(map(len, blocks)) != sizes:
        raise EOFError
    decoder = Decoder(_schema(blocks), table)
    value = decoder.decode(root)
    decoder.make_caches()
    return value


def _line(stream: IO[bytes]) -> Any:
    if not (line := stream.readline()).endswith(b"\n"):
        raise EOFError
    return json.loads(line)


def _schema(blocks: list[Any]) -> Schema:
    def block(data: bytes) -> int:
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
    return np.frombuffer(data, dtype).reshape(shape, order=order).copy(order)


def _pages(snapshot: Snapshot) -> tuple[Any, ...]:
    rows = snapshot.demonstrations
    starts = range(0, len(rows), _PAGE_ROWS)
    pages = [as_page(rows[at : at + _PAGE_ROWS], with_rivals=False) for at in starts]
    # The game's thread may add a category meanwhile.
    columns: list[Column] = [
        replace(each, categories=each.categories.copy(), codes={}) for each in snapshot.columns
    ]
    return pages, columns


def _snapshot(parts: Sequence[Any], old: None) -> Snapshot:
    pages, columns = parts
    return Snapshot(tuple(chain.from_iterable(from_page(*page) for page in pages)), tuple(columns))
