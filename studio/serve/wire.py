"""What messages in both directions are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationInfo, WithJsonSchema

from ...engine.contract import Place
from ...engine.expressions.runtime import LARGEST_NUMBER
from ...engine.reading.words import shortened

PROTOCOL = 1
_LONGEST_SHOWN = 60
_NUMBERS = (float, int)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


def doc(text: str, default: Any = ..., **limits: Any) -> Any:
    """Not docstrings, as a bundle has no source to read those from."""
    return Field(default, description=text, **limits)


class Wrong(Exception):
    """A fault in a message. `field` is a path such as `saw[0].action`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field, self.message = field, message


def field_name(path: Sequence[str | int]) -> str:
    return "".join(f"[{part}]" if type(part) is int else f".{part}" for part in path).lstrip(".")


def unexpected(wanted: str, value: Any) -> ValueError:
    if isinstance(value, dict):
        return ValueError(f"expected {wanted}, not an object")
    shown = (
        repr(value).lower() if isinstance(value, bool) else shortened(repr(value), _LONGEST_SHOWN)
    )
    return ValueError(f"expected {wanted}, not {'null' if value is None else shown}")


def as_number(value: Any) -> float:
    """Some engines have only floats, so 3.0 is 3."""
    if type(value) not in _NUMBERS or not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise unexpected("a number within ±1e15", value)
    return value if value % 1 else int(value)


def as_place(value: Any, dimensions: int) -> Place:
    if type(value) is not list or len(value) != dimensions:
        raise unexpected(f"a place of {dimensions} numbers, like the bounds", value)
    return tuple.__new__(Place, map(as_number, value))


def as_id(value: Any) -> int | str:
    if type(value) is str:
        return value
    if type(value) not in _NUMBERS or value % 1 != 0:
        raise unexpected("a whole number or text", value)
    return int(value)


def _point(value: Any, info: ValidationInfo) -> Place:
    """The context is the number of dimensions, once the bounds have set that."""
    return as_place(value, info.context or (3 if type(value) is list and value[2:] else 2))


PLACE_SCHEMA = WithJsonSchema(
    {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 3}
)
Point = Annotated[Place, PlainValidator(_point), PLACE_SCHEMA]
Number = Annotated[float, PlainValidator(as_number), WithJsonSchema({"type": "number"})]
Id = Annotated[int | str, PlainValidator(as_id), WithJsonSchema({"type": ["integer", "string"]})]
