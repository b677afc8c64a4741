import math
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from pardner import Party, load
from pardner.engine.trace import Trace
from pardner.games import check_game

FOLDER = Path(__file__).parents[2] / "examples" / "orchard"
WEST, EAST = [(5, 6), (8, 12)], [(25, 6), (22, 12)]


class Hands:
    """Stands in for the window: a bot that paces between its posts and throws by distance."""

    def __init__(self, orchard, posts, weapon, frames=math.inf):
        self.orchard, self.posts, self.weapon, self.frames = orchard, posts, weapon, frames
        self.drawn = 0

    @property
    def is_open(self):
        return self.drawn < self.frames

    def commands(self, player):
        if self.drawn % 180 == 0:
            yield "walk", self.posts[self.drawn // 180 % len(self.posts)]
        crow = self.orchard.nearest_crow(player.place)
        if crow and not player.reload and (gap := math.dist(crow.place, player.place)) < 10:
            yield self.weapon(gap), crow.place

    def draw(self, orchard):
        self.drawn += 1


@pytest.fixture
def glue(importing):
    return importing("orchard", "with_pal")


@pytest.fixture
def intents(glue, monkeypatch):
    """Plays 40 seconds, and gives each intent with the facts and jobs that it met."""

    def intents(posts, weapon):
        seen = []

        class Watched(glue.SimpleBody):
            def start(self, intent):
                busy = [job.intent.action for job in self.jobs]
                seen.append((intent.action, intent.place, self.facts.crow_distance, busy))
                return super().start(intent)

        monkeypatch.setattr(glue, "SimpleBody", Watched)
        orchard = glue.Orchard(seed=1)
        tree = load(FOLDER / "pal.yaml", glue.GAME)
        with Party(tree, glue.SIZE, background_training=False) as party:
            glue.play(Hands(orchard, posts, weapon, frames=2400), orchard, party)
        return seen

    return intents


@pytest.mark.parametrize(("posts", "weapon"), [(WEST, "stone"), (EAST, "net")])
def test_the_companion_stands_and_throws_as_the_player_does(intents, posts, weapon):
    seen = intents(posts, lambda gap: weapon)
    assert {action for action, *_ in seen} == {"walk", weapon}
    assert {place for action, place, *_ in seen if action == "walk"} == set(posts)


def test_it_learns_which_weapon_suits_which_distance_and_throws_as_it_walks(intents):
    seen = intents(WEST + EAST, lambda gap: "net" if gap < 5 else "stone")
    throws = [(action, gap) for action, _, gap, _ in seen if action != "walk"]
    assert {action for action, _ in throws} == {"stone", "net"}
    assert sum((action == "net") == (gap < 5) for action, gap in throws) > 0.8 * len(throws)
    assert any(action != "walk" and busy == ["walk"] for action, *_, busy in seen)


def test_it_keeps_the_contract(glue):
    def play(party, seed):
        orchard = glue.Orchard(seed)
        glue.play(Hands(orchard, WEST, lambda gap: "stone"), orchard, party)

    check_game(glue.GAME, play, glue.SIZE)


def test_the_real_window_reaches_the_party_and_the_trace_has_scenes(glue, tmp_path):
    window, orchard = glue.Window(), glue.Orchard(seed=0)
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(64, 96)))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    with Party(load(FOLDER / "pal.yaml", glue.GAME), glue.SIZE, trace=tmp_path / "t") as party:
        glue.play(window, orchard, party)
    assert [(each.action, each.place) for each in party.history] == [("walk", (2, 3))]
    with Trace(tmp_path / "t") as trace:
        assert [sprite.kind for sprite in trace.scene(0).sprites] == 2 * ["farmer"] + 2 * ["crow"]


def test_the_glue_is_short_and_is_the_only_file_that_knows_of_pardner():
    glue = (FOLDER / "with_pal.py").read_text(encoding="utf-8")
    assert len([line for line in glue.splitlines() if line.strip()]) <= 40
    assert "pardner.games" not in glue
    assert "pardner" not in (FOLDER / "orchard.py").read_text(encoding="utf-8")


def test_importing_pardner_loads_no_pygame_or_scikit_learn():
    code = "import sys, pardner, pardner.games; print({'pygame', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
