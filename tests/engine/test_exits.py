"""Each entry has exactly one exit, for every node type and modifier, under any interruption."""

from collections import Counter

import pytest

from pardner.behaviours.leaves import LEAVES
from pardner.engine.modifiers import MODIFIERS
from pardner.engine.nodes import COMPOSITES, RUNNING, Node

SEEDS = range(40)
TICKS = 60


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
def test_every_entry_has_one_exit(seed, farm, calls, random_tree):
    game = farm(random_tree(seed), companions=2, seed=seed)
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


def test_the_random_trees_interrupt_every_node_that_can_run_and_use_every_modifier(
    farm, random_tree
):
    ticked, interrupted, modifiers = set(), set(), set()
    for seed in SEEDS:
        game = farm(random_tree(seed), seed=seed)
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
