import json
from dataclasses import replace
from typing import Annotated

import jsonschema
import pytest
import yaml

from pardner import load
from pardner.behaviours.plugins.registry import vocabulary
from pardner.behaviours.shipped import LIBRARY
from pardner.engine.nodes import Node
from pardner.engine.reading import Declaration, Holds
from pardner.studio.assist.grammar import Grammar
from pardner.studio.schema import tree_schema


@pytest.fixture
def validator(pardner):
    return jsonschema.Draft7Validator(pardner("schema", "towers").json)


def test_every_shipped_tree_validates(pardner):
    validators = {None: jsonschema.Draft7Validator(pardner("schema").json)}
    names = LIBRARY.shipped_names()
    assert {"towers/companion", "caves/companion", "turret/companion"} <= set(names)
    for name in names:
        game, written = load(name).game, yaml.safe_load(LIBRARY.open(name).data)
        if game not in validators:
            schema = tree_schema(vocabulary(), game)
            jsonschema.Draft7Validator.check_schema(schema)
            validators[game] = jsonschema.Draft7Validator(schema)
        validators[game].validate(written)
        validators[None].validate(written)


@pytest.mark.parametrize(
    "text",
    [
        "tre: {wait: 1}",
        "tree: {wiat: 1}",
        "tree: {wait: 1, timout: 2}",
        "tree: {wait: 1, say: hi}",
        "tree: {selector: []}",
        "tree: {sequence: [clam]}",
        "tree: {wait: 1, result: maybe}",
        "events: [{event: dawn, set: {x: 1}}]",
        "opinions: {a: {start: 1}}",
    ],
)
def test_mistakes_do_not(validator, text):
    assert not validator.is_valid(yaml.safe_load(text))


def test_it_offers_and_explains_the_games_words(validator):
    definitions = validator.schema["definitions"]
    assert "build_wall" in definitions["action"]["anyOf"][0]["enum"]
    assert "player_heals" in definitions["event"]["enum"]
    for node in definitions["node"]["anyOf"][:-1]:
        for key, schema in node["properties"].items():
            assert definitions.get(f"key-{key}", schema)["description"], (node["title"], key)


def test_new_writes_the_schema_beside_the_tree(pardner, tmp_path, validator):
    pardner("new", "towers/idle", tmp_path / "pal.yaml")
    first_line = (tmp_path / "pal.yaml").read_text().splitlines()[0]
    assert first_line == "# yaml-language-server: $schema=./towers.schema.json"
    assert json.loads((tmp_path / "towers.schema.json").read_text()) == validator.schema


def test_a_new_node_and_a_new_section_need_only_their_declarations(farm):
    class Song(Declaration):
        tune: str
        """How it goes."""

    class Songs:
        """What it can sing."""

        key, noun, entry = "songs", "a song", Song

    class Hum(Node):
        key = "hum"

        class Params(Declaration):
            hum: Annotated[str, Holds("song")]

    usual = vocabulary()
    words = replace(usual, leaves=[*usual.leaves, Hum], sections=[*usual.sections, Songs()])
    validator = jsonschema.Draft7Validator(tree_schema(words, farm.game))
    assert validator.is_valid({"songs": {"air": {"tune": "la"}}, "tree": {"hum": "air"}})
    assert not validator.is_valid({"songs": {"air": {"tuen": "la"}}})
    grammar = Grammar(words)
    songs = grammar.file("tree", None).keys(None)["songs"]
    assert (songs.doc, songs.each.keys(None)["tune"].doc) == ("What it can sing.", "How it goes.")
    assert grammar.own_keys(Hum)["hum"].holds == songs.holds == "song"
