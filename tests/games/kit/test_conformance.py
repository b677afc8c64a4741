import itertools
import random
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest

from pardner import Action, Event, Game, Place, Refusal, Scene, SimpleBody, Sprite
from pardner.engine.ground import Ground
from pardner.games import Playable, caves, check_game, towers, turret
from pardner.games.kit.conformance.ground import ground_readings

SIZE = (10, 10)


@dataclass
class Pot:
    place: Place
    heat: float = 0.5


class Facts:
    def __init__(self, kitchen):
        self._kitchen = kitchen

    @property
    def orders(self) -> int:
        return self._kitchen.count_orders()

    @property
    def meal(self) -> Literal["lunch", "supper"]:
        return self._kitchen.meal

    @property
    def pots(self) -> list[Pot]:
        return self._kitchen.pots

    @property
    def me(self) -> Pot:
        return Pot(Place(1, 1))


class Kitchen:
    """A sound game. Each test breaks one part of it."""

    outcome, score, meal = None, 0, "lunch"

    def __init__(self, party, seed):
        self.party, self.random, self.orders = party, random.Random(seed), 0
        self.pots = [Pot(Place(2, 2))]
        self.cook = SimpleBody(Facts(self))
        party.join("Ada", self.cook)

    def count_orders(self):
        return self.orders

    def step(self, inputs=()):
        self.orders += self.random.randrange(3)
        self.party.event("bell", table=4)
        for job in self.cook.jobs:
            self.work(job)

    def work(self, job):
        job.succeed()

    def metrics(self):
        return {}

    def scene(self):
        return Scene(["."], {".": "floor"}, [Sprite(1, "cook", 1, 1)])


ACTIONS = [
    Action("stir", place=True),
    Action("serve", params={"pot": Pot, "meal": Literal["lunch", "supper"], "salt": 1.0}),
    Action("hum", channel="voice"),
]


@pytest.fixture(params=["own loop", "playable"])
def check(request):
    def check(world, **options):
        playable = Playable(lambda stage: world(stage.party, stage.seed))
        events = [Event("bell", fields={"table": int})]
        game = Game(
            "kitchen", Facts, ACTIONS, events, ticks_per_second=2, playable=lambda: playable
        )
        if "tree" in options:
            options["tree"] = options["tree"](game)
        if request.param == "playable":
            return check_game(game, seconds=40, **options)

        def play(party, seed):
            kitchen = world(party, seed)
            while True:
                kitchen.step()
                party.tick()
                party.show(kitchen.scene())

        return check_game(game, play, SIZE, seconds=40, **options)

    return check


@pytest.mark.parametrize("demo", [caves, towers, turret], ids=lambda demo: demo.GAME.name)
def test_every_demo_passes(demo):
    check_game(demo.GAME)


def test_a_sound_game_passes_with_numpy_values_and_absent_ones(check):
    check(Kitchen)
    check(type("Numpy", (Kitchen,), {"count_orders": lambda self: np.int64(3), "meal": None}))


def after_a_while(change):
    def step(self, inputs=()):
        Kitchen.step(self)
        if self.party.ticks == 20:
            change(self)

    return {"step": step}


def body_with(**methods):
    def __init__(self, party, seed):
        Kitchen.__init__(self, party, seed)
        vars(self.cook).update(methods)

    return {"__init__": __init__}


def all_but(action, ending):
    return {"work": lambda self, job: ending(job) if job.intent.action == action else job.succeed()}


EVER_RISING = itertools.count()
BREAKAGES = {
    "two runs with one seed differ on tick 2[01] .*Ada's orders was": after_a_while(
        lambda self: setattr(self, "orders", next(EVER_RISING))
    ),
    "reading the facts, places.. or the scene changes the game": {
        "count_orders": lambda self: self.random.random()
    },
    r"orders is declared as number, but was '3' \(str\)": {"count_orders": lambda self: "3"},
    "orders is declared as number, but was True": {"count_orders": lambda self: True},
    "meal is declared as one of lunch, supper, but was 'tea' .*, on tick 20": after_a_while(
        lambda self: setattr(self, "meal", "tea")
    ),
    r"pots\[\].heat is declared as number, but was 'hot'": after_a_while(
        lambda self: self.pots.append(Pot(Place(3, 3), "hot"))
    ),
    "pots is declared as list of entity, but was {}": after_a_while(
        lambda self: setattr(self, "pots", {})
    ),
    r"reading orders raised ZeroDivisionError.* at .*test_conformance.py:\d+": {
        "count_orders": lambda self: 1 / 0
    },
    "event bell: table is declared as number, but was 'four'": after_a_while(
        lambda self: self.party.event("bell", table="four")
    ),
    "'hum' was never carried out: its job had not ended": all_but("hum", lambda job: None),
    "'serve' was never carried out: .*no plates": all_but(
        "serve", lambda job: job.fail("no plates")
    ),
    "'stir' was never carried out: it was refused: no spoon": body_with(
        start=lambda intent: Refusal("no spoon")
    ),
    "'stir' was never carried out: places.. offered nowhere": body_with(
        places=lambda action, region: [], start=lambda intent: Refusal("no spoon")
    ),
    "start.. must return a Job or a Refusal, not None": body_with(start=lambda intent: None),
    "places.'stir', region. offered .* outside the region": body_with(
        places=lambda action, region: [(99, 99) if region else (1, 1)]
    ),
    "two sprites of one scene have the same id": {
        "scene": lambda self: Scene(sprites=2 * [Sprite(1, "cook", 1, 1)])
    },
    "legend lacks the tile '#'": {"scene": lambda self: Scene(["#"])},
    "no companion was in the party": {
        "step": lambda self, inputs=(): [
            self.party.leave(each.name) for each in self.party.companions
        ]
    },
}


@pytest.mark.parametrize("complaint", BREAKAGES)
def test_a_broken_game_is_told_what_is_wrong(check, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(type("Broken", (Kitchen,), BREAKAGES[complaint]))


def test_an_action_with_no_places_of_its_own_is_tried_on_entities(check):
    check(type("Aimed", (Kitchen,), body_with(places=lambda action, region: [])))


def test_every_problem_is_listed_at_once(check):
    members = {"meal": "tea", "count_orders": lambda self: "3", **all_but("hum", lambda job: None)}
    with pytest.raises(AssertionError) as failure:
        check(type("Broken", (Kitchen,), members))
    assert str(failure.value).count("\n- ") == 3


def test_an_action_beyond_trial_and_error_needs_a_tree_or_a_skip(check, tree):
    class Fussy(Kitchen):
        def work(self, job):
            is_bland = job.intent.params.get("salt", 7) != 7
            job.fail("too bland") if is_bland else job.succeed()

    with pytest.raises(AssertionError, match="too bland"):
        check(Fussy)
    check(Fussy, skip=["serve"])
    recipe = "tree: {do: serve, with: {pot: me, meal: lunch, salt: 7}}"
    check(Fussy, tree=lambda game: tree(recipe, game))


def test_wrong_use_is_explained():
    game = Game("kitchen", Facts, ACTIONS)
    with pytest.raises(TypeError, match="give both play and bounds"):
        check_game(game)
    with pytest.raises(ValueError, match="did you mean 'stir'"):
        check_game(game, print, SIZE, skip=["stri"])


@pytest.mark.parametrize(("damp", "agrees"), [(0.0, True), (0.5, False)])
def test_a_fact_for_many_tiles_must_be_what_each_gives(farm, damp, agrees):
    hand, complaints = farm.Hand(), []
    hand.places = lambda action, region: [(0, 3)]
    hand.tile_facts = lambda name, places: (
        [damp if x >= 0 else float("nan") for x, _ in places] if name == "damp" else None
    )
    ground = Ground(farm.game, (0, 0), (10, 10), hand)
    list(ground_readings(farm.game, ground, lambda name, _: complaints.append(name)))
    assert complaints == ([] if agrees else ["tile_facts"])
