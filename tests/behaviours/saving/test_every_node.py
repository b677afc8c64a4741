"""A party that is saved and loaded at any tick is, in every attribute, the party that went on."""

import json
import lzma
import random
from pathlib import Path

import pytest

from pardner import Job, Party, SimpleBody
from pardner.behaviours.leaves.wait import Wait
from pardner.learners import CLASSIFIERS, Placer
from pardner.learners.classifiers.auto.blend import Auto

SAMPLES = Path(__file__).parents[2] / "samples"
ACTIONS = ("sow", "water", "sow", "rest")
LEARNED = """
learners: {habits: {%s}, spots: {placer: auto}, combos: {ngram: 2}, old: {min_size: 2}}
tree:
  selector:
    - sequence: [{ngram_shortcut: combos, after: player}, claim, perform]
    - interrupts: false
      sequence:
        - ask_learned_classifier: habits
        - random: [pick_location: spots, {pick_location: old, where: it.x > 1}]
        - wait: 0.3
        - claim
        - ask_player:
          patience: 0.2
        - perform
"""


class Field:
    """A game with no state of its own: a job ends on a tick that its intent decides."""

    def __init__(self, farm, tree, seed, **options):
        self.party = Party(tree, (10, 10), seed=seed, **options)
        self.bodies = {name: farm.Hand() for name in ("Ada", "Bo")}
        self.facts, self.seed = farm.Facts, seed
        self.party.player = farm.Facts()
        for name, body in self.bodies.items():
            self.party.join(name, body)

    def before_tick(self):
        party, chance = self.party, random.Random(f"{self.seed}/{self.party.ticks}")
        for job in (job for body in self.bodies.values() for job in body.jobs):
            if (party.ticks + len(job.intent.action)) % 4 == 0:
                job.succeed() if party.ticks % 5 else job.fail("no", "gold")
        if chance.random() < 0.4:
            gold, place = chance.randrange(200), (chance.randrange(10), chance.randrange(3))
            action = ACTIONS[gold // 50] if chance.random() < 0.8 else chance.choice(ACTIONS)
            party.saw(self.facts(gold=gold), action, None if action == "rest" else place)
            party.player = self.facts()
        if chance.random() < 0.2:
            party.event("dawn")
        if party.orders and chance.random() < 0.1:
            party.order("hold")
        if party.opinions and chance.random() < 0.1:
            party.teach("mood", "high")
        if len(party.history) > 5 and chance.random() < 0.02:
            party.forget([chance.choice(list(party.history)).id])
        for request in party.requests:
            if chance.random() < 0.3:
                party.answer(request.id, chance.choice(["yes", "yes", "not_now"]))

    def play(self, ticks):
        doings = []
        for _ in range(ticks):
            self.party.tick()
            doings += [(each.action, each.place, each.speech) for each in self.party.companions]
            self.before_tick()
        return doings


@pytest.fixture
def unsaved(farm, tree, differences):
    """Gives the attributes that differ after a load, or some ticks later."""

    def unsaved(text, seed, ticks, more=20, **options):
        options.setdefault("background_training", False)
        loaded = tree(text, farm.game)
        first, second = (Field(farm, loaded, each, **options) for each in (seed, seed + 1))
        first.play(ticks)
        second.play(seed % 3 * 5)
        second.seed = seed
        assert second.party.restore(json.loads(json.dumps(first.party.save()))) == []
        if found := differences(first.party, second.party, ignoring=(farm.Hand, Job, SimpleBody)):
            return found
        assert first.play(more) == second.play(more)
        return differences(first.party, second.party, ignoring=(farm.Hand, Job))

    return unsaved


@pytest.mark.parametrize("seed", range(40))
def test_random_trees_go_on_as_if_never_saved(seed, unsaved, random_tree):
    assert unsaved(random_tree(seed), seed, random.Random(seed).randrange(1, 50)) == []


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("parties_*.xz")), ids=lambda path: path.name)
def test_parties_that_a_release_saved_go_on_as_they_did_there(sample, farm, tree):
    """Between them they hold the state of every kind of node and learner."""
    for case in json.loads(lzma.decompress(sample.read_bytes())):
        field = Field(farm, tree(case["tree"], farm.game), case["seed"], background_training=False)
        assert field.party.restore(case["save"]) == []
        doings = json.loads(json.dumps(field.play(8)))
        assert case["doings"] in (None, doings)


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(CLASSIFIERS)))
def test_every_learner_goes_on_in_the_middle_of_a_training(seed, kind, unsaved):
    text = LEARNED % f"classifier: {kind}, retrain_every: 3"
    assert unsaved(text, seed, 61 + seed, background_training=seed % 2) == []


def test_learners_go_on_from_a_thinned_history_and_from_presumed_habits(
    unsaved, write, monkeypatch
):
    write("habits.csv", "action,gold,x,y\n" + "sow,10,1,1\nwater,90,2,1\n" * 6)
    text = "start_with: habits.csv" + LEARNED % "classifier: knn, retrain_every: 7"
    assert unsaved(text, 1, 30) == []
    monkeypatch.setattr("pardner.learners.History.__init__.__defaults__", (12,))
    assert unsaved(LEARNED % "classifier: knn, retrain_every: never", 2, 70) == []
    assert unsaved(LEARNED % "classifier: knn, retrain_every: 7", 2, 70) == []


@pytest.mark.parametrize(
    ("owner", "name"), [(Wait, "_done_at"), (Placer, "_unseen"), (Auto, "_stack")]
)
def test_state_that_is_not_declared_is_found(owner, name, unsaved, monkeypatch):
    from pardner.engine.saving.schema import declared

    monkeypatch.setattr(owner, "running_state", tuple(set(owner.running_state) - {name}))
    declared.cache_clear()
    try:
        text = "background: [wait: 60]" + LEARNED % "classifier: auto, retrain_every: 3"
        assert any(name in each for each in unsaved(text, 0, 48))
    finally:
        monkeypatch.undo()
        declared.cache_clear()
