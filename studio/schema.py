"""A JSON Schema of tree files, made from the declarations.

It is for completion and hover text. It knows nothing of expressions; `pardner check` does.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from py_trees.composites import Composite
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from ..behaviours.leaves import Find
from ..behaviours.sections.learners import Classifier, Locator, NGram, Placer
from ..behaviours.sections.opinions import Observation, WrittenOpinion
from ..behaviours.sections.orders import WrittenOrder
from ..engine.contract import Game
from ..engine.modifiers import MODIFIERS
from ..engine.nodes import COMPOSITES, Node
from ..engine.tree import TREE_FORMAT, Vocabulary
from ..engine.tree.events import Remember
from ..engine.tree.shapes import Common
from ..engine.tree.subtrees import Definition
from ..learners import CLASSIFIERS
from .catalogue import place_words
from .declared import keys_of, prose

Schema = dict[str, Any]

_SCALAR = ["string", "number", "boolean"]
FILE_KEYS = {
    "game": "Whose facts, actions and events this tree uses.",
    "format": "The version of the tree language.",
    "description": "Free text.",
    "include": "Files, or shipped names, whose declarations are merged into this one.",
    "variables": "Names and starting values. Each companion has its own copy.",
    "shared": "Names and starting values, with one copy for the party: `shared.NAME`.",
    "events": "What to remember when something happens, whichever branch is running.",
    "opinions": "What the party makes of the player.",
    "start_with": "A CSV of habits to start with, which the player's own then outweigh.",
    "orders": "What the player can tell a companion to do.",
    "learners": "Classifiers, n-grams, placers and locators, by name.",
    "subtrees": "Named parts that `subtree` nodes use.",
    "think_every": "How often each companion thinks, such as `0.3s`; with none, on every tick.",
    "tree": "The root node.",
    "background": "Nodes ticked after the tree on every tick, and restarted when they end.",
}
COMMON_DOCS = {
    "name": "What traces, diagrams and the game call this node.",
    "note": "Free text.",
    "enabled": "With `false`, it is as if the node were not written. It is still checked.",
    **{modifier.key: prose(modifier) for modifier in MODIFIERS},
}


class _Quiet(GenerateJsonSchema):
    """Expressions have no JSON form, as defaults or as types, and need none."""

    ignored_warning_kinds = {"non-serializable-default", "skipped-choice"}  # noqa: RUF012


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list_of(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item, {"type": "null"}]}


def _named(entry: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": entry}


def _described(schema: Schema, doc: str) -> Schema:
    # Draft 7 ignores what stands beside a reference.
    inner = {"allOf": [schema]} if "$ref" in schema else schema
    return {**inner, "description": doc, "markdownDescription": doc} if doc else inner


def _choices(docs: Mapping[str, str], others: bool) -> Schema:
    """With `others`, any text passes too, such as the name of a subtree's parameter."""
    listed = {"type": "string", "enum": list(docs), "enumDescriptions": list(docs.values())}
    if not docs:
        return {"type": "string"}
    return {"anyOf": [listed, {"type": "string"}]} if others else listed


def _loosened(schema: Any) -> Any:
    """The field decides a scalar's type, so `name: 7` and `reactive: no` are both right."""
    if isinstance(schema, list):
        return list(map(_loosened, schema))
    if not isinstance(schema, dict):
        return schema
    loose = {
        key: _loosened(value) for key, value in schema.items() if key not in ("title", "default")
    }
    if "prefixItems" in loose:
        loose["items"] = loose.pop("prefixItems")
    if loose.get("type") == "boolean":
        return {"anyOf": [loose, {"type": "string"}]}
    if loose.get("type") == "string" and "enum" not in loose:
        loose["type"] = _SCALAR
    return loose


def _mapping(model: type[BaseModel], **replaced: Schema) -> Schema:
    written = model.model_json_schema(schema_generator=_Quiet)["properties"]
    keys = keys_of(model)
    properties = {
        key.name: _described(replaced.get(key.name) or _loosened(written[key.name]), key.doc)
        for key in keys
    }
    required = [key.name for key in keys if key.is_required]
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _node(node: type[Node], shared_keys: list[str], **replaced: Schema) -> Schema:
    schema = _mapping(node.Params, **replaced)
    argument = {"type": ["null", "boolean", "object"]}
    if issubclass(node, Composite):
        argument = {"type": "array", "items": _ref("node"), "minItems": 1}
    argument = schema["properties"].get(node.key, argument)
    schema["properties"] = {
        **{key: _ref(f"key-{key}") for key in shared_keys},
        **schema["properties"],
        node.key: _described(argument, prose(node)),
    }
    return {**schema, "title": node.key, "required": sorted({node.key, *schema["required"]})}


def _asks(game: Game | None) -> str:
    """What a query can ask of this game, for hover text."""
    asks = place_words(game) if game else []
    return "".join(f"\n\n`{each['name']}`: {each['doc']}" for each in asks)


def _definitions(vocabulary: Vocabulary, game: Game | None) -> Schema:
    actions, events = (game.actions, game.events) if game else ({}, {})
    common = _mapping(Common)["properties"]
    shared = {key: _described(common[key], doc) for key, doc in COMMON_DOCS.items()}
    for composite in COMPOSITES:
        shared |= _mapping(composite.ChildParams)["properties"] if composite.ChildParams else {}
    status = _choices(dict.fromkeys(("success", "failure", "running"), ""), others=True)
    replaced = {
        **dict.fromkeys(("do", "propose"), _ref("action")),
        **dict.fromkeys(("among", "except"), _list_of(_ref("action"))),
        **{key: {"type": ["string", "array"]} for key in ("at", "near")},
        "on_event": _choices({name: each.doc for name, each in events.items()}, others=True),
        "stub": _list_of(status),
    }
    types = vocabulary.node_types.values()
    bare = {
        node.key: prose(node)
        for node in types
        if not issubclass(node, Composite) and not any(k.is_required for k in keys_of(node.Params))
    }
    nodes = [_node(node, list(shared), **replaced) for node in types if node is not Find]
    nodes += [_node(Find, list(shared))] if Find in types else []
    for key in ("where", "score"):
        for keys in (each["properties"] for each in nodes if "where" in each["properties"]):
            keys[key] = _described(keys[key], f"{keys[key].get('description', '')}{_asks(game)}")
    return {
        "action": _choices({name: each.doc for name, each in actions.items()}, others=True),
        "event": _choices({name: each.doc for name, each in events.items()}, others=False),
        "node": {"anyOf": [*nodes, _choices(bare, others=False)]},
        **{f"key-{key}": schema for key, schema in shared.items()},
    }


def tree_schema(vocabulary: Vocabulary, game: Game | None) -> Schema:
    never = _list_of(_ref("action"))
    features = _choices(dict.fromkeys(game.features if game else (), ""), others=True)
    learners = [
        _mapping(
            Classifier, never=never, classifier=_choices(dict.fromkeys(CLASSIFIERS, ""), True)
        ),
        _mapping(NGram, never=never),
        _mapping(Placer),
        _mapping(Locator, locate_by=_list_of(features)),
    ]
    observation = _mapping(Observation, event=_ref("event"))
    keys = {
        "game": _choices(dict.fromkeys(vocabulary.games, ""), others=True),
        "format": {"enum": [TREE_FORMAT]},
        "description": {"type": _SCALAR},
        "include": _list_of({"type": "string"}),
        "variables": _named({}),
        "shared": _named({}),
        "events": _list_of(_mapping(Remember, event=_ref("event"))),
        "opinions": _named(_mapping(WrittenOpinion, observe=_list_of(observation))),
        "start_with": {"type": ["string", "null"]},
        "orders": _named({"anyOf": [_mapping(WrittenOrder), {"type": "null"}]}),
        "learners": _named({"anyOf": learners}),
        "subtrees": _named(_mapping(Definition, tree=_ref("node"))),
        "think_every": {"type": ["string", "number"]},
        "tree": _ref("node"),
        "background": _list_of(_ref("node")),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A Pardner tree for {game.name}" if game else "A Pardner tree",
        "type": "object",
        "properties": {key: _described(keys[key], doc) for key, doc in FILE_KEYS.items()},
        "additionalProperties": False,
        "definitions": _definitions(vocabulary, game),
    }
