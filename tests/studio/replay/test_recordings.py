"""A trace of a game with its own loop is enough to run a tree with no game."""

import json
import math
import random
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

import pytest

from pardner import Action, Event, Game, Party, Place, Plugin, SimpleBody, load
from pardner.behaviours.plugins.registry import vocabulary
from pardner.engine.trace import Trace, TraceError
from pardner.studio.replay.playback import Playback
from pardner.studio.replay.running import play_back
from pardner.studio.replay.sittings import Sitting
from pardner.studio.why import Story


def played(path, game, edited=None):
    with Trace(path) as trace:
        sitting = Sitting(trace, vocabulary([Plugin(games=[game])]), edited)
        return play_back(Playback(sitting, path.with_suffix(".again")), trace)


def assert_repeats(path, game):
    """In every node's status and every note, and not only in its decisions."""
    assert played(path, game).difference is None
    with Trace(path) as old, Trace(path.with_suffix(".again")) as new:
        assert list(new.steps()) == list(old.steps())
        ours, theirs = (
            [n for n in each.notes() if n["kind"] != "demonstration"] for each in (new, old)
        )
        assert ours == theirs


def busy_day(made, ticks, chance):
    party = made.party
    for _ in range(ticks):
        if chance.random() < 0.3:
            action = chance.choice(["sow", "water", "rest"])
            place = None if action == "rest" else (chance.randrange(10), chance.randrange(3))
            made.show(action, place, gold=chance.randrange(200))
        if chance.random() < 0.2:
            party.event("dawn")
        if chance.random() < 0.05:
            party.order("hold")
            party.teach("mood", "high")
        if chance.random() < 0.03:
            party.accept_all = not party.accept_all
            party.retrain()
            made.hand.refuses = {} if made.hand.refuses else {"sow": "no gold"}
        for request in party.requests:
            party.answer(request.id, chance.choice(["yes", "not_now"]))
        made.hand.facts.gold = chance.randrange(200)
        made.tick()


@pytest.mark.parametrize("seed", range(6))
def test_a_random_tree_repeats_through_joins_reloads_and_loads(farm, random_tree, tree, seed):
    made, chance = (
        farm(random_tree(seed), 2, seed=seed, background_training=False),
        random.Random(seed),
    )
    busy_day(made, 30, chance)
    if seed % 2:
        save = made.party.save()
        busy_day(made, 5, chance)
        made.party.restore(save)
    made.party.enlist("Cy", variables={"spare": 3})
    made.join("Cy")
    busy_day(made, 50, chance)
    made.party.leave("Bo")
    made.party.reload(tree(random_tree(seed + 1), farm.game))
    busy_day(made, 50, chance)
    made.party.close()
    assert_repeats(made.path, farm.game)


class Mood(Enum):
    CALM, CROSS = 1, 2


@dataclass(eq=False)
class Rat:
    place: Place | None
    mood: Mood = Mood.CALM


@dataclass(frozen=True)
class Seen:
    """Made anew each time that it is read."""

    _rat: Rat

    @property
    def place(self) -> Place | None:
        return self._rat.place

    @property
    def mood(self) -> Mood:
        return self._rat.mood


@dataclass
class Me:
    place: Place


class Cellar:
    me: Me
    damp: float = 0.5

    def __init__(self):
        self.me, self._rats = Me(Place(0, 0)), []

    @property
    def near(self) -> list[Seen]:
        return [Seen(rat) for rat in self._rats if rat.place and math.hypot(*rat.place) < 6]

    @property
    def nearest(self) -> float:
        """It raises while there are none."""
        return min(math.hypot(*each.place) for each in self.near)


class Cat(SimpleBody):
    def places(self, action, region):
        return self.facts.near


CELLAR = Game(
    "cellar", Cellar, [Action("chase", place=True)], [Event("squeak", fields={"rat": Seen})]
)
HUNT = """
game: cellar
learners: {spots: {placer: auto}}
variables: {prey: {type: entity}}
tree:
  selector:
    - name: hunt
      if: known(prey) or (len(near) > 0 and nearest < 4)
      finally: {prey: none}
      sequence:
        - {find: prey, among: near, score: "-distance(me, it)"}
        - {do: chase, at: prey, while: "distance(me, prey) < 30 and prey.mood == calm"}
    - wait: 0.3
background:
  - sequence: [on_event: squeak, wait: 1, say: "{event.rat.mood} at {event.rat.place}"]
  - {sequence: [propose: chase, pick_location: spots, say: "I see {plan.place}"], cooldown: 3}
"""


@pytest.fixture
def cellar(tree, tmp_path):
    """Rats come near, and are followed long after they have left the facts."""
    facts, chance, path = Cellar(), random.Random(1), tmp_path / "cellar.trace"
    with Party(tree(HUNT, CELLAR), (50, 50), trace=path, background_training=False) as party:
        party.join("Tom", cat := Cat(facts))
        for tick in range(450):
            if tick % 40 == 5:
                facts._rats.append(Rat(Place(chance.uniform(1, 3), 1)))
                party.event("squeak", rat=Seen(chance.choice(facts._rats)))
            for rat in facts._rats:
                rat.place = rat.place and Place(rat.place.x + 0.2, 1)
                rat.mood = Mood.CROSS if chance.random() < 0.002 else rat.mood
            for job in cat.jobs:
                if job.intent.place.x > 35:
                    job.fail("it got away")
            party.tick()
    return path


def test_entities_are_followed_for_as_long_as_a_tree_holds_them(cellar):
    assert_repeats(cellar, CELLAR)
    with Trace(cellar) as trace:
        assert sum(note["kind"] == "intent" for note in trace.notes()) > 2


def test_an_edited_condition_shows_where_it_first_matters(cellar, tree):
    replayed = played(cellar, CELLAR, tree(HUNT.replace("prey) < 30", "prey) < 10"), CELLAR))
    found = replayed.difference
    assert (found.agent, found.was, found.now) == ("Tom", "starts nothing new", "stops chase")
    assert replayed.result["ticks"] == found.tick + 1 and replayed.unrecorded is None
    renamed = tree(HUNT.replace("name: hunt", "name: stalk"), CELLAR)
    assert played(cellar, CELLAR, renamed).difference is None


def test_what_was_not_recorded_is_named(cellar, tree):
    with pytest.raises(TraceError, match=r"(?s)reads 'damp', which.*once with this tree"):
        played(cellar, CELLAR, tree(HUNT.replace("nearest < 4", "damp < 4"), CELLAR))
    replayed = played(cellar, CELLAR, tree(HUNT.replace("cooldown: 3", "cooldown: 2"), CELLAR))
    assert replayed.difference.now == "asks where it could chase"
    assert "play the game once with this tree" in replayed.unrecorded
    with Trace(cellar.with_suffix(".again")) as again:
        told = " ".join(Story(again).explain(replayed.difference.tick, "Tom").sentences())
    assert "it asked where it could chase, which was not recorded" in told and "nowhere" not in told


def test_a_game_of_many_features_has_them_kept_only_when_a_classifier_asks(tree, tmp_path):
    wide = type("Wide", (), {"__annotations__": {f"f{n}": int for n in range(30)}})
    game, facts = Game("wide", wide, [Action("left"), Action("right")]), wide()
    text = "game: wide\nlearners: {habits: {classifier: knn}}\ntree: {sequence: [wait: 1, ask_learned_classifier: habits, perform]}"  # noqa: E501
    path, chance = tmp_path / "wide.trace", random.Random(0)
    with Party(tree(text, game), (5, 5), trace=path, background_training=False) as party:
        party.join("Ada", body := SimpleBody(facts))
        for _ in range(120):
            vars(facts).update(dict.fromkeys(wide.__annotations__, chance.randrange(9)))
            party.saw(facts, "left" if facts.f0 < 4 else "right")
            for job in body.jobs:
                job.succeed()
            party.tick()
    assert_repeats(path, game)
    assert (
        "a classifier sees"
        in played(
            path, game, tree(f"{text}\nbackground: [ask_learned_classifier: habits]", game)
        ).unrecorded
    )
    expecting = tree(f"{text}\nbackground: [check: 'player_next(habits, left) > 0']", game)
    assert "a classifier sees of the player" in played(path, game, expecting).unrecorded


@pytest.mark.parametrize("count", [3, 30])
@pytest.mark.parametrize(
    "node",
    ["{ask_learned_classifier: habits, role: complement}", "{say: '{player_next(habits, left)}'}"],
)
def test_what_is_expected_of_the_player_repeats(tree, tmp_path, count, node):
    """It depends on the player's facts between actions."""
    kind = type("Some", (), {"__annotations__": {f"f{n}": int for n in range(count)}})
    game, facts = Game("some", kind, [Action("left"), Action("right")]), kind()
    text = "game: some\nlearners: {habits: {classifier: knn}}\ntree: {sequence: [wait: 0.3, %s]}"
    path, chance = tmp_path / "some.trace", random.Random(0)
    with Party(tree(text % node, game), (5, 5), trace=path, background_training=False) as party:
        party.join("Ada", SimpleBody(facts))
        for tick in range(400):
            vars(facts).update(dict.fromkeys(kind.__annotations__, chance.randrange(9)))
            if tick % 5 == 0:
                party.saw(facts, "left" if facts.f0 < 4 else "right")
            party.tick()
    assert_repeats(path, game)


def test_the_players_facts_between_actions_are_named_if_an_edit_needs_them(farm, tree):
    text = "learners: {habits: {classifier: knn}}\ntree: {wait: 1%s}"
    made = farm(text % "", background_training=False)
    made.tick(3)
    made.party.close()
    with pytest.raises(TraceError, match="the player's facts between actions"):
        played(made.path, farm.game, tree(text % ", if: 'player_next(habits, sow) > 0'", farm.game))


def test_the_command_needs_no_game_for_a_trace_of_the_server(pardner, write, tmp_path):
    from pardner.studio.serve.server import Server

    game = "game: shed\nfacts: {gold: number, dust: number}\nactions: {buy: {}}\nrefusals: [shut]"
    text = "game: shed\ntree: {selector: [{do: buy, if: gold > %s and not refusal == shut}, wait: 0.1]}"  # noqa: E501
    files, path = {"shed.game.yaml": game, "pal.yaml": text % 20}, tmp_path / "shed.trace"
    hello = {"protocol": 1, "game": "shed.game.yaml", "tree": "pal.yaml", "files": files}
    with Server() as server:

        def send(kind, **fields):
            reply = json.loads(server.exchange(json.dumps({"kind": kind, **fields}).encode()))
            assert "errors" not in reply

        send("hello", **hello, bounds=[[0, 0], [9, 9]], trace=str(path))
        send("tick", join=[{"name": "Pip"}])
        for gold in range(1, 30):
            ended = [{"job": 1, "status": "refused", "word": "shut"}] * (gold == 22)
            send("tick", facts={"gold": gold}, ended=ended)
    assert pardner("replay", path).out == "The replay is exact: 30 ticks\n"
    done = pardner("replay", path, "--tree", write("pal.yaml", text % 10))
    assert done.code == 0 and "tick 11" in done.out and "now: Pip starts buy" in done.out
    assert "The game would have gone otherwise from there" in done.out
    done = pardner("replay", path, "--tree", write("pal.yaml", text % "dust"))
    assert done.code == 1 and "reads 'dust', which this trace did not record" in done.err


def test_without_record_a_trace_says_that_it_cannot_be_replayed(pardner, write, tmp_path):
    path = tmp_path / "a.trace"
    with Party(load(write("a.yaml", "tree: {wait: 1}")), (1, 1), trace=path, record=False) as party:
        party.tick()
    assert "does not hold what its game told the party" in pardner("replay", path).err


def test_a_paused_game_can_be_replayed_to_its_last_tick(farm):
    made = farm("tree: {sequence: [{check: gold > 50}, say: rich]}")
    busy = random.Random(0)
    for _ in range(130):
        made.hand.facts.gold = busy.randrange(100)
        made.tick()
    for _ in range(600):
        with suppress(TraceError):  # nothing may be on the disk yet
            if (replayed := played(made.path, farm.game)).result["ticks"] == 130:
                break
        time.sleep(0.1)
    assert (replayed.result["ticks"], replayed.difference) == (130, None)
