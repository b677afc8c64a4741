"""Each entry has exactly one exit, for every node type and modifier, under any interruption."""

import json
import random
from collections import Counter

import pytest

from pardner.behaviours.leaves import LEAVES
from pardner.engine.modifiers import MODIFIERS
from pardner.engine.nodes import COMPOSITES, RUNNING, Node

SEEDS = range(40)
TICKS = 60
HEAD = {
    "orders": {"hold": {}},
    "opinions": {"mood": {"poles": ["low", "high"]}},
    "learners": {"habits": {"classifier": "knn"}, "combos": {"ngram": 2}, "spots": {"min_size": 2}},
}
STATUSES = ["success", "failure", "running", "running"]


class Grower:
    """Grows a random tree from every node type and modifier."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.variables, self.subtrees, self.count = {"spare": 0}, {}, 0

    def file(self):
        root = {"parallel": [self.node(0) for _ in range(2)], "succeed": "any"}
        planned = {"sequence": [{"propose": "sow"}, root]}
        parts = {"tree": planned, "background": [{"sequence": [{"propose": "rest"}, self.node(2)]}]}
        return {**HEAD, **parts, "variables": self.variables, "subtrees": self.subtrees}

    def node(self, depth):
        rng = self.rng
        node = self.leaf() if depth > 2 or rng.random() < 0.25 else self.composite(depth + 1)
        self.count += 1
        node["name"] = name = f"n{self.count}"
        choices = {
            "result": rng.choice(["invert", "success", "failure"]),
            "if": rng.choice(["random() < 0.8", "not order.age > 1"]),
            "while": rng.choice(["random() < 0.85", "1 / round(random() + 0.4) > 0"]),
            "until": "random() < 0.15",
            "cooldown": 0.2,
            "at_most": 1,
            "timeout": 0.3,
            "repeat": rng.choice([2, "forever"]),
            "retry": rng.choice([2, "forever"]),
            "finally": {name: f"{name} + 1"},
        }
        self.variables[name] = 0
        return node | {key: value for key, value in choices.items() if rng.random() < 0.12}

    def composite(self, depth):
        rng = self.rng
        children = [self.node(depth) for _ in range(rng.randint(1, 3))]
        kind = rng.choice([each.key for each in COMPOSITES])
        if kind == "subtree":
            name = f"s{children[0]['name']}"
            self.subtrees[name] = {"tree": children[0], "outputs": {"spare": 0}}
            return {"subtree": name, "into": {"spare": "spare"}}
        if kind == "sequence" and rng.random() < 0.5:
            off = {"wait": 1, "enabled": False}
            return {kind: [off, *children], "resume": rng.choice([True, 0.3])}
        if kind == "utility":
            children = [child | {"score": "random()"} for child in children]
        if kind in ("utility", "selector"):
            children = [child | {"interrupts": rng.random() < 0.7} for child in children]
        if kind == "parallel":
            return {kind: children, "succeed": rng.choice(["all", "any", min(2, len(children))])}
        is_ordered = kind in ("selector", "sequence")
        return {kind: children} | ({"reactive": rng.random() < 0.6} if is_ordered else {})

    def leaf(self):
        rng = self.rng
        return rng.choice(
            [
                {"check": "random() < 0.6"},
                {"set": {"spare": "spare + 1"}},
                {"wait": 0.3},
                {"find": "spare", "among": "[1, 2]", "where": "it > random(0, 3)"},
                {"do": rng.choice(["rest", "shout", "sow"])},
                {"say": rng.choice(["hello", ["a", "b"]])},
                {"on_event": "dawn", "within": 0.5},
                {"order_done": ""},
                {"stub": rng.choices(STATUSES, k=30)},
                {"consult_opinion": "mood", "chance": True},
                {"ngram_shortcut": "combos", "after": "player"},
                {"ask_learned_classifier": "habits"},
                {"propose": "water"},
                {"pick_location": "spots"},
                {"claim": ""},
                {"ask_player": "", "patience": 0.3},
                {"perform": ""},
            ]
        )


@pytest.fixture
def calls(monkeypatch):
    """Counts the entries and exits of every node that has py_trees' hooks, modifiers too."""
    open_entries = Counter()
    step = Node.step

    def watch(node):
        if "initialise" in vars(node):
            return
        initialise, terminate = node.initialise, node.terminate

        def enter():
            assert open_entries[node] == 0, f"{node.name} was entered twice"
            open_entries[node] += 1
            initialise()

        def leave(status):
            assert open_entries[node] == 1, f"{node.name} had an exit with no entry"
            open_entries[node] -= 1
            terminate(status)

        node.initialise, node.terminate = enter, leave

    monkeypatch.setattr(Node, "step", lambda node: watch(node) or step(node))
    return open_entries


@pytest.mark.parametrize("seed", SEEDS)
def test_every_entry_has_one_exit(seed, farm, calls):
    game = farm(json.dumps(Grower(seed).file()), companions=2, seed=seed)
    for action in ("sow", "water") * 3:
        game.show(action, (2, 2))
    for tick in range(TICKS):
        if tick % 7 == 0:
            game.party.event("dawn")
            game.party.order("hold")
        game.tick()
        assert {node for node, count in calls.items() if count} == {
            node for node in calls if node.status is RUNNING
        }
    for name in ("Ada", "Bo"):
        game.party.leave(name)
    assert calls and not any(calls.values())
    assert not game.party.requests
    assert not [job for hand in game.hands.values() for job in hand.jobs if job.running]

    # The trace must agree: a running node is heard of on the next tick, and no other is cut off.
    running = set()
    for nodes in game.steps():
        statuses = {node["path"]: node["status"] for node in nodes}
        assert len(statuses) == len(nodes)
        assert running <= statuses.keys()
        running = {path for path, status in statuses.items() if status == "running"}
        assert all(
            statuses.get(path.rpartition("/")[0], "running") == "running" for path in running
        )


def test_the_random_trees_interrupt_every_node_that_can_run_and_use_every_modifier(farm):
    ticked, interrupted, modifiers = set(), set(), set()
    for seed in SEEDS:
        game = farm(json.dumps(Grower(seed).file()), seed=seed)
        game.tick(TICKS)
        outline = game.ada.tree.outline()
        for node in (node for nodes in game.steps() for node in nodes):
            ticked.add(node["type"])
            if node["status"] == "interrupted":
                interrupted.add(node["type"])
                modifiers |= outline[node["index"]]["keys"].keys()
    assert ticked == {each.key for each in (*COMPOSITES, *LEAVES)}
    assert interrupted >= {"wait", "do", "stub", "ask_player", "perform"} | {
        each.key for each in COMPOSITES
    }
    assert modifiers >= {each.key for each in MODIFIERS}
