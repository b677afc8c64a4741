"""How often the rule finder finds planted rules, and how often it invents any."""

from random import Random
from time import process_time

from tables import Options, Rows, table

from pardner.learners import History, find_habits

ACTIONS = ("heal", "build_tower", "build_wall", "mine")
PLANTED = [("build_tower", "enemy_near", "gold"), ("build_wall", "sky"), ("heal", "health")]


def bot(seed: int, rows: int, useless: int, noise: float) -> History:
    chance, history = Random(1_000 + seed), History()
    for _ in range(rows):
        health, gold, near = chance.randrange(100), chance.randrange(250), chance.random() < 0.4
        sky = chance.choice(["sun", "rain", "fog"])
        state = {"health": health, "gold": gold, "enemy_near": near, "sky": sky}
        state |= {f"useless_{index}": chance.random() for index in range(useless)}
        holds = (health < 20, gold > 120 and not near, sky == "rain", True)
        action = chance.choice(ACTIONS) if chance.random() < noise else ACTIONS[holds.index(True)]
        history.record(state, action)
    return history


@table
def planted(given: Options) -> Rows:
    yield "Rows", "Useless facts", "Logs", "Just the three", "Any, from pure noise", "CPU a log"
    for rows, useless, logs in ((100, 50, 100), (300, 50, 100), (1_000, 226, 10)):
        seeds, exact, invented, seconds = given.seeds(logs), 0, 0, 0.0
        for seed in seeds:
            invented += bool(find_habits(bot(seed, rows, useless, noise=1)).rules)
            history = bot(seed, rows, useless, noise=0.1)
            began = process_time()
            rules = find_habits(history).rules
            seconds += process_time() - began
            found = [
                (rule.action, *sorted(each.feature for each in rule.clauses)) for rule in rules
            ]
            exact += sorted(found) == PLANTED
        counts = (f"{count:,}" for count in (rows, useless, len(seeds), exact, invented))
        yield *counts, f"{seconds / len(seeds) * 1000:.0f} ms"
