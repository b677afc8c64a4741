"""One file as it is being written: what may stand at each place in it, and what may be named."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath

from ...behaviours.places.query import about
from ...engine.contract.facts import PLACE, Type
from ...engine.expressions import Scope, compile_expression
from ...engine.modifiers.for_each import read_each
from ...engine.nodes import Sequence, States
from ...engine.nodes.transitions import with_states
from ...engine.reading import Entries, LoadError, Mistake, Report, Scalar, Source, fold
from ...engine.tree import Library
from ...engine.tree.events import scope_of_event
from ...engine.tree.loading import read_scope
from ...engine.tree.shapes import COMMON_KEYS, INSIDE_FOR_EACH
from ...engine.tree.subtrees import defaults
from ..checking import kind_of
from ..splicing import Layout, Piece
from .grammar import Grammar
from .slots import NOWHERE, Slot


class Sheet:
    """`tree` is the file whose names this one may use, if that is not itself."""

    def __init__(
        self, name: str, layout: Layout, grammar: Grammar, library: Library, tree: str | None = None
    ) -> None:
        self.name, self.layout, self.grammar, self._tree = name, layout, grammar, tree or name
        self.source = Source(name, layout.text.encode(errors="replace"))
        self.library = Library(library.shipped, {**library.stored, name: self.source.data})

    def holding(self, text: str) -> Sheet:
        """This file as it would be with that text."""
        return Sheet(self.name, Layout(text), self.grammar, self.library, self._tree)

    @cached_property
    def kind(self) -> str:
        try:
            return kind_of(self.source, self.grammar.vocabulary)
        except LoadError:
            return "tests" if PurePath(self.name).stem.endswith(".test") else "tree"

    @cached_property
    def scope(self) -> Scope:
        """As much as can be read: all that the tree declares, or only its game, or nothing."""
        keys, vocabulary = self.layout.root.entries(), self.grammar.vocabulary
        with suppress(LoadError):
            if self.kind == "tree":
                return read_scope(self.library.open(self._tree), vocabulary, self.library)
            if self.kind not in ("level", "game"):
                subject = self.library.open_beside(self.subjects[0], self.source)
                return read_scope(subject, vocabulary, self.library)
        game = keys["game"].text if "game" in keys else ""
        text = f"game: {game}" if game in vocabulary.games else "format: 1"
        return read_scope(Source(self.name, text.encode()), vocabulary, self.library)

    @cached_property
    def subjects(self) -> list[str]:
        """The trees that a test or a study is about. NAME.test.yaml need not name NAME.yaml."""
        file = PurePath(self.name)
        return trees_named(self.layout.root) or [PurePath(file.stem).stem + file.suffix]

    @cached_property
    def top(self) -> Slot:
        # Only a level's keys depend on its game.
        return self.grammar.file(self.kind, self.scope.game if self.kind == "level" else None)

    def slot(self, piece: Piece) -> Slot:
        if piece.parent is None:
            return self.top
        return self.grammar.below(self.slot(piece.parent), piece.parent, piece)

    def walk(self, piece: Piece | None = None) -> Iterator[tuple[Piece, Slot]]:
        waiting = [(piece or self.layout.root, self.slot(piece or self.layout.root))]
        while waiting:
            yield (found := waiting.pop())
            parent, slot = found
            waiting += [(c, self.grammar.below(slot, parent, c)) for c in parent.children[::-1]]

    def piece_at(self, offset: int) -> Piece | None:
        """The key or the text that is written there."""
        texts = (each for each in self.layout.pieces() if each.kind in ("text", "alias"))
        return next((each for each in texts if each.start <= offset <= each.end), None)

    def scope_at(self, piece: Piece) -> Scope:
        scope, lineage = self.scope, piece.lineage()
        name = subtree_of(piece)
        if name and (definition := scope.sections["subtrees"].get(name.name)):
            scope = defaults(definition, scope, name.name, Report())
            scope = scope if scope.knows("state") else with_states(scope, "", ())
        for above in lineage[1:]:
            scope = self._after_events(above, _with_own_names(above, scope))
        return self.inside_query(piece, scope)

    def _after_events(self, piece: Piece, scope: Scope) -> Scope:
        assert piece.parent is not None
        event = None
        if piece.key:
            keys = piece.parent.entries()
            event = keys.get("event") or keys.get("onevent")
        elif fold(piece.parent.name) == Sequence.key:
            earlier = reversed(piece.parent.children[: piece.position])
            event = next(filter(None, (each.entries().get("onevent") for each in earlier)), None)
        is_key_of_opinion = fold(piece.name) == "per"
        return scope_of_event(event and event.text, scope) if event or is_key_of_opinion else scope

    def inside_query(self, piece: Piece, scope: Scope) -> Scope:
        if self.slot(piece).holds != "query" or piece.parent is None:
            return scope
        among = piece.parent.entries().get("among")
        items = among and type_of(among.text, scope)
        return about((items and items.item) or PLACE, scope, has_likeness=among is None)


def trees_named(owner: Piece) -> list[str]:
    keys = owner.entries()
    named = keys.get("tree") or keys.get("trees")
    items = named.items if named else []
    names = (name for each in items for name in trees_named(each) or each.text.split(","))
    return [name.strip() for name in names if name.strip()]


def item_at(piece: Piece) -> Piece | None:
    """The entry of the `for_each` beside this key, if this key can read its item."""
    each = piece.parent.entries().get("foreach") if piece.parent and piece.key else None
    is_outside = fold(piece.name) in COMMON_KEYS - INSIDE_FOR_EACH
    return next(iter(each.entries().values()), None) if each and not is_outside else None


def _with_own_names(piece: Piece, scope: Scope) -> Scope:
    """Adds the item of a `for_each`, or the `state` of a `states`."""
    if item := item_at(piece):
        items = Scalar.at(NOWHERE, f"({_as_list(item)})")
        with suppress(Mistake):
            scope = read_each(
                Entries.at(NOWHERE, {Scalar.at(NOWHERE, item.name): items}), scope
            ).scope(scope, "")
    if piece.key and fold(piece.name) == States.key:
        names = (each.entries().get("name") for each in piece.children)
        scope = with_states(scope, "", [name.text for name in names if name])
    return scope


def _as_list(piece: Piece) -> str:
    return piece.text or f"[{', '.join(map(_as_list, piece.children))}]"


def subtree_of(piece: Piece) -> Piece | None:
    """The entry under `subtrees` that it is part of."""
    lineage = piece.lineage()
    return lineage[2] if lineage[2:] and fold(lineage[1].name) == "subtrees" else None


def type_of(expression: str, scope: Scope) -> Type | None:
    try:
        return compile_expression(Scalar.at(NOWHERE, f"({expression})"), None, scope).type
    except Mistake:
        return None
