"""Adding that rounds alike in every Python."""

from collections.abc import Iterable
from functools import reduce
from operator import add


def added(numbers: Iterable[float]) -> float:
    """`sum` rounds differently from Python 3.12 on, which would break near ties another way."""
    return reduce(add, numbers, 0)
