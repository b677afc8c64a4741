"""A body that offers entities, and what a placer learns of them."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import pytest

from pardner import Action, Game, Party, Place, SimpleBody

TREE = """
    learners: {aims: {placer: auto}}
    tree:
      sequence:
        - propose: attack
        - pick_location: aims
          %s
        - claim
        - perform
"""


@dataclass(eq=False)
class Foe:
    place: Place | None
    kind: Literal["grunt", "archer", "brute"] = "grunt"
    health: float = 1
    speed: float = 1
    is_alert: bool = False


@dataclass
class Me:
    place: Place = field(default_factory=lambda: Place(10, 10))


@dataclass
class Facts:
    me: Me = field(default_factory=Me)
    foes: list[Foe] = field(default_factory=list)


class Fighter(SimpleBody):
    def places(self, action, region):
        return [foe for foe in self.facts.foes if region is None or foe.place in region]


GAME = Game("brawl", Facts, [Action("attack", place=True)])
HABITS = {
    "weakest": lambda foe, me: foe.health,
    "nearest": lambda foe, me: math.dist(foe.place, me.place),
    "archers first": lambda foe, me: foe.kind != "archer",
}


def shuffle(facts, chance):
    def anywhere():
        return Place(chance.uniform(0, 20), chance.uniform(0, 20))

    facts.me.place = anywhere()
    kinds = chance.choices(["grunt", "archer", "brute"], k=chance.randint(4, 8))
    facts.foes = [
        Foe(anywhere(), kind, chance.random(), chance.random(), chance.random() < 0.5)
        for kind in kinds
    ]


def taught(tree, habit, seed, has_joined=True, **options):
    chance, body = Random(seed), Fighter(Facts())
    party = Party(tree, (20, 20), background_training=False, **options)
    if has_joined:
        party.join("Ada", body)
    for _ in range(5):
        shuffle(body.facts, chance)
        party.saw(
            body.facts, "attack", min(body.facts.foes, key=lambda foe: habit(foe, body.facts.me))
        )
    if not has_joined:
        party.join("Ada", body)
    return party, body, chance


@pytest.mark.parametrize("name", HABITS)
def test_five_demonstrations_teach_the_kind_of_target(tree, name):
    loaded, habit, hits = tree(TREE % "", GAME), HABITS[name], []
    for seed in range(12):
        party, body, chance = taught(loaded, habit, seed, has_joined=seed % 2)
        for _ in range(5):
            shuffle(body.facts, chance)
            party.tick()
            [job], me = body.jobs, body.facts.me
            hits.append(habit(job.intent.target, me) == min(habit(x, me) for x in body.facts.foes))
            job.succeed()
            party.tick()
    assert sum(hits) / len(hits) >= 0.8


def test_it_is_the_entity_and_the_job_follows_it(tree):
    keys = "where: it.kind != brute and distance(it, me) < 9\n          score: -it.health"
    party, bodies = Party(tree(TREE % keys, GAME), (20, 20)), [Fighter(Facts()) for _ in "ab"]
    here = Place(12, 12)
    foes = [Foe(here, "brute", 0.1), Foe(here, health=0.7), Foe(here, health=0.4), Foe(None)]
    for name, body in zip(("Ada", "Bo"), bodies, strict=True):
        body.facts.foes = foes
        party.join(name, body)
    party.tick()
    assert bodies[0].jobs[0].intent.target is foes[2]
    foes[2].place = Place(3, 4)
    assert bodies[0].jobs[0].intent.place == (3, 4)


def test_a_bare_do_takes_the_first_that_is_offered(tree):
    party, body = Party(tree("tree: {do: attack}", GAME), (20, 20)), Fighter(Facts())
    body.facts.foes = [Foe(Place(1, 1)), Foe(Place(2, 2))]
    party.join("Ada", body)
    party.tick()
    assert body.jobs[0].intent.target is body.facts.foes[0]


def test_why_gives_the_habit_and_its_demonstrations(tree, pardner, tmp_path):
    path = tmp_path / "brawl.trace"
    party, *_ = taught(tree(TREE % "", GAME), HABITS["weakest"], 1, trace=path)
    party.tick()
    party.close()
    said = " ".join(pardner("why", path).out.split())
    assert "who goes for: least health" in said and said.count("the player's attack") == 5


def test_a_save_keeps_the_habit_and_the_target(tree):
    loaded = tree(TREE % "", GAME)
    party, body, chance = taught(loaded, HABITS["weakest"], 1)
    party.tick()
    foes = body.facts.foes
    saved = party.save(foes.index)
    again, twin = Party(loaded, (20, 20), background_training=False), Fighter(body.facts)
    again.join("Ada", twin)
    again.restore(saved, foes.__getitem__)
    for _ in range(6):
        for each in (party, again):
            each.tick()
        assert twin.jobs[0].intent.target is body.jobs[0].intent.target
        for each, own in ((party, body), (again, twin)):
            own.jobs[0].succeed()
            each.tick()
        shuffle(body.facts, chance)
