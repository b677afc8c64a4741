"""Scores each learner on bots with different habits.

No one learner suits them all, which is why `auto` is a blend. Every state has twelve random
numbers and a random category, whether or not the bot looks at them.
"""

from collections.abc import Callable
from random import Random
from statistics import fmean

from tables import Options, Rows, table

from pardner.learners import CLASSIFIERS, Demonstration, History
from pardner.learners.scoring import BASELINES, guesses

ACTIONS = "abcdefg"
EPISODES, LENGTH, NUMBERS = 20, 130, 12
SLIP = 0.25  # the share of a bot's actions that are random

Habit = Callable[[dict, list[str]], str]


def routine(chance: Random) -> Habit:
    order = chance.sample(ACTIONS, len(ACTIONS))
    return lambda state, done: order[order.index(done[-1]) - 1]


def combos(chance: Random) -> Habit:
    after = {(first, second): chance.choice(ACTIONS) for first in ACTIONS for second in ACTIONS}
    return lambda state, done: after[done[-2], done[-1]]


def rules(chance: Random) -> Habit:
    def choose(state: dict, done: list[str]) -> str:
        if state["n0"] < 0:
            return "a" if state["n1"] < 0.3 else "b"
        return "c" if state["sky"] == "rain" else "d"

    return choose


def trade_offs(chance: Random) -> Habit:
    tastes = {action: [chance.gauss(0, 1) for _ in range(NUMBERS // 2)] for action in ACTIONS}

    def worth(action: str, state: dict) -> float:
        return sum(taste * state[f"n{index}"] for index, taste in enumerate(tastes[action]))

    return lambda state, done: max(ACTIONS, key=lambda action: worth(action, state))


def phases(chance: Random) -> Habit:
    order = chance.sample(ACTIONS, len(ACTIONS))
    return lambda state, done: order[len(done) // 30]


def dice(chance: Random) -> Habit:
    return lambda state, done: chance.choices(ACTIONS, [12, 4, 3, 2, 1, 1, 1])[0]


BOTS = {
    "Follows its last action": routine,
    "Follows its last two": combos,
    "Follows rules": rules,
    "Weighs six facts": trade_offs,
    "Changes its favourite": phases,
    "Rolls loaded dice": dice,
}


def episode(bot: Callable[[Random], Habit], seed: int) -> list[Demonstration]:
    chance, history, done = Random(seed), History(), ["a", "b"]
    habit = bot(chance)
    for _ in range(LENGTH):
        state: dict = {f"n{index}": chance.uniform(-1, 1) for index in range(NUMBERS)}
        state["sky"] = chance.choice(["sun", "rain", "fog"])
        done.append(chance.choice(ACTIONS) if chance.random() < SLIP else habit(state, done))
        history.record(state, done[-1])
    return list(history)


@table
def first_guesses(given: Options) -> Rows:
    learners = (*CLASSIFIERS, *BASELINES)
    yield "The bot", *(f"`{learner}`" for learner in learners)
    for name, bot in BOTS.items():
        episodes = [episode(bot, seed) for seed in given.seeds(EPISODES)]
        scores = (
            fmean(at == 0 for rows in episodes for at, _ in guesses(rows, learner))
            for learner in learners
        )
        yield name, *(f"{score:.1%}" for score in scores)
