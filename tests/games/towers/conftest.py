from textwrap import dedent
from types import SimpleNamespace

import pytest

from pardner.engine.contract import Intent, Place
from pardner.engine.reading import Source
from pardner.games.kit.level import read_level
from pardner.games.kit.playable import Stage
from pardner.games.towers import GAME

FIELD = """
    H...............E
    ................E
    ................E
    T.P.............E
    ................E
    ................E
    Q...............E
"""


class Witness:
    """Stands where a party would, and notes what the world tells it."""

    requests = ()

    def __init__(self):
        self.bodies, self.seen, self.events = {}, [], []

    def join(self, name, body):
        self.bodies[name] = body

    def saw(self, facts, action, at=None, body=None):
        self.seen.append(SimpleNamespace(action=action, place=at, gold=facts.gold))

    def event(self, name, **fields):
        assert fields.keys() == GAME.events[name].fields.keys()
        self.events.append(SimpleNamespace(name=name, **fields))


class Field:
    """A world to stage things in. Unless told otherwise it is rich, and no wave comes."""

    def __init__(self, tiles=FIELD, companions=(), seed=0, **settings):
        defaults = {
            "gold": 5000,
            "waves": "{first_after: 1800}",
            "arrivals": "{first: 0, every: 0}",
        }
        text = "".join(f"{key}: {value}\n" for key, value in (defaults | settings).items())
        text += "map: |\n" + "".join(f"  {row}\n" for row in dedent(tiles).split())
        playable, self.party = GAME.playable(), Witness()
        level = read_level(playable.level, Source("field.yaml", text.encode()))
        self.world = playable.world(Stage(level, self.party, seed, tuple(companions)))
        self.effects = []
        self.step()

    def step(self, *inputs):
        self.world.step(inputs)
        self.effects += self.world.effects

    def run(self, seconds):
        for _ in range(round(seconds * GAME.ticks_per_second)):
            self.step()

    def run_until(self, condition, seconds=120):
        for _ in range(seconds * GAME.ticks_per_second):
            if condition():
                return
            self.step()
        raise AssertionError(f"still waiting after {seconds} seconds")

    def order(self, action, tile=None, **more):
        where = {"x": tile[0], "y": tile[1]} if tile else {}
        self.step({"kind": "order", "action": action, **where, **more})

    def finish_orders(self):
        self.run_until(lambda: not self.world.player.task and not self.world.orders)

    def start(self, name, action, tile=None):
        return self.party.bodies[name].start(Intent(action, tile and Place(*tile)))

    def put(self, kind, tile, *upgrades):
        """A building at full strength, at once."""
        board = self.world.board
        building = board.build(self.world.new_id(), kind, tile, "player")
        board.change_health(building, building.max_health)
        for upgrade in upgrades:
            board.upgrade(building, upgrade)
        return building

    def spawn(self, kind, tile, toughness=1):
        return self.world.spawn(kind, tile, toughness)

    def dummy(self, tile):
        """An enemy that stands still and takes a great deal of killing."""
        enemy = self.spawn("zombie", tile, toughness=1000)
        enemy.halted_until = 10**9
        return enemy

    def shown(self, kind):
        return [effect for effect in self.effects if effect.kind == kind]

    def heard(self, name):
        return [event for event in self.party.events if event.name == name]


@pytest.fixture(scope="session")
def make_field():
    return Field


@pytest.fixture
def field():
    return Field()


@pytest.fixture
def deserted():
    """With no worker to distract the enemies."""
    field = Field()
    field.world.player.down_ticks = 10**9
    return field


@pytest.fixture
def witness():
    return Witness()
