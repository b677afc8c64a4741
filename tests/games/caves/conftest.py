"""Small drawn caves, played through the same inputs as a person's."""

import functools
import textwrap

import pytest

from pardner import load
from pardner.engine.reading import Source
from pardner.games.kit.match import Match, Setup


@functools.cache
def shipped(name):
    return load(f"caves/{name}")


class Play:
    def __init__(self, match):
        self.match, self.world = match, match.world
        self.expedition = match.world.expedition
        self.player, self.chart = self.expedition.player, self.expedition.chart
        self.facts = match.world.player_facts
        self.effects = []

    def step(self, *inputs):
        self.match.step(inputs)
        self.effects += self.match.scene.effects

    def wait(self, seconds, *each_tick):
        for _ in range(round(seconds * 10)):
            self.step(*each_tick)

    def until(self, happened, seconds=60):
        for _ in range(seconds * 10):
            if happened():
                return
            self.step()
        pytest.fail("it never happened")

    def order(self, action, tile=None):
        """Give an order, and wait until it is over."""
        where = {"x": tile[0], "y": tile[1]} if tile else {}
        self.step({"kind": "order", "action": action, **where})
        self.until(lambda: self.player.task is None or self.match.over)

    def said(self, kind):
        return [effect.text for effect in self.effects if effect.kind == kind]

    @property
    def demonstrated(self):
        return [each.action for each in self.match.party.history]


@pytest.fixture
def level_of():
    def level_of(drawing, settings=""):
        rows = textwrap.indent(textwrap.dedent(drawing).strip(), "  ")
        return Source("level.yaml", f"{settings}\nmap: |\n{rows}\n".encode())

    return level_of


@pytest.fixture
def start():
    def start(tree="idle", **setup):
        loaded = shipped(tree) if isinstance(tree, str) else tree
        return Play(Match(Setup(loaded, **setup), headless=True))

    return start


@pytest.fixture
def cave(start, level_of):
    """`cave(drawing, settings)` starts a match with a person as the player."""

    def cave(drawing, settings="", tree="idle", **setup):
        setup = {"player": None, "companions": 0, **setup}
        return start(tree, level=level_of(drawing, settings), **setup)

    return cave


@pytest.fixture
def room(cave):
    """Rows for the west end of a cave, whose only spawner is at the end of a long tunnel."""

    def room(*rows, settings="", **setup):
        width, middle = len(rows[0]), len(rows) // 2
        lines = [f"#{row}" + "#" * 42 for row in rows]
        lines[middle] = f"#{rows[middle]}" + "." * 40 + "S#"
        edge = "#" * (width + 43)
        return cave("\n".join([edge, *lines, edge]), settings, **setup)

    return room
