"""The slots of each kind of file, from its top down."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from py_trees.composites import Composite

from ...behaviours.plugins.game_file import GameFile
from ...behaviours.sections.learners import Classifier, Locator, NGram, Placer
from ...behaviours.sections.opinions import Observation, WrittenOpinion
from ...behaviours.sections.orders import WrittenOrder
from ...engine.contract import Game
from ...engine.nodes import Node, Subtree
from ...engine.reading import fold
from ...engine.tree import Vocabulary
from ...engine.tree.events import Remember
from ...engine.tree.shapes import Common
from ...engine.tree.subtrees import Definition
from ...games.kit.level import Level
from ...learners import CLASSIFIERS
from ..declared import prose
from ..schema import COMMON_DOCS, FILE_KEYS
from ..splicing import Piece
from .slots import Slot, listed, record, slots_of, table

LEARNERS = (Classifier, NGram, Placer, Locator)
NODE, FILE, ARGUMENT = Slot("node"), Slot(holds="file"), Slot(holds="argument")
_TYPES = ("place", "entity", "number", "text", "boolean")
_START = Slot(
    holds="start",
    doc="A starting value, which sets its type; or a type, and it starts absent.",
    choices=(
        *(f"{{type: {kind}}}" for kind in _TYPES),
        "{type: list, of: place}",
        "{one_of: [calm, angry]}",
    ),
)
_NODE_KEYS = {
    "is": Slot(holds="pole"),
    "with": table("action parameter", ARGUMENT),
    "stub": listed(Slot(choices=("success", "failure", "running"))),
}
_SUBTREE_KEYS = {
    "with": table("parameter", ARGUMENT),
    "fixed": table("parameter", ARGUMENT),
    "into": table("parameter", Slot(holds="variable")),
}


class Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._own: dict[type[Node], dict[str, Slot]] = {}

    def file(self, kind: str, game: Game | None) -> Slot:
        if kind == "tree":
            return self._tree
        if kind == "game":
            return record(GameFile)
        if kind == "level":
            level = game.playable().level if game and game.playable else Level
            return record(level, game=Slot(holds="game"), player=Slot(holds="player"))
        if kind == "tests":
            from ..treetests.language import Suite

            return record(Suite, tree=FILE)
        from ..study.file import Entry, StudyFile, TuningFile

        trees = replace(listed(record(Entry, tree=FILE)), holds="file")
        model = TuningFile if kind == "tuning" else StudyFile
        return record(model, tree=FILE, trees=trees, players=listed(Slot(holds="player")))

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
            keys = slots_of(node.Params, **(_SUBTREE_KEYS if node is Subtree else _NODE_KEYS))
            main = keys.pop(node.key, Slot(holds="nothing"))
            if issubclass(node, Composite):
                main = Slot("node", may_be_list=True, role=node.ChildParams)
            self._own[node] = {node.key: replace(main, doc=prose(node)), **keys}
        return self._own[node]

    def keys(self, slot: Slot, piece: Piece | None) -> Mapping[str, Slot]:
        """The keys that this mapping may have. A node with no type may have that of any type."""
        if slot.shape != "node":
            return slot.keys(piece)
        if node := self.type_of(piece):
            own = self.own_keys(node)
        else:
            own = {t.key: self.own_keys(t)[t.key] for t in self.vocabulary.node_types.values()}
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
        keys = slots_of(Common)
        return {key: replace(keys[key], doc=doc) for key, doc in COMMON_DOCS.items()}

    @cached_property
    def _tree(self) -> Slot:
        opinion = record(
            WrittenOpinion,
            start=Slot(holds="pole"),
            default=Slot(holds="pole"),
            per=ARGUMENT,
            observe=listed(record(Observation)),
        )
        subtree = record(
            Definition,
            tree=NODE,
            params=table("parameter", ARGUMENT, declares=True),
            outputs=table("parameter", _START, declares=True),
        )
        keys = {
            "game": Slot(holds="game"),
            "include": listed(FILE),
            "variables": table("variable", _START, declares=True),
            "shared": table("shared", _START, declares=True),
            "events": listed(record(Remember)),
            "opinions": table("opinion", opinion, declares=True),
            "orders": table("order", record(WrittenOrder), declares=True),
            "learners": table("learner", Slot("record", keys=_learner_keys), declares=True),
            "subtrees": table("subtree", subtree, declares=True),
            "tree": NODE,
            "background": listed(NODE),
        }
        keys = {key: replace(keys.get(key, Slot()), doc=doc) for key, doc in FILE_KEYS.items()}
        return Slot("record", keys=lambda _: keys)


_UNKNOWN = Slot(holds="unknown")


def _learner_keys(entry: Piece | None) -> dict[str, Slot]:
    """Those of its kind; until it has one, the key that starts each kind."""
    given = {
        "classifier": Slot(choices=tuple(CLASSIFIERS)),
        "locate_by": listed(Slot(holds="feature")),
    }
    written = entry.entries().keys() if entry else set()
    starts = {}
    for kind in LEARNERS:
        [key] = kind.bare
        keys = slots_of(kind, **given)
        if fold(key) in written:
            return keys
        starts[key] = replace(keys[key], doc=f"{prose(kind)} {keys[key].doc}", is_required=False)
    fitting = (kind for kind in LEARNERS if {*written} & {*kind.keys()})
    return starts | (slots_of(kind, **given) if (kind := next(fitting, None)) else {})
