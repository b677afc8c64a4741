"""Works out which facts a party's trees can read. A game need send no others, and a trace keeps
no others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ...engine.contract import Game
from ...engine.contract.facts import PLACE, Fact, Type, feature_names, type_of, walk
from ...engine.tree import Tree
from ...learners import ClassifierSettings, LocatorSettings, PlacerSettings

# Where an entity is, and what a trace calls it.
_ALWAYS = ("place", "name", "kind")
_MOST_FACTS = 20_000
# A game with more has them recorded only when a classifier is asked.
FEW_FEATURES = 20


def read_and_unread(game: Game, trees: Iterable[Tree]) -> tuple[list[str], list[str]]:
    """A member that is named on any entity counts on all that are read, since a variable or `it`
    may hold any of them."""
    names = _all_names(game.schema, 1)
    read = {name for tree in trees for name in _read_by(tree, names, with_features=True)}
    return [each for each in names if each in read], [each for each in names if each not in read]


def views_of(game: Game) -> dict[str, Mapping[str, Fact]]:
    """What a recording reads: a companion's facts, the player's, a glance at those on a tick when
    the player does nothing, a tile's, and those of any entity that a companion holds."""
    fields = [type_of(each) for event in game.events.values() for each in event.fields.values()]
    held, waiting, seen = (
        {"place": Fact(PLACE)},
        [*fields, Type("group", None, {**game.schema})],
        [],
    )
    while waiting:
        type_ = waiting.pop()
        if (type_ := type_.item or type_) not in seen:
            seen.append(type_)
            waiting += (fact.type for fact in type_.fields.values())
            held = type_.fields | held if type_.kind == "entity" else held
    actors = dict.fromkeys(("own", "player", "glance"), game.schema)
    return {**actors, "tile": game.place_facts, "held": held}


def to_record(game: Game, trees: Iterable[Tree]) -> dict[str, list[str]]:
    """The names that these trees can read, in each of the game's views."""
    views = views_of(game)
    names = {view: _all_names(facts, 2) for view, facts in views.items()}
    read: dict[str, set[str]] = {view: set() for view in names}
    has_few = len(game.features) <= FEW_FEATURES
    for tree in trees:
        read["own"].update(_read_by(tree, names["own"], has_few))
        read["player"].update(_read_by(tree, names["player"], with_features=True))
        is_expected = has_few and _expects(tree)
        read["glance"].update(read["player"] if is_expected else _with_owners(["me.place"]))
        for view in ("tile", "held"):
            read[view].update(_named_by(tree, names[view], "member"))
        if has_learner(tree, PlacerSettings):
            read["tile"].update(_with_owners(game.place_features))
            read["held"].update(feature_names(views["held"], ()))
    return {view: [each for each in names[view] if each in read[view]] for view in names}


def has_learner(tree: Tree, *kinds: type) -> bool:
    return any(isinstance(each.settings, kinds) for each in tree.sections["learners"].values())


def _expects(tree: Tree) -> bool:
    """Whether it asks what the player will do next."""
    roles = (getattr(node.params, "role", None) for node in tree.nodes())
    return ("function", "player_next") in tree.used or "complement" in roles


def _read_by(tree: Tree, names: list[str], with_features: bool) -> Iterator[str]:
    yield from _named_by(tree, names, "fact")
    yield from _with_owners(["me.place"])
    for learner in tree.sections["learners"].values():
        if isinstance(learner.settings, ClassifierSettings) and with_features:
            yield from _with_owners(tree.game.features)
        elif isinstance(learner.settings, LocatorSettings):
            yield from _with_owners(learner.settings.locate_by)
        elif isinstance(learner.settings, PlacerSettings):
            yield from _with_owners(_of_listed_entities(tree.game))


def _of_listed_entities(game: Game) -> Iterator[str]:
    """Any of them may be offered as a target."""
    for name, fact in walk(game.schema):
        if (item := fact.type.item) and item.kind == "entity":
            yield from (f"{name}.{member}" for member in ("place", *feature_names(item.fields, ())))


def _named_by(tree: Tree, names: list[str], first_is: str) -> list[str]:
    if any(hasattr(node.type, "behaviour_type") for node in tree.nodes()):
        return names  # a plug-in's leaf may read any
    members = {name for what, name in tree.used if what == "member"}.union(_ALWAYS)
    firsts = {name for what, name in tree.used if what == "fact"} if first_is == "fact" else members
    parts = ((name, *name.split(".")) for name in names)
    return [name for name, first, *rest in parts if first in firsts and members.issuperset(rest)]


def _with_owners(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        parts = name.split(".")
        yield from (".".join(parts[: depth + 1]) for depth in range(len(parts)))


def _all_names(facts: Mapping[str, Fact], times: int) -> list[str]:
    """The facts of a list's items are named as if it were one of them. A class that can hold its
    own kind is opened so many `times`."""

    def names(facts: Mapping[str, Fact], prefix: str, inside: tuple[Type, ...]) -> Iterator[str]:
        for name, fact in facts.items():
            yield prefix + name
            if inside.count(held := fact.type.item or fact.type) < times:
                yield from names(held.fields, f"{prefix}{name}.", (*inside, held))

    return list(islice(names(facts, "", ()), _MOST_FACTS))
