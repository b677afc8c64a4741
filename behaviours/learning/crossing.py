"""What goes to the training process and back. It is pickled, as that pipe is ours alone."""

from __future__ import annotations

import pickle
import threading
import time
from dataclasses import replace
from struct import Struct
from typing import IO, Any

from ...learners.data.history import Demonstration
from ...learners.data.pages import columns_of, layout_of
from ...learners.data.states import Column, Layout
from ...learners.training import TRAINING_THREAD

_WORK_SECONDS, _REST_SECONDS = 0.001, 0.004


def send(stream: IO[bytes], value: Any) -> None:
    _Pickler(_Paced(stream), pickle.HIGHEST_PROTOCOL).dump(value)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises `EOFError` or `UnpicklingError` if the other side has gone."""
    return pickle.load(_Paced(stream))


class _Paced:
    """A thread that is not the game's rests after each millisecond of work, or a frame that it
    shared the interpreter with would take as long as both their work."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._rested_at = stream, time.perf_counter()
        self.readline = stream.readline

    def write(self, data: Any) -> int:
        return self._rested().write(data)

    def read(self, size: int) -> bytes:
        return self._rested().read(size)

    def _rested(self) -> IO[bytes]:
        is_aside = threading.current_thread().name == TRAINING_THREAD
        if is_aside and time.perf_counter() - self._rested_at > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            self._rested_at = time.perf_counter()
        return self._stream


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is Demonstration:  # no fit reads its rivals
            return kind, tuple(getattr(value, name) for name in kind.__slots__ if name != "rivals")
        # These two are copied first, as the game's thread may add to them meanwhile.
        if kind is Layout:
            return layout_of, (columns_of(value),)
        if kind is Column:
            return replace(value, codes=value.codes.copy()).__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        if kind is Struct:
            return kind, (value.format,)
        if kind.__module__.startswith("sklearn."):  # a model answers from arrays of its own
            return type(None), ()
        return NotImplemented
