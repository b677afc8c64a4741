"""Many places, for those who take them one at a time and for those who take them all at once."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from typing import Any

from .contract import Place


class Points(list[Place]):
    """It has them as a numpy `array` too, with a row for each axis. Nothing may change it."""

    def __init__(self, places: Iterable[Place], array: Any) -> None:
        super().__init__(places)
        self.array = array

    def only(self, is_kept: bytes) -> Points:
        array = self.array.compress(memoryview(is_kept).cast("?"), axis=1)
        return Points(compress(self, is_kept), array)
