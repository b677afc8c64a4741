"""The names that a study may set: variables, `shared.NAME`, `opinion.NAME`, `LEARNER.SETTING`."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.reading import Mistake, Scalar, did_you_mean, fold
from ...engine.tree import Tree
from ...games.kit.overrides import override, starting_opinions
from ...games.kit.setup import Setup, SetupError
from .jobs import OPINION


def settings_of(trees: Sequence[Tree]) -> list[str]:
    names = []
    for tree in trees:
        names += tree.variables
        names += (f"shared.{name}" for name in tree.shared)
        names += (OPINION + name for name in tree.sections["opinions"])
        for name, learner in tree.sections["learners"].items():
            names += (f"{name}.{key}" for key in learner.fields)
    return list(dict.fromkeys(names))


def declares(trees: Sequence[Tree], setting: str) -> bool:
    """Declared names are exact, but a learner's keys are the language's own words."""
    known = settings_of(trees)
    owner, _, key = setting.partition(".")
    if any(owner in tree.sections["learners"] for tree in trees):
        return fold(f"{owner}.{key}") in map(fold, known)
    return setting in known


def check_setting(trees: Sequence[Tree], setting: str, value: Scalar) -> None:
    """Raises `Mistake` unless `pardner run` would accept it."""
    if not declares(trees, setting):
        message = f"{trees[0].name} has no variable, opinion or learner setting '{setting}'"
        hint = did_you_mean(setting, settings_of(trees)) or "the tree declares none"
        raise Mistake(message, hint, code="unknown-name")
    if not setting.startswith(OPINION):
        override(trees, setting, Scalar.at(value.spot, str(value)))
        return
    try:
        starting_opinions(Setup(trees[0], opinions={setting.removeprefix(OPINION): value}), trees)
    except SetupError as error:
        raise Mistake(str(error), code="range") from None
