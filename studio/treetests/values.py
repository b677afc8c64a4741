"""The values in a test file, each checked against the tree that is under test."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from ...behaviours.party.reloading import files_of
from ...behaviours.sections.fields import each_of
from ...behaviours.shipped import LIBRARY
from ...engine.context import Clock
from ...engine.contract.facts import BOOLEAN, PLACE, Type
from ...engine.expressions import Expression, Scope, compile_expression, reads
from ...engine.expressions.namespaces import NAMESPACES
from ...engine.expressions.parse import quantity
from ...engine.expressions.translations import BUILT_IN_FUNCTIONS
from ...engine.reading import Document, Entries, Items, Mistake, Report, Scalar
from ...engine.reading.declaration import describe
from ...engine.reading.mistakes import read_each
from ...engine.tree import Library, Tree
from ...engine.tree.defines import read_defines
from ...engine.tree.includes import Gatherer
from ...engine.tree.variables import literal
from ...games.kit.overrides import starting_opinions, variable_value
from ...games.kit.setup import Setup, SetupError
from ..node_names import find_nodes, node_hint

MAX_SECONDS = 3600
MAX_SEEDS = 1000
_TICKS = re.compile(r"(\d{1,9}) ?ticks?", re.IGNORECASE)
_KEYED = re.compile(r"(\w+)\[(.+)\]")
Value = TypeVar("Value")


@dataclass(frozen=True, kw_only=True)
class Subject(Scope):
    """The tree under test, and all that an expression in it could name."""

    tree: Tree = field(repr=False)

    @classmethod
    def of(cls, tree: Tree) -> Subject:
        parts = Gatherer(tree.vocabulary, Library(LIBRARY.shipped, files_of(tree)), Report())
        tables = parts.gather(tree.sources[tree.name]).tables
        subject = cls(
            tree.game,
            dict(tree.variables),
            dict(tree.shared),
            sections={key: dict(declared) for key, declared in tree.sections.items()},
            namespaces={name: NAMESPACES[name] for name in ("shared", "level")},
            functions=dict(BUILT_IN_FUNCTIONS),
            tree=tree,
        )
        read_defines(tables["define"], subject, Report())
        for section in tree.vocabulary.sections:
            section.announce(tables[section.key], subject)
        return subject


@dataclass(frozen=True)
class Nodes:
    """The nodes that one name stands for."""

    name: str
    indexes: frozenset[int]


def text(written: Document, what: str) -> Scalar:
    if not isinstance(written, Scalar) or written.blank:
        raise Mistake(f"expected {what}, not {describe(written)}", f"write {what}", written.spot)
    return written


def entries(written: Document, read: Callable[[Scalar, Document], Value]) -> list[Value]:
    """Reads each entry of a mapping, and reports the mistakes in all of them."""
    if not isinstance(written, Entries):
        message = f"expected 'name: value' lines, not {describe(written)}"
        raise Mistake(message, "write them below, indented, or as {name: value}", written.spot)

    def read_entry(name: Scalar) -> Value:
        try:
            return read(name, written[name])
        except Mistake as mistake:
            mistake.spot = mistake.spot or name.spot
            raise

    return read_each(written, read_entry)


def fixed(written: Document, type_: Type) -> Any:
    try:
        return literal(written, type_)
    except Mistake as mistake:
        if "starting value" in mistake.hint:
            mistake.hint = "write the value itself, such as 3, true or [4, 7]"
        raise


def condition(written: Document, scope: Scope) -> Expression:
    expression = compile_expression(written, BOOLEAN, scope)
    if expression.is_random:
        raise Mistake("a test's condition can't be random", "try it over several 'seeds' instead")
    return expression


def _nodes(written: Document, subject: Any) -> Nodes:
    if isinstance(written, Entries):
        raise Mistake("YAML reads this name as a mapping", "put it in quotes, as in 'do: heal'")
    name = text(written, "a node's name")
    if found := find_nodes(subject.tree, name):
        return Nodes(str(name), frozenset(node.index for node in found))
    message = f"{subject.tree.name} has no node '{name}'"
    raise Mistake(message, node_hint([subject.tree], name), code="unknown-name")


def _ticks(written: Document, scope: Scope) -> int:
    given, clock = text(written, "a length of time"), Clock(scope.game.ticks_per_second)
    if match := _TICKS.fullmatch(given.strip()):
        ticks = int(match[1])
    elif (seconds := quantity(given)) and seconds[1] != "%":
        ticks = clock.after(seconds[0])
    else:
        raise Mistake(f"'{given}' is not a length of time", "write 2, 2s, 500ms or 3 ticks")
    if not 0 < ticks <= clock.after(MAX_SECONDS):
        message = f"a length of time is from one tick to {MAX_SECONDS} seconds"
        raise Mistake(message, "change it", code="range")
    return ticks


def _seed(written: Document, scope: Scope) -> int:
    if not re.fullmatch(r"\d{1,18}", text(written, "a whole number")):
        raise Mistake(f"'{written}' is not a whole number", "write a count, or a list of seeds")
    return int(str(written))


def _seeds(written: Document, scope: Scope) -> tuple[int, ...]:
    is_list = isinstance(written, Items) or "," in written
    seeds = each_of(written, scope, _seed) if is_list else range(_seed(written, scope))
    if not 0 < len(seeds) <= MAX_SEEDS:
        raise Mistake(f"a test runs on 1 to {MAX_SEEDS} seeds", "change it", code="range")
    return tuple(dict.fromkeys(seeds))


def _opinions(written: Document, subject: Any) -> dict[tuple[str, str | None], float]:
    def read(key: Scalar, value: Document) -> tuple[tuple[str, str | None], float]:
        keyed = _KEYED.fullmatch(key)
        name, about = (keyed[1], keyed[2]) if keyed else (str(key), None)
        tree, given = subject.tree, text(value, "a number or a pole")
        try:
            number = starting_opinions(Setup(tree, opinions={name: given}), [tree])[name]
        except SetupError as error:
            message, _, hint = str(error).rpartition("; ")
            raise Mistake(message, hint) from None
        if about is not None and not tree.sections["opinions"][name].is_keyed:
            raise Mistake(f"'{name}' has one value, as it has no 'per'", f"remove '[{about}]'")
        return (name, about), number

    return dict(entries(written, read))


def _variables(written: Document, subject: Any) -> dict[str, str]:
    def read(name: Scalar, value: Document) -> tuple[str, str]:
        given = text(value, "a single value")
        variable_value([subject.tree], name, given)
        return str(name), str(given)

    return dict(entries(written, read))


Text = Annotated[Scalar, reads(lambda written, scope: text(written, "some text"))]
Check = Annotated[Expression, reads(condition)]
NodeName = Annotated[Nodes, reads(_nodes)]
Ticks = Annotated[int, reads(_ticks)]
Seeds = Annotated[tuple[int, ...], reads(_seeds)]
Where = Annotated[Any, reads(lambda written, scope: fixed(written, PLACE))]
Opinions = Annotated[dict[tuple[str, str | None], float], reads(_opinions)]
Variables = Annotated[dict[str, str], reads(_variables)]
