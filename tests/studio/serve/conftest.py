import json

import pytest
from jsonschema import Draft202012Validator

from pardner.studio.serve.schema import protocol_schema
from pardner.studio.serve.server import Server

GAME = """
game: field
kinds:
  crow: {place: place, hunger: number}
facts:
  me: {place: place, seeds: number}
  raining: boolean
  season: {one_of: [spring, winter]}
  crows: list of crow
  nearest: crow
tile: {damp: number}
sight: true
walking: true
actions:
  sow: {place: true}
  pick: {place: true}
  shoo: {place: true, learn_place: false}
  rest:
  shout: {channel: voice, params: {volume: 1}}
events:
  pecked: {fields: {by: crow, harm: number}}
refusals: [seeds]
"""
REPLY = Draft202012Validator({"$defs": protocol_schema()["$defs"], "$ref": "#/$defs/reply"})


class Client:
    """Talks to a server in this process, and holds each reply to the schema."""

    def __init__(self, server, write):
        self.server, self._write, self.checks_replies = server, write, True
        self.game = str(write("field.game.yaml", GAME))

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        reply = json.loads(self.server.exchange(line))
        if self.checks_replies:
            REPLY.validate(reply)
        return reply

    def greeting(self, tree, **more):
        self.tree = self._write("pal.yaml", tree)
        usual = {"game": self.game, "tree": str(self.tree), "bounds": [[0, 0], [12, 12]]}
        return {"kind": "hello", "protocol": 1, **usual, **more}

    def hello(self, tree, **more):
        return self.send(self.greeting(tree, **more))

    def begin(self, tree, **first_tick):
        assert self.hello(tree)["kind"] == "ready"
        return self.tick(join=[{"name": "Ada"}], **first_tick)

    def tick(self, **parts):
        return self.send({"kind": "tick", **parts})


@pytest.fixture
def client(write):
    with Server() as server:
        yield Client(server, write)
