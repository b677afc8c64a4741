"""The slots of each kind of file, from its top down."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from py_trees.composites import Composite

from ...behaviours.plugins.game_file import GameFile
from ...engine.contract import Game
from ...engine.nodes import Node
from ...engine.reading import fold
from ...engine.tree import Vocabulary
from ...engine.tree.file_keys import file_keys
from ...engine.tree.shapes import Common
from ...games.kit.level import Level
from ..declared import prose
from ..splicing import Piece
from .slots import Slot, slot_of, slots_of

_UNKNOWN = Slot(holds="unknown")


class Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._own: dict[type[Node], dict[str, Slot]] = {}

    def file(self, kind: str, game: Game | None) -> Slot:
        if kind == "tree":
            return self._tree
        if kind == "game":
            return slot_of(GameFile)
        if kind == "level":
            return slot_of(game.playable().level if game and game.playable else Level)
        if kind == "tests":
            from ..treetests.language import Suite

            return slot_of(Suite)
        from ..study.file import StudyFile, TuningFile

        return slot_of(TuningFile if kind == "tuning" else StudyFile)

    def type_of(self, node: Piece | None) -> type[Node] | None:
        if node is None:
            return None
        node, types = node.target or node, self.vocabulary.node_types
        words = [fold(node.text)] if node.kind == "text" else node.entries()
        found = [types[word] for word in words if word in types]
        # A plug-in's leaf may have a parameter that is named like a node.
        return max(found, key=lambda each: len({*each.Params.keys()} & {*words}), default=None)

    def own_keys(self, node: type[Node]) -> Mapping[str, Slot]:
        """The key that names its type, and then its parameters."""
        if node not in self._own:
            keys = dict(slots_of(node.Params))
            main = keys.pop(node.key, Slot(holds="nothing"))
            if issubclass(node, Composite):
                main = Slot("node", may_be_list=True, role=node.ChildParams)
            self._own[node] = {node.key: replace(main, doc=prose(node)), **keys}
        return self._own[node]

    def main(self, node: type[Node]) -> Slot:
        """What the key that names its type holds."""
        return self.own_keys(node)[node.key]

    def keys(self, slot: Slot, piece: Piece | None) -> Mapping[str, Slot]:
        """The keys that this mapping may have. A node with no type may have that of any type."""
        if slot.shape != "node":
            return slot.keys(piece)
        if node := self.type_of(piece):
            own = self.own_keys(node)
        else:
            own = {t.key: self.main(t) for t in self.vocabulary.node_types.values()}
        return {**own, **self.common, **own, **(slots_of(slot.role) if slot.role else {})}

    def below(self, slot: Slot, parent: Piece, child: Piece) -> Slot:
        if parent.kind == "list":
            return replace(slot, may_be_list=False)
        if child.name == "<<":
            return slot
        if slot.each:
            return slot.each
        keys = self.keys(slot, parent)
        return next((keys[key] for key in keys if fold(key) == fold(child.name)), _UNKNOWN)

    @cached_property
    def common(self) -> dict[str, Slot]:
        return slots_of(Common)

    @cached_property
    def _tree(self) -> Slot:
        keys = {}
        for name, key in file_keys(self.vocabulary).items():
            slot = slot_of(key.takes)
            slot = Slot("table", key.names, each=slot, declares=True) if key.names else slot
            keys[name] = replace(slot, doc=prose(key.doc or ""))
        return Slot("record", keys=lambda _: keys)
