"""From an expression's text to a syntax tree, within the limits."""

from __future__ import annotations

import ast
import functools
import keyword
import re
import warnings

from ..reading import Document, Items, Mistake, Scalar
from ..reading.mistakes import echo
from .runtime import LARGEST_NUMBER

MAX_LENGTH = 1000
MAX_DEPTH = 50

_QUANTITY = re.compile(
    r"([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?)\s*(s|ms|%)?", re.IGNORECASE
)
_DIVISORS = {"": 1, "s": 1, "ms": 1000, "%": 100}
_RESERVED = sorted(set(keyword.kwlist) - {"not", "True", "False", "None"})
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_SLIPS = (
    (r"&&", "write 'and' instead of '&&'"),
    (r"\|\|", "write 'or' instead of '||'"),
    (r"!(?!=)", "write 'not' instead of '!'"),
    (r"=>|=<|<>|===|[≥≤≠]", "the comparisons are == != < <= > >="),
    (r"[-+*/]=|\+\+", "write the whole sum, as in {count: count + 1}"),
    (r"(?<![=<>!])=(?!=)", "write '==' to compare"),
    (r"\b(AND|OR|NOT|And|Or|Not)\b", "write 'and', 'or' and 'not' in lower case"),
    (r"\d\s*(%|ms\b|s\b)", "units work on a lone number only; in a formula write 0.5 for 50%"),
    (r"\d\s*(sec|min|[mh]\b)|\d:\d\d$", "write seconds as 2, 2s or 500ms"),
    (r"[−–—×÷]", "write + - * / with the keyboard's own signs"),
    (r"(?<![\w.])0\d", "in a formula, write a number with no 0 before it"),
    (r"\?", "write 'a if condition else b'"),
    (r":", "to shorten a number, write round(x, 1)"),
    (r"[=,\[]\s*(" + "|".join(_RESERVED) + r")\b", "this word is reserved; put it in quotes"),
    (r"[=!]=\s*\w+ (?!and|or|if|else)\w", "put text of several words in quotes"),
    (r"[“”‘’]", "use straight quotes"),
    (r"^\s*[<>]", "a comparison needs its left side, as in 'gold > 3'"),
)


def as_scalar(written: Document, wants_place: bool) -> Scalar:
    """A YAML list stands for a list in an expression, or for a place where one is wanted."""
    if isinstance(written, Items):
        return Scalar.at(written.spot, _list_text(written, wants_place))
    if not isinstance(written, Scalar):
        hint = "write it right after the colon; put text that has ': ' or '{' in quotes"
        if wants_place:
            hint = "write a place as [3, 4]"
        raise Mistake("expected an expression, not a mapping", hint, written.spot, "wrong-type")
    if written.mangled:
        raise echo()
    return written


def _list_text(items: Items, as_place: bool) -> str:
    parts, length = [], 0
    for item in items:
        if isinstance(item, Items):
            parts.append(_list_text(item, as_place=True))
        else:
            scalar = as_scalar(item, wants_place=False)
            parts.append(repr(str(scalar)) if scalar.quoted else str(scalar))
        length += len(parts[-1]) + 2
        if length > MAX_LENGTH:
            break
    return ("place({})" if as_place else "[{}]").format(", ".join(parts))


def quantity(text: str) -> tuple[float, str] | None:
    """A lone number such as `010`, `500ms` or `90%`, and its unit."""
    match = _QUANTITY.fullmatch(text.strip()) if len(text) <= MAX_LENGTH else None
    if match is None:
        return None
    unit = (match[2] or "").lower()
    return bounded(float(match[1]) / _DIVISORS[unit]), unit


def bounded(number: float) -> float:
    if not abs(number) <= LARGEST_NUMBER:
        raise Mistake("this number is too large", "keep numbers within ±1e15", code="too-large")
    return int(number) if number == int(number) else number


def refuse_long_text(text: str) -> None:
    if len(text) > MAX_LENGTH:
        message = f"this text is longer than the limit of {MAX_LENGTH:,} characters"
        raise Mistake(message, "shorten it", code="too-large")


def parse(written: Scalar) -> ast.expr:
    text = " ".join(written.strip().splitlines())
    if not text:
        hint = "write a value or a condition"
        if written.block:
            hint = "YAML reads a leading '>' as a block of text; write 'gold > 3', not '>3'"
        raise Mistake("this expression is empty", hint, code="empty")
    return _parsed(text)


# A subtree is checked for each use, and an editor checks the same file after each keystroke.
@functools.lru_cache(maxsize=2048)
def _parsed(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        message = f"this expression is longer than the limit of {MAX_LENGTH:,} characters"
        raise Mistake(message, "split it with a variable or a second check", code="too-large")
    if "#" in text and "#" in _QUOTED.sub("", text):
        # Python would take the rest for a comment, and drop it without a word.
        hint = "a comment starts with a space and '#', outside any quotes or block of text"
        raise Mistake("an expression can't have '#' in it", hint, code="expression")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except (SyntaxError, ValueError) as error:
        if "too many nested" in str(error):
            raise _too_deep() from None
        hint = next((hint for slip, hint in _SLIPS if re.search(slip, text)), None)
        cause = getattr(error, "msg", str(error))
        is_plain = re.match("invalid character|.* never closed|unmatched|unterminated", cause)
        raise Mistake(
            "can't read this expression" + (f": {cause.partition(' (det')[0]}" if is_plain else ""),
            hint or "look for a missing operator, value or bracket",
            code="expression",
        ) from None
    if len(text) >= MAX_DEPTH:  # each level takes a character at least
        _check_depth(tree)
    return tree


def _check_depth(tree: ast.expr) -> None:
    level: list[ast.AST] = [tree]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.expr)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Mistake:
    message = f"this expression is nested more deeply than the limit of {MAX_DEPTH} levels"
    return Mistake(message, "split it with a variable", code="too-deep")
