"""Text with `{expression}` parts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..contract.facts import TEXT
from ..reading import Document, Mistake, Scalar, Spot
from ..reading.mistakes import read_each
from .expression import Expression
from .parse import MAX_LENGTH, refuse_long_text
from .runtime import spoken
from .scope import Scope
from .translations import compile_expression

BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")


@dataclass(frozen=True)
class Template:
    parts: tuple[str | Expression, ...]
    spot: Spot

    def render(self, context: Any) -> tuple[str, tuple[str, ...]]:
        """The text, and the value in each pair of braces of `written`."""
        texts = [p if isinstance(p, str) else spoken(p.evaluate(context)) for p in self.parts]
        values = tuple([text for text, p in zip(texts, self.parts, strict=True) if _varies(p)])
        return "".join(texts)[:MAX_LENGTH], values

    @cached_property
    def written(self) -> str:
        """For a translator. What is fixed, such as a subtree's argument, is filled in."""
        words = (p if isinstance(p, str) else spoken(p.constant) for p in self.parts)
        return "".join(
            f"{{{part}}}" if _varies(part) else each.replace("{", "{{").replace("}", "}}")
            for part, each in zip(self.parts, words, strict=True)
        )


def _varies(part: str | Expression) -> bool:
    return not isinstance(part, str) and not part.is_constant


def read_template(written: Document, scope: Scope) -> Template:
    if not isinstance(written, Scalar):
        shape = "a list" if isinstance(written, list) else "a mapping"
        hint = 'put the text in quotes, as in say: "{plan.action} next"'
        raise Mistake(f"YAML reads this text as {shape}", hint, code="wrong-type")
    if not written.strip():
        hint = "write the text; put it in quotes if it starts with '#'"
        raise Mistake("this text is empty", hint, code="empty")
    refuse_long_text(written)
    pieces = filter(None, BRACES.split(written.strip()))
    return Template(
        tuple(read_each(pieces, lambda piece: _part(piece, written.spot, scope))), written.spot
    )


def _part(piece: str, spot: Spot, scope: Scope) -> str | Expression:
    if piece in ("{", "}"):
        raise Mistake(f"this '{piece}' has no partner", f"write '{piece * 2}' for a brace")
    if piece in ("{{", "}}"):
        return piece[0]
    if not piece.startswith("{"):
        return piece
    column = spot.source.line(spot.line).find(piece, spot.column - 1, spot.column + MAX_LENGTH)
    if column >= 0:
        spot = Spot(spot.source, spot.line, column + 2)
    written = Scalar.at(spot, piece[1:-1].strip())
    try:
        return compile_expression(written, None, scope)
    except Mistake:
        if written not in scope.parameters:
            raise
        return compile_expression(written, TEXT, scope)
