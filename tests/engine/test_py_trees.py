"""Pardner's nodes are py_trees behaviours, and decide as py_trees' own do."""

import json

import py_trees
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_trees.common import Status

from pardner import Party

STATUSES = st.sampled_from(["success", "failure", "running"])
RESULTS = st.sampled_from([None, None, None, "invert", "success", "failure"])
DECORATORS = {
    "invert": py_trees.decorators.Inverter,
    "success": py_trees.decorators.FailureIsSuccess,
    "failure": py_trees.decorators.SuccessIsFailure,
}


def _node(node, result):
    return {**node, "result": result} if result else node


def _composites(children):
    return st.builds(
        lambda kind, nodes, reactive, result: _node({kind: nodes, "reactive": reactive}, result),
        st.sampled_from(["selector", "sequence"]),
        st.lists(children, min_size=1, max_size=4),
        st.booleans(),
        RESULTS,
    )


STUBS = st.builds(
    lambda statuses, result: _node({"stub": statuses}, result),
    st.lists(STATUSES, min_size=1, max_size=8),
    RESULTS,
)
TREES = _composites(st.recursive(STUBS, _composites, max_leaves=12))


class StockStub(py_trees.behaviour.Behaviour):
    def __init__(self, name, statuses, log):
        super().__init__(name)
        self.statuses, self.log = list(statuses), log

    def update(self):
        self.log.append(self.name)
        return Status[(self.statuses.pop(0) if self.statuses[1:] else self.statuses[0]).upper()]


def named(node, name="n"):
    kind = next(iter(node))
    if kind == "stub":
        return {**node, "name": name}
    return {**node, kind: [named(child, f"{name}{i}") for i, child in enumerate(node[kind])]}


def stock(node, log):
    kind = next(iter(node))
    if kind == "stub":
        built = StockStub(node["name"], node["stub"], log)
    else:
        composite = getattr(py_trees.composites, kind.capitalize())
        built = composite(kind, not node["reactive"], [stock(child, log) for child in node[kind]])
    return DECORATORS[node["result"]]("result", built) if "result" in node else built


def test_random_trees_decide_as_stock_py_trees_does(tree, farm):
    @settings(max_examples=300)
    @given(TREES)
    def agree(shape):
        shape, ours, theirs = named(shape), [], []
        reference = stock(shape, theirs)
        party = Party(tree(json.dumps({"tree": shape}), farm.game), (1, 1))
        companion = party.join("Ada", farm.Hand())
        for _ in range(15):
            ticked = (each for each in companion.root.tick() if each.status is not Status.INVALID)
            ours += [each.name for each in ticked if not each.children]
            party.tick()
            reference.tick_once()
            assert (companion.root.status, ours) == (reference.status, theirs)

    agree()


EVERY_KIND = """
    subtrees:
      pause: {tree: {wait: 1}}
    tree:
      name: root
      selector:
        - check: false
        - parallel:
            - utility: [{subtree: pause, score: 1}]
            - random: [{do: rest, timeout: 5}]
"""


def test_displays_work_on_a_loaded_tree(farm):
    game = farm(EVERY_KIND)
    game.tick()
    root = game.ada.root
    assert all(isinstance(node, py_trees.behaviour.Behaviour) for node in root.iterate())
    assert isinstance(root, py_trees.composites.Selector)
    text = py_trees.display.ascii_tree(root, show_status=True)
    assert "check: false [x] -- it is false" in text
    assert "timeout: 5 [*]" in text
    assert "subtree: pause" in py_trees.display.dot_tree(root).to_string()
    assert root.tip().name == "do: rest"


def test_ids_are_distinct_and_the_same_in_every_run(farm):
    first, second = ([node.id for node in farm(EVERY_KIND).ada.root.iterate()] for _ in range(2))
    assert first == second
    assert len(set(first)) == len(first)


def test_a_visitor_sees_what_was_ticked_and_the_party_does_not_tick_it_again(farm):
    game = farm("tree: {selector: [{stub: [failure, success]}, {stub: running}, {say: never}]}")
    outer, snapshot = (
        py_trees.trees.BehaviourTree(game.ada.root),
        py_trees.visitors.SnapshotVisitor(),
    )
    outer.add_visitor(snapshot)
    outer.tick()
    assert list(snapshot.visited.values()) == [Status.FAILURE, Status.RUNNING, Status.RUNNING]
    assert game.tick() == "r"
    assert game.tick() == "s"


def test_a_hand_built_parent_starts_and_interrupts_it(farm):
    game = farm("tree: {do: rest}")
    alarm = StockStub("alarm", ["failure", "running"], [])
    parent = py_trees.composites.Selector("parent", False, [alarm, game.ada.root])
    parent.tick_once()
    game.party.tick()
    assert (parent.status, game.hand.jobs[0].status) == (Status.RUNNING, "running")
    for _ in range(2):
        parent.tick_once()
        game.party.tick()
    assert [job.status for job in game.hand.jobs] == ["cancelled"]
    assert [[node["status"] for node in nodes] for nodes in game.steps()] == [
        ["running"],
        ["interrupted"],
        [],
    ]


@pytest.mark.parametrize(
    "host_of",
    [
        lambda root: py_trees.composites.Sequence("host", True, [root]),
        lambda root: py_trees.decorators.PassThrough("host", root),
        lambda root: root,
    ],
)
def test_what_holds_the_root_gets_the_new_tree_after_a_reload(farm, tree, host_of):
    game = farm("tree: {do: rest}")
    host = host_of(game.ada.root)
    for tick in range(4):
        host.tick_once()
        if tick == 1:
            game.party.reload(tree("tree: {do: shout}", farm.game))
        game.party.tick()
    assert [(job.intent.action, job.status) for job in game.hand.jobs] == [
        ("rest", "cancelled"),
        ("shout", "running"),
    ]
    assert host.status is Status.RUNNING
    assert host.children in ([], [game.ada.root])
