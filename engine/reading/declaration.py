"""The base of the pydantic models that say what a designer's file may hold."""

from __future__ import annotations

import functools
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema

from .document import Entries, is_blank
from .mistakes import Mistake
from .words import did_you_mean, fold, same_word


class Declaration(BaseModel):
    """A mapping in a designer's file. Its keys may be typed in any case, with any separators."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        arbitrary_types_allowed=True,
        allow_inf_nan=False,
        use_attribute_docstrings=False,
        defer_build=True,
    )

    @classmethod
    @functools.cache
    def keys(cls) -> Mapping[str, str]:
        """Each key as it is written in the docs, by its folded form."""
        names = (field.alias or name for name, field in cls.model_fields.items())
        return {fold(name): name for name in names}

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, value: Any) -> Any:
        if is_blank(value):
            return {}
        if not isinstance(value, Entries):
            return value
        folded: dict[str, Any] = {}
        for key, entry in value.items():
            name = cls.keys().get(fold(key), key)
            if name in folded:
                first = next(each for each in value if fold(each) == fold(key))
                message = (
                    f"'{name}' is given twice, on line {first.spot.line} and line {key.spot.line}"
                )
                raise Mistake(message, "remove one", key.spot, "repeated-key")
            folded[str(name)] = entry
        return folded


@dataclass(frozen=True)
class Holds:
    """Tells the schema and the editors what a field's type does not: `Annotated[str, Holds(...)]`.

    `kind` is `node`, `file`, `argument` (an expression, in which quotes make text), or what it
    names, such as `pole`. With `each`, the field maps names of that kind to values of that type,
    and perhaps `declares` them. A field that its owner reads later is written `like` another type.
    """

    kind: str = ""
    each: Any = None
    declares: bool = False
    like: Any = None
    choices: tuple[str, ...] = ()


Argument = Annotated[Any, Holds("argument")]


class Word:
    """Marks a `Literal` of fixed words, matched like keys: `Annotated[Literal[...], Word]`."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        words = typing.get_args(source)
        return core_schema.no_info_before_validator_function(
            lambda value: choose(value, words), handler(source)
        )


def choose(value: Any, words: tuple[str, ...]) -> str:
    """The one of the language's `words` that `value` stands for."""
    written = value if isinstance(value, str) else ""
    if word := same_word(written, words):
        return word
    expected = f"expected one of: {', '.join(words)}"
    message = f"'{written}' is not a choice here" if written else "this needs a word"
    raise Mistake(message, did_you_mean(written, words, expected), getattr(value, "spot", None))


def describe(value: Any) -> str:
    """What the designer wrote, for the end of an error message."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "a mapping"
    return f"'{str(value)[:60]}'" if value != "" else "nothing"
