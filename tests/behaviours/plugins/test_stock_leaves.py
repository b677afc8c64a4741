"""py_trees' own leaves work as plug-ins."""

import inspect

import py_trees
import pytest
from py_trees.common import Status

from pardner import LoadError, Party, Plugin

STOCK = [
    each
    for module in (py_trees.behaviours, py_trees.timers)
    for each in vars(module).values()
    if inspect.isclass(each) and issubclass(each, py_trees.behaviour.Behaviour)
]


@pytest.fixture
def status(tree, farm):
    def status(node):
        setup = """
            {set_blackboard_variable: ammo, variable_value: gold / 20, overwrite: true},
            {set_blackboard_variable: mood, variable_value: calm, overwrite: true},
            {set_blackboard_variable: full, variable_value: 9, overwrite: true}"""
        text = f"tree: {{sequence: [{setup}, {node}]}}"
        party = Party(tree(text, farm.game, plugins=[Plugin(leaves=STOCK)]), (1, 1))
        ada = party.join("Ada", farm.Hand())
        party.tick()
        return ada.root.status.name

    yield status
    py_trees.blackboard.Blackboard.clear()


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        ("{check_blackboard_variable_value: ammo == 5}", "SUCCESS"),
        ("{check_blackboard_variable_value: mood != calm}", "FAILURE"),
        ("{wait_for_blackboard_variable_value: ammo > gold}", "RUNNING"),
        ("{check_blackboard_variable_values: [ammo > 9, mood == calm], operator: or}", "SUCCESS"),
        ("{check_blackboard_variable_values: [ammo > 9, mood == calm], operator: and}", "FAILURE"),
        ("{compare_blackboard_variables: ammo, var2_key: full, operator: <}", "SUCCESS"),
        ("{compare_blackboard_variables: ammo, var2_key: full, operator: eq}", "FAILURE"),
        ("{status_queue: [running, success], eventually: none}", "RUNNING"),
    ],
)
def test_the_blackboard_and_queue_leaves(status, node, expected):
    assert len(STOCK) == 19
    assert status(node) == expected


def test_an_operator_is_one_of_a_few_words(status):
    with pytest.raises(LoadError, match="'pow' is not a value"):
        status("{compare_blackboard_variables: a, var2_key: b, operator: pow}")


def test_our_nodes_take_a_blackboard_client(farm):
    root = farm("tree: {sequence: [{wait: 1}]}").ada.root
    client = root.attach_blackboard_client()
    assert (root.blackboards, root.children[0].blackboards) == ([client], [])


def test_stop_leaves_no_stale_status_and_the_next_tick_renews_them(farm):
    game = farm("tree: {selector: [{sequence: [{check: gold > 0}, {check: raining}]}, {wait: 1}]}")
    game.tick(2)
    before = [node.status for node in game.ada.root.iterate()]
    game.ada.root.stop(Status.INVALID)
    assert {node.status for node in game.ada.root.iterate()} == {Status.INVALID}
    game.tick()
    assert [node.status for node in game.ada.root.iterate()] == before
