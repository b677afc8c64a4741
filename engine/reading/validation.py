"""Checks a document against a pydantic model, and words its errors for a designer."""

from __future__ import annotations

import typing
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from .converting import read_document
from .declaration import Declaration, describe
from .document import Document, Entries, Items, Scalar
from .mistakes import Mistake
from .problems import MAX_PROBLEMS, Report, Source
from .words import did_you_mean, fold, nearest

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
_BOUNDS = {
    "greater_than": "above {}",
    "greater_than_equal": "{} or more",
    "less_than": "below {}",
    "less_than_equal": "{} or less",
}

Model = TypeVar("Model", bound=BaseModel)


def read_declared(model: type[Model], source: Source) -> Model:
    """A whole file as the model's instance. Raises `LoadError` with every problem in the file."""
    report = Report()
    declared = validate(model, read_document(source, report), report)
    report.raise_errors()
    assert declared is not None
    return declared


def validate(
    model: type[Model], document: Document, report: Report, context: Any = None
) -> Model | None:
    """The model's instance; or None, with every problem added to `report`."""
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)
        misspelt = _misspelt(details, model)
        for detail in details:
            if detail["type"] != "missing" or detail["loc"] not in misspelt:
                value = _follow(document, detail["loc"])[1]
                _mistake(detail, model, document).report_to(report, value.spot)
        return None


def _misspelt(details: list[Any], model: type) -> set[tuple[Any, ...]]:
    """The paths of the keys that unknown ones were meant to be, which are not missing as well."""
    unknown = [each["loc"] for each in details if each["type"] == "extra_forbidden"]
    return {
        (*path, nearest(key, _keys_at(model, tuple(path)))) for *path, key in unknown[:MAX_PROBLEMS]
    }


def _follow(document: Document, path: tuple[int | str, ...]) -> tuple[Scalar | None, Document]:
    """The last key and the value that a pydantic error's path leads to."""
    key = None
    for step in path:
        if isinstance(document, Items) and isinstance(step, int) and step < len(document):
            document = document[step]
        elif isinstance(document, Entries) and isinstance(step, str):
            exact = (each for each in document if each == step)
            alike = (each for each in document if fold(each) == fold(step))
            if (found := next(exact if step in document else alike, None)) is not None:
                key, document = found, document[found]
    return key, document


def _mistake(detail: Any, model: type, document: Document) -> Mistake:
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, Mistake):
        return cause
    kind, path = detail["type"], detail["loc"]
    key, value = _follow(document, path)
    subject = f"'{key}'" if key else "this"
    if kind == "missing":
        name = path[-1]
        if isinstance(name, int):
            return Mistake(f"{subject} has too few entries", "add the missing one")
        return Mistake(f"'{name}' is missing", f"add '{name}: ...' here", code="missing-key")
    if kind == "extra_forbidden" and key is not None:
        hint = unknown_key_hint(key, _follow(document, path[:-1])[1])
        hint = hint or did_you_mean(key, _keys_at(model, path[:-1])) or "remove it"
        return Mistake(f"unknown key '{key}'", hint, key.spot, "unknown-key")
    if kind == "too_long":
        most = detail["ctx"]["max_length"]
        return Mistake(f"{subject} has too many entries", f"give at most {most}", code="range")
    if kind in _BOUNDS:
        [bound] = detail["ctx"].values()
        rule = _BOUNDS[kind].format(f"{bound:,.15g}")
        message = f"{subject} must be {rule}, not {describe(value)}"
        return Mistake(message, f"give a number that is {rule}", code="range")
    if expected := _EXPECTED.get(kind.split("_")[0]):
        is_item = bool(path) and isinstance(path[-1], int)
        subject = f"each entry of {subject}" if is_item else subject
        message = f"{subject} must be {expected}, not {describe(value)}"
        example = ", as in [a, b]" if expected == "a list" else ""
        return Mistake(message, f"write {expected} here{example}", code="wrong-type")
    rule = str(cause or detail["msg"]).replace("Input should", "it should")
    return Mistake(f"{subject} is not allowed: {rule}", "change this value")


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


def unknown_key_hint(key: Scalar, mapping: Document) -> str:
    """A hint if `key` is only the rest of a value that YAML has split at a comma."""
    if not (isinstance(mapping, Entries) and mapping.flow and mapping.get(key) == ""):
        return ""
    if key is next(iter(mapping)):
        return ""
    cure = "write a decimal with a point" if key[:1].isdigit() else "put the whole value in quotes"
    return f"inside braces, a comma ends the value before it; {cure}"
