"""The `format` number that a designer's file may give."""

from __future__ import annotations

from typing import Any

from pydantic import model_validator

from .document import Scalar, folded
from .mistakes import Mistake


def is_format(number: Scalar, current: int) -> bool:
    """`01` and `1.0` are 1, and a blank is the same as leaving the key out."""
    return number.blank or number.lstrip("0").removesuffix(".0") == str(current)


def is_newer_format(number: Scalar) -> bool:
    """For one that is not the current format: whether a later Pardner might read it."""
    return number.replace(".", "").isdecimal() and number[0] != "0"


def in_format(current: int, noun: str) -> Any:
    """A declaration's validator: what else is wrong with a file in another format means nothing."""

    def require(written: Any) -> Any:
        number = folded(written).get("format")
        if not isinstance(number, Scalar) or is_format(number, current):
            return written
        message = f"this {noun} is in format {number}, and this Pardner reads {current}"
        hint = (
            "install a newer Pardner" if is_newer_format(number) else f"write 'format: {current}'"
        )
        raise Mistake(message, hint, number.spot, "format")

    return model_validator(mode="before")(require)
