"""Reads the documentation out of declarations, for the JSON Schema and the reference pages."""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
import re
import textwrap
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from ..engine.expressions import Expression

_EXAMPLE = re.compile(r"```yaml\n(.*?)```", re.DOTALL)


@dataclass(frozen=True)
class Key:
    """`default` is as a designer would write it, or empty."""

    name: str
    doc: str
    default: str
    is_required: bool


def prose(documented: Any) -> str:
    """A docstring, or its owner's, without its example and with each paragraph on one line."""
    doc = documented if isinstance(documented, str) else documented.__doc__
    text = _EXAMPLE.sub("", inspect.cleandoc(doc or "")).strip()
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def example(documented: Any) -> str:
    found = _EXAMPLE.search(inspect.cleandoc(documented.__doc__ or ""))
    return found[1] if found else ""


def keys_of(model: type[BaseModel]) -> list[Key]:
    docs = {name: doc for owner in reversed(model.__mro__) for name, doc in _field_docs(owner)}
    return [
        Key(field.alias or name, doc, _written(field.default), field.is_required())
        for name, field in model.model_fields.items()
        for doc in [docs.get(name) or prose(field.description or "")]
    ]


def _written(default: Any) -> str:
    is_plain = isinstance(default, Expression | str | int | float)
    return str(default).lower() if is_plain else ""


@functools.cache
def _field_docs(owner: type) -> list[tuple[str, str]]:
    """The string below each field. pydantic could gather these, but on every load."""
    if not issubclass(owner, BaseModel) or owner is BaseModel:
        return []
    try:
        [definition] = ast.parse(textwrap.dedent(inspect.getsource(owner))).body
    except (OSError, TypeError):  # a model made at run time has no source
        return []
    return [
        (ast.unparse(field.target), " ".join(str(below.value.value).split()))
        for field, below in itertools.pairwise(getattr(definition, "body", ()))
        if isinstance(field, ast.AnnAssign)
        and isinstance(below, ast.Expr)
        and isinstance(below.value, ast.Constant)
    ]
