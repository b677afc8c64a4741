"""Reads a classifier's `features` and `ignore`."""

from __future__ import annotations

from ...engine.expressions import Scope
from ...engine.reading import Document, Entries, Mistake, Scalar, did_you_mean
from ...engine.reading.declaration import describe
from ...engine.reading.mistakes import read_each
from ...learners import Formula
from .fields import each_of
from .recorded_facts import formula


def fact_or_group(written: Document, scope: Scope) -> str:
    known = _facts_and_groups(scope)
    if not isinstance(written, Scalar) or written not in known:
        hint = did_you_mean(str(written), known, f"see 'pardner list {scope.game.name}'")
        if isinstance(written, Scalar) and not written.replace(".", "_").isidentifier():
            hint = "give an expression a name, as in {spare: gold - 100}"
        message = f"{describe(written)} is not a fact or a group that learners see"
        raise Mistake(message, hint, written.spot, "unknown-name")
    return str(written)


def read_features(written: Document, scope: Scope) -> tuple[str | Formula, ...]:
    named: set[str] = set()

    def read_formula(entry: tuple[Scalar, Document]) -> Formula:
        name, expression = entry
        scope.check_new_name(name, "a feature")
        if name in named or name in _facts_and_groups(scope):
            message = f"there is already a feature called '{name}'"
            raise Mistake(message, f"choose another name, such as 'my_{name}'", name.spot)
        named.add(name)
        return formula(str(name), expression, scope)

    def read(item: Document, scope: Scope) -> list[str] | list[Formula]:
        if isinstance(item, Entries):
            return read_each(item.items(), read_formula)
        return [fact_or_group(item, scope)]

    return tuple(each for some in each_of(written, scope, read) for each in some)


def _facts_and_groups(scope: Scope) -> list[str]:
    paths = (name.split(".") for name in scope.game.features)
    return list({".".join(path[: end + 1]): None for path in paths for end in range(len(path))})
