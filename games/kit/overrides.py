"""Checks the starting values that a user or a level gives for variables and opinions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...engine.expressions.parse import quantity
from ...engine.reading import Mistake, Scalar, Source, Spot, did_you_mean
from ...engine.tree import Tree
from ...engine.tree.variables import literal
from .setup import Setup, SetupError

_OUTSIDE = Spot(Source("", b""))


def starting_variables(setup: Setup, trees: Sequence[Tree]) -> dict[str, Any]:
    values = {}
    for name, text in setup.variables.items():
        try:
            values[name] = variable_value(trees, name, Scalar.at(_OUTSIDE, str(text)))
        except Mistake as mistake:
            raise SetupError(f"can't set {name}: {mistake.message}", mistake.hint) from None
    return values


def variable_value(trees: Sequence[Tree], name: str, written: Scalar) -> Any:
    declared = {key: each for tree in trees for key, each in tree.variables.items()}
    declared |= {f"shared.{key}": each for tree in trees for key, each in tree.shared.items()}
    if name not in declared:
        hint = did_you_mean(name, declared) or "the tree declares none"
        raise Mistake(f"unknown variable '{name}'", hint)
    return literal(written, declared[name].type)


def starting_opinions(setup: Setup, trees: Sequence[Tree]) -> dict[str, float]:
    declared = {key: each for tree in trees for key, each in tree.sections["opinions"].items()}
    values = {}
    for name, given in setup.opinions.items():
        if name not in declared:
            hint = did_you_mean(name, declared) or "the tree declares none"
            raise SetupError(f"there is no opinion called '{name}'", hint)
        low, high = declared[name].settings.poles
        try:
            number = quantity({low: "0", high: "2"}.get(given, str(given)))
        except Mistake:
            number = None
        if number is None or number[1] or not 0 <= number[0] <= 2:
            raise SetupError(f"{name} can't be '{given}'", f"give 0 to 2, {low} or {high}")
        values[name] = float(number[0])
    return values
