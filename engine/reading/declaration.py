"""Checks part of a document against a pydantic model, with located errors."""

from __future__ import annotations

import functools
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError, model_validator
from pydantic_core import CoreSchema, core_schema

from .document import Document, Entries, Items, Scalar
from .problems import Report, Spot
from .words import did_you_mean, fold

# pydantic's error types, in a designer's words.
_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "dict": "a mapping of 'key: value' lines",
    "model": "a mapping of 'key: value' lines",
}


class Mistake(ValueError):
    """Raise this in a validator. With no `spot`, it is reported at the value being checked."""

    def __init__(
        self, message: str, hint: str = "", spot: Spot | None = None, code: str = "invalid"
    ) -> None:
        super().__init__(message)
        self.message, self.hint, self.spot, self.code = message, hint, spot, code


class Mistakes(ValueError):
    """Several mistakes in one value."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("; ".join(mistake.message for mistake in mistakes))
        self.mistakes = mistakes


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
        if isinstance(value, Scalar) and value.blank:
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
    for word in words:
        if fold(word) == fold(written):
            return word
    expected = f"expected one of: {', '.join(words)}"
    message = f"'{written}' is not a choice here" if written else "this needs a word"
    raise Mistake(message, did_you_mean(written, words, expected), getattr(value, "spot", None))


Model = TypeVar("Model", bound=BaseModel)


def validate(
    model: type[Model], document: Document, report: Report, context: Any = None
) -> Model | None:
    """The model's instance; or None, with every problem added to `report`."""
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        for detail in error.errors(include_url=False):
            key, value = _follow(document, detail["loc"])
            for mistake in _mistakes(detail, model, key, value):
                spot = mistake.spot or value.spot
                report.error(spot, mistake.code, mistake.message, mistake.hint)
        return None


def _follow(document: Document, path: tuple[int | str, ...]) -> tuple[Scalar | None, Document]:
    """The last key and the value that a pydantic error's path leads to."""
    key = None
    for step in path:
        if isinstance(document, Items) and isinstance(step, int) and step < len(document):
            document = document[step]
        elif isinstance(document, Entries) and isinstance(step, str):
            exact = (each for each in document if each == step)
            alike = (each for each in document if fold(each) == fold(step))
            if (found := next(exact, None) or next(alike, None)) is not None:
                key, document = found, document[found]
    return key, document


def _mistakes(detail: Any, model: type, key: Scalar | None, value: Document) -> list[Mistake]:
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, Mistakes):
        return cause.mistakes
    if isinstance(cause, Mistake):
        return [cause]
    kind, path = detail["type"], detail["loc"]
    subject = f"'{key}'" if key else "this"
    if kind == "missing":
        name = path[-1]
        if isinstance(name, int):
            return [Mistake(f"{subject} has too few entries", "add the missing one")]
        return [Mistake(f"'{name}' is missing", f"add '{name}: ...' here", code="missing-key")]
    if kind == "extra_forbidden" and key is not None:
        hint = did_you_mean(key, _keys_at(model, path[:-1])) or "remove it"
        return [Mistake(f"unknown key '{key}'", hint, key.spot, "unknown-key")]
    if expected := _EXPECTED.get(kind.split("_")[0]):
        message = f"{subject} must be {expected}, not {describe(value)}"
        return [Mistake(message, f"write {expected} here", code="wrong-type")]
    rule = str(cause or detail["msg"]).replace("Input should", "it should")
    return [Mistake(f"{subject} is not allowed: {rule}", "change this value")]


def _keys_at(annotation: Any, path: tuple[int | str, ...]) -> list[str]:
    """The keys of the declaration that `path` leads to."""
    if isinstance(annotation, type) and issubclass(annotation, Declaration):
        if not path:
            return list(annotation.keys().values())
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        field = fields.get(str(path[0]))
        return _keys_at(field.annotation, path[1:]) if field else []
    is_container = typing.get_origin(annotation) in (list, tuple, dict)
    inner = path[1:] if is_container else path
    return [key for each in typing.get_args(annotation) for key in _keys_at(each, inner)]


def describe(value: Any) -> str:
    """What the designer wrote, for the end of an error message."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "a mapping"
    return f"'{str(value)[:60]}'" if value != "" else "nothing"


Value = TypeVar("Value")


def attempt(report: Report, spot: Spot, read: Callable[..., Value], *given: Any) -> Value | None:
    """What `read` returns; or None, with its `Mistake` added to `report`."""
    try:
        return read(*given)
    except Mistake as mistake:
        report.error(mistake.spot or spot, mistake.code, mistake.message, mistake.hint)
        return None
