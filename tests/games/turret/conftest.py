import functools

import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup

SECOND = 30
shipped = functools.cache(lambda name: load(f"turret/{name}"))


class Game:
    """A match in which the test is the player, unless it names a bot."""

    def __init__(self, match):
        self.match, self.world, self.party = match, match.world, match.party
        self.player = match.world.player
        self.events = []
        tell = self.party.event
        self.party.event = lambda name, **fields: (self.events.append(name), tell(name, **fields))

    @property
    def ada(self):
        return self.world.companions[0]

    def send(self, kind, **fields):
        self.match.step([{"kind": kind, **fields}])

    def wait(self, seconds):
        for _ in range(round(seconds * SECOND)):
            self.match.step()

    def until(self, happened, seconds=20):
        for _ in range(seconds * SECOND):
            if happened():
                return
            self.match.step()
        pytest.fail("it never happened")

    def shoot_at(self, x, y):
        """One click."""
        self.send("aim", x=x, y=y)
        self.match.step([{"kind": "trigger", "on": True}, {"kind": "trigger", "on": False}])

    def ring(self, person):
        return self.world.rings.of[person.tile]


@pytest.fixture
def game():
    """`game(tree, at=the player's tile, **setup)`; a tree is a shipped name or a loaded one."""

    def game(tree="idle", at=None, **setup):
        tree = shipped(tree) if isinstance(tree, str) else tree
        made = Game(Match(Setup(tree, **{"player": None, **setup}), headless=True))
        if at:
            made.player.put(at)
        return made

    return game


@pytest.fixture
def level(write):
    """`level(rows, more)` writes a level file, and gives its path."""

    def level(rows, more=""):
        drawn = "".join(f"  {row}\n" for row in rows.split())
        return str(write("level.yaml", f"map: |\n{drawn}{more}".encode()))

    return level
