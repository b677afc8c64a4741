"""The `format` number that a designer's file may give."""

from __future__ import annotations

from .document import Scalar


def is_format(number: Scalar, current: int) -> bool:
    """`01` and `1.0` are 1, and a blank is the same as leaving the key out."""
    return number.blank or number.lstrip("0").removesuffix(".0") == str(current)


def is_newer_format(number: Scalar) -> bool:
    """For one that is not the current format: whether a later Pardner might read it."""
    return number.replace(".", "").isdecimal() and number[0] != "0"
