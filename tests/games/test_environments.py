import warnings
from collections import defaultdict
from dataclasses import dataclass

import gymnasium
import pytest
from pettingzoo import ParallelEnv
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.utils import parallel_to_aec

from pardner import Action, Game, Party, Place
from pardner.games import check_game
from pardner.games.environments import Crew, Pilot

STAY, LEFT, RIGHT, CHOP, STIR = range(5)
BOARD, POT, SHELF = Place(0, 0), Place(6, 0), Place(3, 5)
COPY = """
learners: {habits: {classifier: knn, neighbours: 1, retrain_every: 2}}
tree: {sequence: [ask_learned_classifier: habits, perform]}
"""


@dataclass
class Cook:
    place: Place


@dataclass
class Facts:
    me: Cook
    busy: bool


GALLEY = Game(
    "galley", Facts, [Action("chop", place=True), Action("stir", place=True)], ticks_per_second=2
)


class Galley(ParallelEnv):
    """A corridor with a board at one end and a pot at the other. Chopping pays while it is busy."""

    metadata, render_mode = {"name": "galley"}, None
    possible_agents = ("chef", "help")

    def __init__(self, is_narrow=False):
        self.is_narrow = is_narrow

    def action_space(self, agent):
        return gymnasium.spaces.Discrete(5)

    def reset(self, seed=None, options=None):
        self.agents, self.time, self.at = list(self.possible_agents), 0, {"chef": 3, "help": 6}
        return self.observations(), {agent: {"time": 0} for agent in self.agents}

    def observations(self):
        return {agent: (x, self.time // 20 % 2 == 0) for agent, x in self.at.items()}

    def step(self, actions):
        rewards, is_busy = {}, self.observations()["chef"][1]
        for agent, action in actions.items():
            to = min(6, max(0, self.at[agent] + (action == RIGHT) - (action == LEFT)))
            if not (self.is_narrow and to == POT.x and to in self.at.values()):
                self.at[agent] = to
            right = (CHOP, BOARD.x) if is_busy else (STIR, POT.x)
            rewards[agent] = 1 if (action, to) == right else -(action in (CHOP, STIR))
        self.time += 1
        self.agents = self.agents if self.time < 120 else []
        over = dict.fromkeys(actions, not self.agents)
        return (
            self.observations(),
            rewards,
            over,
            over,
            {agent: {"time": self.time} for agent in actions},
        )


def toward(x, goal, there):
    return there if x == goal else RIGHT if x < goal else LEFT


class Hands(Pilot):
    def see(self, observation):
        return Facts(Cook(Place(observation[0], 0)), observation[1])

    def places(self, action, region):
        return [
            each for each in [BOARD if action == "chop" else POT] if not region or each in region
        ]

    def steer(self, job):
        if self.facts.me.place == job.intent.place:
            job.succeed()
            return CHOP if job.intent.action == "chop" else STIR
        return toward(self.facts.me.place.x, job.intent.place.x, STAY)

    def idle(self):
        return STAY

    def recognise(self, step):
        return {CHOP: ("chop", BOARD), STIR: ("stir", POT)}.get(step)


def chef(agent, observation):
    x, is_busy = observation
    return toward(x, BOARD.x, CHOP) if is_busy else toward(x, POT.x, STIR)


@pytest.mark.parametrize("form", [lambda env: env, parallel_to_aec], ids=["parallel", "in turn"])
def test_a_companion_learns_from_another_agent_in_pettingzoo(tree, form):
    with Party(tree(COPY, GALLEY), (7, 6), background_training=False) as party:
        crew = Crew(party, {"help": Hands()}, player=Hands())
        crew.play(form(Galley()), chef)
        rewards = crew.play(form(Galley()), chef)
        assert party.ticks == 240
    assert rewards["chef"] == 87
    assert rewards["help"] >= 30


@pytest.mark.parametrize("form", [lambda env: env, parallel_to_aec], ids=["parallel", "in turn"])
@pytest.mark.parametrize("companions", [["help"], ["chef", "help"]])
def test_each_pilot_is_given_its_info_and_a_round_is_one_tick(tree, form, companions):
    class Timed(Hands):
        def see(self, observation):
            times[self].append(self.info["time"])
            return super().see(observation)

    times = defaultdict(list)
    with Party(tree("tree: {wait: 1s}", GALLEY), (7, 6)) as party:
        Crew(party, {each: Timed() for each in companions}, Timed()).play(form(Galley()), chef)
        assert party.ticks == 120
    assert list(times.values()) == [list(range(120))] * 2


@pytest.mark.parametrize("companions", [["player_0"], ["player_1"], ["player_0", "player_1"]])
def test_a_companion_sees_its_legal_moves_whenever_its_turn_comes(tree, companions):
    class Dropper(Pilot):
        def see(self, observation):
            self.legal = [Place(x, 0) for x, can in enumerate(observation["action_mask"]) if can]
            return Facts(Cook(Place(0, 0)), False)

        def places(self, action, region):
            return self.legal

        def steer(self, job):
            made.append(job.intent.place in self.legal)
            job.succeed()
            return int(job.intent.place.x)

        def idle(self):
            made.append(False)
            return int(self.legal[0].x)

    made, game = [], Game("four", Facts, [Action("drop", place=True)])
    with Party(tree("tree: {do: drop}", game), (7, 1)) as party:
        crew = Crew(party, {each: Dropper() for each in companions})
        crew.play(connect_four.env(), lambda _, seen: int(seen["action_mask"].argmax()))
    assert len(made) >= 9 and all(made)


def test_a_companion_crosses_gymnasiums_frozen_lake(tree):
    @dataclass
    class Lake:
        me: Cook

    class Skater(Pilot):
        def see(self, observation):
            return Lake(Cook(Place(observation % 4, observation // 4)))

        def steer(self, job):
            (x, y), (to_x, to_y) = self.facts.me.place, job.intent.place
            return 2 if x < to_x else 1 if y < to_y else job.succeed()

        def idle(self):
            return 3 if self.facts.me.place.y == 0 else 1

    route = "tree: {sequence: [{do: go, at: 'place(2, 0)'}, {do: go, at: 'place(2, 3)'}, {do: go, at: 'place(3, 3)'}]}"  # noqa: E501
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    with Party(tree(route, Game("lake", Lake, [Action("go", place=True)])), (4, 4)) as party:
        assert Crew(party, {"agent": Skater()}).play(lake, seed=0) == {"agent": 1}
        with pytest.raises(ValueError, match="needs a policy"):
            Crew(party, {}).play(lake)


def doubts(env, pilot, policy=chef):
    def play(party, seed):
        Crew(party, {"help": pilot()}, player=Hands()).play(env, policy, seed)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check_game(GALLEY, play, (7, 6))
    return [str(each.message) for each in caught]


def test_check_game_has_no_doubts_about_a_sound_pilot():
    assert doubts(Galley(), Hands) == []


def test_check_game_warns_of_a_place_that_cannot_be_reached():
    class Hopeful(Hands):
        def places(self, action, region):
            shelf = [SHELF] * (action == "stir" and (not region or SHELF in region))
            return [*super().places(action, region), *shelf]

    [doubt] = doubts(Galley(), Hopeful)
    assert "places('stir') offered (3, 5)" in doubt


def test_check_game_warns_of_an_idle_companion_in_the_way():
    def stirrer(agent, observation):
        return toward(observation[0], POT.x, STIR if observation[1] else LEFT)

    [doubt] = (each for each in doubts(Galley(is_narrow=True), Hands, stirrer) if "idle" in each)
    assert "the player did nothing after tick 0" in doubt
