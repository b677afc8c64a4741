"""`pursue`."""

import json
import math
import random

import pytest

from pardner.engine.nodes.search import Search

TWO_WAYS = """
    tree:
      goal: me.health >= 2
      pursue:
        - {do: rest, gives: {gold: gold + 60}}
        - {do: sow, needs: gold >= 200 and not raining, gives: {gold: gold - 200, me.health: 2}}
        - {do: water, needs: season == spring, gives: {me.health: me.health + 1}, cost: 9}
"""


def play(game, ticks):
    """On this farm, resting earns gold, and sowing is paid for as it starts."""
    facts, letters = game.hand.facts, ""
    for _ in range(ticks):
        for job in game.hand.jobs:
            action = job.intent.action
            facts.gold -= 200 * (action == "sow" and job.ticks_left == 2)
            if job.running and job.ticks_left == 1:
                facts.gold += 60 * (action == "rest")
                facts.me.health += action in ("sow", "water")
        letters += game.tick()
        if letters[-1] != "r":
            break
    return letters


def test_it_carries_out_the_cheapest_way_and_gives_changes_nothing_real(farm):
    game = farm(TWO_WAYS)
    game.tick()
    assert (game.hand.facts.gold, game.hand.facts.me.health) == (100, 1)
    assert play(game, 20)[-1] == "s"
    assert [(job.intent.action, job.status) for job in game.hand.jobs] == [
        ("rest", "success"),
        ("rest", "success"),
        ("sow", "success"),
    ]


def test_it_changes_way_as_soon_as_a_later_need_stops_holding(farm):
    game = farm(TWO_WAYS)
    game.tick()
    game.hand.facts.raining = True
    assert play(game, 20) == "rrs"
    assert [job.status for job in game.hand.jobs] == ["cancelled", "success"]


def test_a_step_that_fails_is_left_out_and_with_no_way_it_says_why(farm):
    game = farm(TWO_WAYS)
    game.hand.refuses = {"rest": "too tired", "water": "no can"}
    assert play(game, 9) == "rrf"
    assert game.reason("pursue") == (
        "there is no way to 'me.health >= 2' within 20 steps,"
        " since 'do: rest' failed: too tired; 'do: water' failed: no can"
    )


def test_why_shows_the_steps_ahead_and_why_the_others_lost(farm, pardner):
    game = farm(TWO_WAYS + "        - {do: shout, gives: {well: [1, 1]}}")
    game.tick()
    game.party.close()
    said = pardner("why", game.path, "--tick", 0).out
    assert "by 'do: rest' 2 times, then 'do: sow', at a cost of 3" in said
    assert "not 'do: water': no way with it costs less than 3" in said
    assert "not 'do: shout': it gives nothing that the goal rests on" in said


def test_it_sees_through_defines_and_arguments(farm):
    game = farm("""
        shared: {logs: 0}
        define: {warm: shared.logs >= 2 and dry}
        variables: {dry: false}
        subtrees:
          get:
            params: {wanted: false}
            tree:
              goal: wanted
              pursue:
                - {set: {shared.logs: shared.logs + 1}, gives: {shared.logs: shared.logs + 1}}
                - {set: {dry: true}, gives: {dry: true}}
        tree: {subtree: get, with: {wanted: warm}}
    """)
    assert game.tick(2) == "rs"


def test_a_long_search_that_fails_is_not_made_on_every_tick(farm, monkeypatch):
    steps = [f"{{wait: 1, gives: {{gold: gold * {n} + 1}}}}" for n in (2, 3, 5)]
    game = farm(f"tree: {{goal: gold < 0, pursue: [{', '.join(steps)}]}}")
    run, runs = Search.run, []
    monkeypatch.setattr(Search, "run", lambda *given: runs.append(1) or run(*given))
    assert (game.tick(5), len(runs)) == ("fffff", 1)
    game.hand.facts.gold = 0
    game.tick()
    assert len(runs) == 2
    assert game.reason("pursue").endswith("within 5,000 states")


def problem(rng):
    names = "abcde"[: rng.randint(2, 5)]

    def test():
        parts = [f"{rng.choice(names)} {rng.choice(['>=', '>=', '<', '=='])} {rng.randint(0, 3)}"]
        parts += [f"{rng.choice(names)} >= {rng.randint(0, 2)}" for _ in range(rng.randint(0, 2))]
        return rng.choice([" and ", " and ", " or "]).join(parts)

    def step():
        values = ["{} + 1", "{} + 1", "{} - 1", "{} + 2", "0", rng.choice(names)]
        gives = {n: rng.choice(values).format(n) for n in rng.sample(names, rng.randint(1, 2))}
        cost = rng.choice([0, 1, 2, 3, 7, f"abs({rng.choice(names)}) + 1"])
        return {"wait": 1, "gives": gives, "cost": cost, "needs": rng.choice(["1 > 0", test()])}

    steps = [step() for _ in range(rng.randint(2, 6))]
    return dict.fromkeys(names, 0), {
        "goal": test(),
        "pursue": steps,
        "max_steps": rng.randint(2, 5),
    }


def trade(rng):
    """Stocks that are gathered, traded and spent, and one that must fall."""

    def step():
        spent, got = rng.sample("abcd", 2)
        price = rng.randint(0, 3)
        needs = rng.choice([f"{spent} >= {price}", f"{spent} > {price}", "1 > 0"])
        gives = {spent: f"{spent} - {price}", got: f"{got} + {rng.randint(1, 3)}"}
        return {"wait": 1, "gives": gives, "cost": rng.choice([0, 1, 2, 5, "k"]), "needs": needs}

    values = {name: rng.randint(0, 4) for name in "abcdk"}
    goal = f"a >= {rng.randint(3, 7)} and b > k - 2" + rng.choice(["", " and c <= 0"])
    return values, {"goal": goal, "pursue": [step() for _ in range(5)], "max_steps": 5}


def exhaustive(values, node, steps_left):
    if eval(node["goal"], {}, values):
        return 0
    costs = [math.inf]
    for step in node["pursue"] if steps_left else ():
        if eval(step["needs"], {}, values):
            after = dict(values)
            for name, value in step["gives"].items():
                after[name] = eval(value, {}, after)
            costs.append(
                eval(str(step["cost"]), {}, values) + exhaustive(after, node, steps_left - 1)
            )
    return min(costs)


@pytest.mark.parametrize("kind", [problem, trade])
def test_it_finds_the_same_cost_as_an_exhaustive_search(farm, kind):
    costs = []
    for seed in range(150):
        values, node = kind(random.Random(seed))
        game = farm(json.dumps({"variables": values, "tree": node}))
        is_met = game.tick() == "s"
        [note] = [{"steps": [], "cost": 0}] if is_met else game.notes("pursuit")
        costs.append(math.inf if note["steps"] is None else note["cost"])
        assert costs[-1] == exhaustive(values, node, node["max_steps"]), seed
    assert sum(0 < cost < math.inf for cost in costs) > 30


def test_a_long_way_through_stocks_is_found_within_the_limit_of_states(farm):
    game = farm("""
        variables: {ore: 0, wood: 0, stone: 0, huts: 0}
        tree:
          goal: huts >= 12
          max_steps: 100
          pursue:
            - {wait: 1, gives: {ore: ore + 1}}
            - {wait: 1, gives: {wood: wood + 1}}
            - {wait: 1, gives: {stone: stone + 1}}
            - wait: 1
              needs: ore >= 1 and wood >= 2 and stone >= 2
              gives: {ore: ore - 1, wood: wood - 2, stone: stone - 2, huts: huts + 1}
    """)
    assert game.tick() == "r"
    assert game.notes("pursuit")[0]["cost"] == 72


def test_a_change_that_grows_with_its_stock_is_not_taken_as_steady(farm):
    game = farm("""
        tree:
          goal: me.health >= 16
          pursue:
            - {wait: 1, gives: {me.health: me.health + me.health}}
            - {wait: 1, gives: {me.health: me.health + 15}, cost: 5}
    """)
    game.tick()
    assert game.notes("pursuit")[0]["cost"] == 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pursue: [{wait: 1, gives: {gold: 1}}]", "'goal' is missing"),
        ("goal: raining, pursue: [wait: 1]", "'gives' is missing"),
        ("goal: raining, pursue: [{wait: 1, gives: {me.helth: 1}}]", "did you mean 'me.health'"),
        ("goal: raining, pursue: [{wait: 1, gives: {gold: true}}]", "number"),
        ("goal: raining, pursue: [{wait: 1, gives: {gold: 1}, cost: -1}]", "0 or more"),
        ("goal: random() < 0.5, pursue: [{wait: 1, gives: {gold: 1}}]", "random"),
        ("goal: raining, pursue: [{wait: 1, gives: {foe: none, foe.health: 1}}]", "part of"),
    ],
)
def test_mistakes(problems, farm, text, said):
    [found] = problems(f"tree: {{{text}}}", farm.game)
    assert said in str(found)
