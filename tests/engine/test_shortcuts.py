"""A shortcut never changes what happens, or what the trace says."""

import random
import re

import pytest

from pardner import load
from pardner.behaviours.leaves import LEAVES
from pardner.behaviours.party.party import runtime_of
from pardner.engine.modifiers import MODIFIERS
from pardner.engine.nodes import COMPOSITES, Node
from pardner.engine.shortcuts import Shortcuts
from pardner.engine.trace import Trace
from pardner.games.kit.match import Match, Setup

SEEDS = range(120)
TESTS = ["gold > 0", "gold != 2", "gold < 3", "1 / gold > 0", "not raining", "plan.action == sow"]
TESTS += ["not known(order.name)", "any(each < gold for each in [1, 2])", "'$' != 'a' and gold > 1"]
OPINIONS = ['"chance": true', '"is": "low"', '"above": "1 / gold"', '"below": "gold / 2"']
STEADY = [
    "orders: {hold: }\nopinions: {mood: {poles: [low, high]}}\nvariables: {n: 0}\ntree: " + each
    for each in (
        "{selector: [check: gold == 1, {sequence: [wait: 1, wait: 1], resume: true}]}",
        "{subtree: nap, for_each: {each: [1, 2]}}\nsubtrees: {nap: {tree: {wait: 1}}}",
        "{states: [{name: a, wait: 9, to: [{state: b, if: gold != 2, for: 1.5s}]},"
        " {name: b, check: gold > 1, to: [{state: a, event: dawn}, {state: a, for: 2s}]}]}",
        "{goal: gold == 3, pursue: [{do: rest, needs: gold > 0, gives: {n: 1}},"
        " {wait: 1, needs: n == 1 and not known(order.name), gives: {gold: 3}}]}",
        "{wait: 2, at_most: gold, repeat: 2, retry: 2, timeout: 3, finally: {n: 1}}",
    )
]


def calm(text, seed):
    """The random trees draw numbers everywhere, and nothing that does so can have a shortcut."""
    rng = random.Random(seed)
    text = re.sub(r"random\(\) < 0\.\d+", lambda _: rng.choice(TESTS), text)
    text = re.sub('"chance": true', lambda _: rng.choice(OPINIONS), text)
    text = re.sub(r"spare \+ 1", lambda _: rng.choice(["gold", "spare + 1", "gold / 1"]), text)
    text = re.sub(r'"stub": \[("\w+", )+', '"stub": [', text)
    if seed % 2:
        text = re.sub(r', "finally": \{[^}]*\}', "", text)
    return text.replace("0.3", "0.9").replace('"cooldown": 0.2', '"cooldown": 0.8')


def played(farm, text, seed, seen):
    game, rng = farm(text, companions=2, seed=seed), random.Random(seed)
    agents = runtime_of(game.party).agents
    for agent in agents:
        agent.shortcuts.is_on = seen is not None
    for _ in range(80):
        happening = rng.randrange(120)
        for hand in game.hands.values():
            hand.facts.gold = happening % 4 if happening < 8 else hand.facts.gold
            for job in hand.jobs[-2:]:
                job.ticks_left += happening > 12
        if happening == 8:
            game.party.order(rng.choice(["hold", None]))
        elif happening == 9:
            game.party.event("dawn")
        elif happening == 10:
            game.party.teach("mood", rng.choice(["low", "high"]), 0.6)
        elif happening == 11:
            rng.choice(list(game.ada.root.iterate())).stop()
        game.tick()
        for node in (each for agent in agents for each in agent.visited if each.has_shortcut):
            seen.update(each.key for each in node.iterate() if each in node.context.visited)
    jobs = [hand.log for hand in game.hands.values()]
    return jobs, *everything(game.party, game.path)


def everything(party, path):
    party.close()
    with Trace(path) as trace:
        return list(trace.steps()), list(trace.notes())


def test_random_trees_run_and_are_traced_alike_with_shortcuts_and_without(farm, random_tree):
    seen = set()
    for seed, text in enumerate([*(calm(random_tree(seed), seed) for seed in SEEDS), *STEADY]):
        assert played(farm, text, seed, seen) == played(farm, text, seed, None), seed
    kinds = (*LEAVES, *COMPOSITES, *MODIFIERS)
    assert seen == {each.key for each in kinds if each.repeats_if is not Node.repeats_if}


@pytest.mark.parametrize(("game", "ticks"), [("towers", 1200), ("caves", 500), ("turret", 500)])
def test_so_do_the_shipped_companions(game, ticks, tmp_path, monkeypatch):
    def play(name):
        match = Match(Setup(load(game), ticks=ticks), tmp_path / name, headless=True)
        spared = 0
        while not match.over:
            match.step()
            spared += any(agent.root.has_shortcut for agent in match.runtime.agents)
        return spared, match.result(), everything(match.party, tmp_path / name)

    spared, *quick = play("quick.trace")
    monkeypatch.setattr(Shortcuts, "review", lambda *_: None)
    assert spared > ticks / 5
    assert play("slow.trace") == (0, *quick)


def test_an_interruption_between_ticks_is_traced_for_one_tick_only(farm):
    game = farm("""
        orders: {hold: }
        tree: {selector: [{sequence: [wait: 99], while: order.name == hold}, wait: 99]}
    """)
    for order in ("hold", None):
        game.tick(5)
        game.party.order(order)
    game.tick(5)
    statuses = [[node["status"] for node in nodes] for nodes in game.steps()]
    assert [tick for tick, each in enumerate(statuses) if "interrupted" in each] == [5, 10]
