"""Works out which facts a party's trees can read, so that a game need send no others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ...behaviours.plugins.leaf import PluginLeaf
from ...engine.contract import Game
from ...engine.contract.facts import Fact, Type, feature_names, walk
from ...engine.tree import Tree
from ...learners import ClassifierSettings, LocatorSettings, PlacerSettings

# Where an entity is, and what a trace calls it.
_ALWAYS = ("place", "name", "kind")
_MOST_FACTS = 20_000


def read_and_unread(game: Game, trees: Iterable[Tree]) -> tuple[list[str], list[str]]:
    """A member that is named on any entity counts on all that are read, since a variable or `it`
    may hold any of them."""
    names = [name for name, _ in zip(_names(game.schema), range(_MOST_FACTS), strict=False)]
    read = {name for tree in trees for name in _read_by(tree, names)}
    return [each for each in names if each in read], [each for each in names if each not in read]


def _read_by(tree: Tree, names: list[str]) -> Iterator[str]:
    if any(issubclass(node.type, PluginLeaf) for node in tree.nodes()):
        yield from names
    facts = {name for what, name in tree.used if what == "fact"}
    members = {name for what, name in tree.used if what == "member"}.union(_ALWAYS)
    for name in names:
        first, *rest = name.split(".")
        if first in facts and members.issuperset(rest):
            yield name
    for name in ("me.place", *_learned_from(tree)):
        parts = name.split(".")
        yield from (".".join(parts[: depth + 1]) for depth in range(len(parts)))


def _learned_from(tree: Tree) -> Iterator[str]:
    for learner in tree.sections["learners"].values():
        if isinstance(learner.settings, ClassifierSettings):
            yield from tree.game.features
        elif isinstance(learner.settings, LocatorSettings):
            yield from learner.settings.locate_by
        elif isinstance(learner.settings, PlacerSettings):
            yield from _of_listed_entities(tree.game)


def _of_listed_entities(game: Game) -> Iterator[str]:
    """Any of them may be offered as a target."""
    for name, fact in walk(game.schema):
        if (item := fact.type.item) and item.kind == "entity":
            yield from (f"{name}.{member}" for member in ("place", *feature_names(item.fields, ())))


def _names(
    facts: Mapping[str, Fact], prefix: str = "", inside: tuple[Type, ...] = ()
) -> Iterator[str]:
    """The facts of a list's items are named as if it were one of them."""
    for name, fact in facts.items():
        yield prefix + name
        if (held := fact.type.item or fact.type) not in inside:
            yield from _names(held.fields, f"{prefix}{name}.", (*inside, held))
