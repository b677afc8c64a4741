"""The `format` number that a designer's file may give."""

from __future__ import annotations

from typing import Any

from pydantic import model_validator

from .document import Document, Scalar, folded
from .mistakes import Mistake
from .problems import LoadError


def check_format(written: Document | None, current: int, noun: str = "file") -> None:
    """`01` and `1.0` are 1, and a blank is the same as leaving the key out. A newer format raises
    `LoadError`, since what else is wrong with such a file means nothing."""
    if not isinstance(written, Scalar) or written.blank:
        return
    if written.lstrip("0").removesuffix(".0") == str(current):
        return
    if written.replace(".", "").isdecimal() and written[0] != "0":
        message = f"this {noun} is in format {written}, which needs a newer Pardner"
        hint = f"upgrade Pardner; this one reads format {current}"
        raise LoadError([written.spot.problem("format", message, hint)])
    hint = f"write 'format: {current}', or leave it out"
    raise Mistake(f"'{written}' is not a format", hint, written.spot, "format")


def in_format(current: int, noun: str) -> Any:
    """A declaration's validator."""

    def require(written: Any) -> Any:
        check_format(folded(written).get("format"), current, noun)
        return written

    return model_validator(mode="before")(require)
