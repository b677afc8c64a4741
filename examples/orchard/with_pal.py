"""Orchard with a companion. This file is all of the glue, and pal.yaml is the behaviour."""

import math
from pathlib import Path

from orchard import FPS, SIZE, Crow, Farmer, Orchard, Window

from pardner import Action, Game, Party, Scene, SimpleBody, Sprite, load


class Facts:
    me: Farmer
    player: Farmer

    def __init__(self, orchard: Orchard, me: Farmer) -> None:
        self._orchard, self.me, self.player = orchard, me, orchard.player

    @property
    def crow(self) -> Crow | None:
        return self._orchard.nearest_crow(self.me.place)

    @property
    def crow_distance(self) -> float | None:
        return self.crow and math.dist(self.crow.place, self.me.place)


THROWS = [Action(name, place=True, channel="hands") for name in ("stone", "net")]
ACTIONS = [Action("walk", place=True), *THROWS]
GAME = Game("orchard", Facts, ACTIONS, ticks_per_second=FPS, not_features=["me", "player", "crow"])


def play(window: Window, orchard: Orchard, party: Party) -> None:
    ada = orchard.hire("Ada")
    body = SimpleBody(Facts(orchard, ada))
    party.join(ada.name, body)
    while window.is_open:
        for action, place in window.commands(orchard.player):
            party.saw(Facts(orchard, orchard.player), action, at=place)
            orchard.command(action, place)
        for job in body.jobs:
            if orchard.act(ada, job.intent.action, job.intent.place):
                job.succeed()
        orchard.step()
        party.tick()
        farmers = [Sprite(f.name, "farmer", *f.place, label=f.name) for f in orchard.farmers]
        crows = [Sprite(crow.id, "crow", *crow.place) for crow in orchard.crows]
        party.show(Scene(sprites=farmers + crows))  # for the trace viewer
        window.draw(orchard)


if __name__ == "__main__":
    tree = load(Path(__file__).with_name("pal.yaml"), GAME)
    with Party(tree, SIZE, trace="orchard.trace", reload=True) as party:
        play(Window(), Orchard(), party)
