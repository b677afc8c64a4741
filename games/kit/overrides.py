"""Checks the starting values that a user or a level gives for variables, learners and
opinions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...behaviours.sections import LearnersSection
from ...engine.expressions import Scope
from ...engine.expressions.parse import quantity
from ...engine.reading import (
    Entries,
    Mistake,
    Report,
    Scalar,
    Source,
    Spot,
    did_you_mean,
)
from ...engine.reading.declaration import choose
from ...engine.reading.words import same_word
from ...engine.tree import Tree
from ...engine.tree.variables import literal
from .setup import Setup, SetupError

_OUTSIDE = Spot(Source("", b""))


def starting_variables(setup: Setup, trees: Sequence[Tree]) -> dict[str, Any]:
    values = {}
    for name, text in setup.variables.items():
        try:
            values |= override(trees, name, Scalar.at(_OUTSIDE, str(text)))
        except Mistake as mistake:
            if setup.save is not None:
                continue  # the tree has been edited since
            raise SetupError(f"can't set {name}: {mistake.message}", mistake.hint) from None
    return values


def override(trees: Sequence[Tree], name: str, written: Scalar) -> dict[str, Any]:
    """What `--set` gives a party for a variable, or for a setting such as `habits.classifier`."""
    learner_name, _, key = name.partition(".")
    tree = next((tree for tree in trees if learner_name in tree.sections["learners"]), None)
    if tree is None:
        return {name: variable_value(trees, name, written)}
    learner = tree.sections["learners"][learner_name]
    key = choose(key, tuple(learner.fields))
    is_list = written.startswith("[") and written.endswith("]")
    # The setting is read as a learner's whole declaration, which needs a key to tell its kind.
    entries = {**learner.kind.bare, key: written[1:-1] if is_list else written}
    entry = Entries.at(_OUTSIDE)
    entry.update({Scalar.at(_OUTSIDE, k): Scalar.at(_OUTSIDE, v) for k, v in entries.items()})
    report, section = Report(), LearnersSection(learner.plugins)
    changed = section.read(Scalar.at(_OUTSIDE, learner_name), entry, Scope(tree.game), report)
    if changed is None:
        raise Mistake(report.problems[0].message, report.problems[0].hint)
    field = learner.fields[key]
    return {f"{learner_name}.{field}": getattr(changed.settings, field)}


def variable_value(trees: Sequence[Tree], name: str, written: Scalar) -> Any:
    declared = {key: each for tree in trees for key, each in tree.variables.items()}
    declared |= {f"shared.{key}": each for tree in trees for key, each in tree.shared.items()}
    if name not in declared:
        hint = did_you_mean(name, declared) or "the tree declares none"
        if f"shared.{name}" in declared:
            hint = f"did you mean 'shared.{name}'?"
        elif any(name.removeprefix("opinion.") in tree.sections["opinions"] for tree in trees):
            hint = "it is an opinion; on the command line, use --opinion NAME=VALUE"
        raise Mistake(f"unknown variable '{name}'", hint)
    return literal(written, declared[name].type)


def starting_opinions(setup: Setup, trees: Sequence[Tree]) -> dict[str, float]:
    declared = {key: each for tree in trees for key, each in tree.sections["opinions"].items()}
    values = {}
    for name, given in setup.opinions.items():
        try:
            values[name] = _opinion_value(declared, name, given)
        except SetupError:
            if setup.save is None:
                raise
    return values


def _opinion_value(declared: Mapping[str, Any], name: str, given: float | str) -> float:
    if name not in declared:
        hint = did_you_mean(name, declared) or "the tree declares none"
        raise SetupError(f"there is no opinion called '{name}'", hint)
    low, high = declared[name].settings.poles
    try:
        pole = given if given in (low, high) else same_word(str(given), (low, high))
        number = quantity({low: "0", high: "2"}.get(pole or "", str(given)))
    except Mistake:
        number = None
    if number is None or number[1] or not 0 <= number[0] <= 2:
        raise SetupError(f"{name} can't be '{given}'", f"give 0 to 2, {low} or {high}")
    return float(number[0])
