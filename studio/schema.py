"""A JSON Schema of tree files, made from their grammar.

It is for completion and hover text. It knows nothing of expressions; `pardner check` does.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engine.contract import Game
from ..engine.tree import Vocabulary
from .assist.grammar import Grammar
from .assist.slots import EXPRESSIONS, Slot, slots_of
from .catalogue import place_words

Schema = dict[str, Any]

# The field decides a scalar's type, so `name: 7` and `reactive: no` are both right.
_SCALAR = {"type": ["string", "number", "boolean", "null"]}


def tree_schema(vocabulary: Vocabulary, game: Game | None) -> Schema:
    grammar = Grammar(vocabulary)
    writer = _Writer(grammar, game)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A Pardner tree for {game.name}" if game else "A Pardner tree",
        **writer.of(grammar.file("tree", game)),
        "definitions": writer.definitions(),
    }


def _ref(name: str) -> Schema:
    # Draft 7 ignores what stands beside a reference, such as a description.
    return {"allOf": [{"$ref": f"#/definitions/{name}"}]}


def _choices(docs: Mapping[str, str], is_closed: bool) -> Schema:
    listed = {"type": "string", "enum": list(docs), "enumDescriptions": list(docs.values())}
    return _SCALAR if not docs else listed if is_closed else {"anyOf": [listed, _SCALAR]}


class _Writer:
    def __init__(self, grammar: Grammar, game: Game | None) -> None:
        self._grammar = grammar
        self._names = {
            "action": {name: each.doc for name, each in game.actions.items()} if game else {},
            "event": {name: each.doc for name, each in game.events.items()} if game else {},
            "feature": dict.fromkeys(game.features if game else (), ""),
            "game": dict.fromkeys(grammar.vocabulary.games, ""),
        }
        asks = place_words(game) if game else []
        self._asks = "".join(f"\n\n`{each['name']}`: {each['doc']}" for each in asks)

    def definitions(self) -> Schema:
        types = self._grammar.vocabulary.node_types.values()
        shared = dict(self._grammar.common)
        for node in types:
            shared |= slots_of(node.ChildParams) if node.ChildParams else {}
        nodes, bare = [], {}
        for node in types:
            keys = self._grammar.own_keys(node)
            main, schema = keys[node.key], self._record(keys, is_in_node=True)
            if main.shape == "node":
                schema["properties"][node.key] |= {"type": "array", "minItems": 1}
            elif not schema["required"]:
                bare[node.key] = main.doc
            properties = {key: _ref(f"key-{key}") for key in shared} | schema["properties"]
            required = sorted({node.key, *schema["required"]})
            nodes.append(
                schema | {"title": node.key, "properties": properties, "required": required}
            )
        return {
            **{kind: _choices(docs, kind == "event") for kind, docs in self._names.items()},
            "node": {"anyOf": [*nodes, _choices(bare, is_closed=True)]},
            **{f"key-{key}": self.of(slot, is_in_node=True) for key, slot in shared.items()},
        }

    def of(self, slot: Slot, is_in_node: bool = False) -> Schema:
        schema = self._one(slot, is_in_node)
        if slot.may_be_list and schema:
            schema = {"anyOf": [{"type": "array", "items": schema}, schema, {"type": "null"}]}
        doc = slot.doc + self._asks * (slot.holds == "query")
        return {**schema, "description": doc, "markdownDescription": doc} if doc else schema

    def _one(self, slot: Slot, is_in_node: bool) -> Schema:
        if slot.shape == "node":
            return _ref("node")
        if slot.each:
            return {"type": ["object", "null"], "additionalProperties": self.of(slot.each)}
        if slot.shape == "record":
            kinds = [slots_of(kind) for kind in slot.kinds] or [slot.keys(None)]
            records = [self._record(keys, is_in_node) for keys in kinds]
            return {"anyOf": records} if slot.kinds else records[0]
        if slot.holds in (*EXPRESSIONS, "start", "nothing"):
            return {}
        if slot.holds == "event" and is_in_node:  # it may be a subtree's parameter
            return _choices(self._names["event"], is_closed=False)
        if slot.holds in self._names:
            return _ref(slot.holds)
        return _choices(dict.fromkeys(slot.choices, ""), slot.is_closed)

    def _record(self, keys: Mapping[str, Slot], is_in_node: bool) -> Schema:
        required = [key for key, slot in keys.items() if slot.is_required]
        return {
            "type": "object" if required or is_in_node else ["object", "null"],
            "properties": {key: self.of(slot, is_in_node) for key, slot in keys.items()},
            "required": required,
            "additionalProperties": False,
        }
