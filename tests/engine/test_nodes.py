"""Composites and modifiers, told by the root's status on each tick: success, failure, running."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("node", "statuses"),
    [
        ("{wait: 0.3}", "rrrsrrrs"),
        ("{wait: 0}", "ss"),
        ("{wait: 250ms}", "rrrs"),
        ("{stub: [running, failure, success]}", "rfsss"),
        ("{sequence: [{wait: 0.1}, {wait: 0.1}]}", "rrsrrs"),
        ("{sequence: [{check: time < 0.2}, {stub: running}]}", "rrrr"),
        ("{sequence: [{check: time < 0.2}, {stub: running}], reactive: yes}", "rrff"),
        ("{selector: [{check: time >= 0.2}, {stub: running}]}", "rrss"),
        ("{selector: [{check: time >= 0.2}, {stub: running}], reactive: no}", "rrrr"),
        ("{selector: [{check: time > 0, interrupts: false}, {wait: 0.2}]}", "rrsss"),
        ("{parallel: [{wait: 0.1}, {wait: 0.3}]}", "rrrs"),
        ("{parallel: [{stub: [running, failure]}, {wait: 0.3}]}", "rf"),
        ("{parallel: [{stub: failure}, {wait: 0.2}], succeed: any}", "rrs"),
        ("{parallel: [{stub: failure}, {stub: [running, failure]}], succeed: Any}", "rf"),
        ("{parallel: [{wait: 0.1}, {wait: 0.2}, {wait: 9}], succeed: 2}", "rrs"),
        ("{parallel: [{stub: [success, failure]}, {wait: 0.2}]}", "rrs"),
        ("{stub: [success, failure, running], result: invert}", "fsr"),
        ("{stub: [success, failure, running], result: success}", "ssr"),
        ("{stub: [success, failure, running], result: failure}", "ffr"),
        ("{wait: 0.2, if: time == 0}", "rrsf"),
        ("{wait: 9, while: time < 0.2}", "rrff"),
        ("{wait: 9, until: time >= 0.2}", "rrss"),
        ("{stub: success, cooldown: 0.3}", "sffsff"),
        ("{stub: [failure, success], cooldown: 0.2}", "fsfs"),
        ("{wait: 0.2, timeout: 0.2}", "rrf"),
        ("{wait: 0.2, timeout: 0.3}", "rrs"),
        ("{stub: success, repeat: 3}", "rrsrrs"),
        ("{stub: [success, failure], repeat: forever}", "rff"),
        ("{stub: failure, retry: 3}", "rrfrrf"),
        ("{stub: [failure, failure, success], retry: Forever}", "rrs"),
        ("{stub: success, repeat: forever, timeout: 0.2}", "rrf"),
        ("{stub: success, if: false, result: invert}", "s"),
        ("{stub: running, while: false, until: true}", "f"),
        ("{wait: 9, until: true, cooldown: 5}", "sss"),
        ("{wait: foe.health}", "f"),
        ("{stub: [failure, success], cooldown: forever}", "fsff"),
        ("{stub: running, cooldown: foe.health}", "f"),
        ("{stub: failure, repeat: len(foes)}", "s"),
        ("{stub: success, retry: len(foes)}", "f"),
    ],
)
def test_statuses(farm, node, statuses):
    assert farm(f"tree: {node}").tick(len(statuses)) == statuses


@given(st.lists(st.integers(0, 4), min_size=5, max_size=30))
def test_a_sequence_stops_at_its_first_false_check_however_that_moves(farm, golds):
    game = farm("""
        tree:
          reactive: true
          sequence: [{check: gold > 0}, {check: 1 / (gold - 1) > 0}, {check: gold > 2}, {wait: 9}]
    """)
    for gold in golds:
        game.hand.facts.gold = gold
        assert game.tick() == ("r" if gold > 2 else "f")
    for gold, nodes in zip(golds, game.steps(), strict=True):
        checks = [node["status"] for node in nodes if node["type"] == "check"]
        assert checks == (["success"] * gold + ["failure"])[:3]
    assert len(game.party.faults) == (1 in golds)


def test_the_trace_lists_children_first_and_who_interrupted_whom(farm):
    game = farm("""
        tree:
          selector:
            - {name: alarm, stub: [failure, running]}
            - name: chores
              sequence: [{say: hello}, {wait: 9, while: true}]
    """)
    game.tick(3)
    seen = [[(n["name"], n["status"], n.get("by")) for n in nodes] for nodes in game.steps()]
    assert seen[1] == [
        ("alarm", "running", None),
        ("wait: 9", "interrupted", "tree/alarm"),
        ("chores", "interrupted", "tree/alarm"),
        ("selector", "running", None),
    ]
    assert [name for name, *_ in seen[2]] == ["alarm", "selector"]


def test_a_node_ended_by_its_modifier_shows_what_its_parent_saw(farm):
    game = farm("tree: {sequence: [{wait: 9}], until: time > 0}")
    game.tick(2)
    assert [node["status"] for node in game.steps()[1]] == ["interrupted", "success"]


UTILITY = """
    tree:
      utility:
        - {name: steady, stub: running, score: 1}
        - {name: rising, stub: running, score: time * 5, interrupts: %s}
        - {name: absent, stub: running, score: foe.health}
      stickiness: %s
"""


@pytest.mark.parametrize(
    ("interrupts", "stickiness", "steady_ticks"), [(True, 0, 3), (True, 1, 5), (False, 0, 8)]
)
def test_utility_goes_by_score(farm, interrupts, stickiness, steady_ticks):
    game = farm(UTILITY % (interrupts, stickiness))
    branches = [game.tick() and game.ada.branch for _ in range(8)]
    assert branches == ["steady"] * steady_ticks + ["rising"] * (8 - steady_ticks)


def test_random_follows_its_weights_and_its_seed(farm):
    text = """
        tree:
          random:
            - {name: often, stub: success, weight: 3}
            - {name: seldom, stub: success}
            - {name: never, stub: success, weight: 0}
            - {name: fails, stub: failure, weight: 50}
    """
    runs = [farm(text, seed=seed) for seed in (1, 1, 2)]
    first, same, other = ([run.tick() and run.ada.branch for _ in range(1000)] for run in runs)
    assert first == same != other
    assert Counter(first).keys() == {"often", "seldom"}
    assert first.count("often") == pytest.approx(750, abs=45)


def test_random_keeps_its_order_while_it_runs(farm):
    game = farm("tree: {random: [{wait: 2, name: a}, {wait: 2, name: b}]}")
    assert len({game.tick() and game.ada.branch for _ in range(21)}) == 1


@pytest.mark.parametrize(
    ("node", "exits"),
    [
        ("stub: success", 4),
        ("wait: 0.1", 2),
        ("stub: failure, retry: forever", 4),
        ("wait: 9, timeout: 0.1", 2),
        ("wait: 9, if: false", 0),
        ("wait: 9, while: false", 0),
        ("wait: 9, until: time > 0", 1),
    ],
)
def test_finally_runs_once_for_each_start(farm, node, exits):
    game = farm(f"variables: {{n: 0}}\ntree: {{{node}, finally: {{n: n + 1}}}}")
    game.tick(4)
    assert game.ada.variables["n"] == exits


def test_finally_spares_only_what_the_interrupting_branch_has_just_set(farm):
    game = farm("""
        variables: {job: idle, busy: true, noise: 0}
        tree:
          selector:
            - sequence: [{set: {noise: 5}}, {stub: failure}]
            - sequence: [{check: time > 0}, {set: {job: fleeing}}, {wait: 9}]
            - wait: 9
              finally: {job: idle, busy: false, noise: 0}
    """)
    game.tick(2)
    assert game.ada.variables == {"job": "fleeing", "busy": False, "noise": 0}


def test_each_use_of_a_subtree_is_a_copy_whose_arguments_are_read_each_time(farm):
    game = farm("""
        variables: {n: 0, total: 0}
        subtrees:
          add:
            params: {amount: 1}
            tree: {sequence: [{set: {total: total + amount}}, {stub: [success, failure]}]}
          twice:
            params: {amount: }
            tree:
              sequence:
                - {subtree: add, with: {amount: amount * 10}}
                - set: {n: n + 1}
                - {subtree: add, with: {amount: amount * 10}}
        tree:
          sequence: [{subtree: add}, {subtree: twice, with: {amount: n + 1}}]
    """)
    assert game.tick() == "s"
    assert game.ada.variables["total"] == 1 + 10 + 20


def test_background_nodes_follow_the_tree_and_restart(farm):
    game = farm("""
        variables: {order: 0, rounds: 0}
        tree: {set: {order: 1}}
        background:
          - set: {order: order * 2}
          - {wait: 0.1, finally: {rounds: rounds + 1}}
    """)
    assert game.tick(6) == "ssssss"
    assert game.ada.variables == {"order": 2, "rounds": 3}


def test_paths_outlast_edits_elsewhere(tree):
    before = tree("tree: {selector: [{name: flee, sequence: [{wait: 1}, {wait: 1}]}]}")
    after = tree(
        "tree: {selector: [{say: a/b}, {name: flee, sequence: [{say: x}, {wait: 1}, {wait: 1}]}]}"
    )
    old, new = ([node["path"] for node in each.outline()] for each in (before, after))
    assert old == ["tree", "tree/flee", "tree/flee/wait: 1", "tree/flee/wait: 1#2"]
    assert set(old) < set(new)
    assert "tree/say: a%2Fb" in new


def test_a_score_that_is_nan_comes_last(farm):
    game = farm("""
        tree:
          utility: [{do: rest, score: 0.2}, {do: sow, score: me.health}, {do: water, score: 0.9}]
    """)
    game.hand.facts.me.health = float("nan")
    game.tick()
    assert game.hand.actions == ["water"]


@pytest.mark.parametrize("way", ["reload", "load", "variable"])
def test_lowering_at_most_stops_those_who_joined_last(farm, tree, way):
    text = "tree: {selector: [{name: few, wait: 99, at_most: %s}, {name: rest, wait: 99}]}"
    game = farm(text % ("gold / 50" if way == "variable" else 2), companions=2)
    game.tick(5)
    if way == "reload":
        game.party.reload(tree(text % 1, farm.game))
    elif way == "load":
        saved, game = game.party.save(), farm(text % 1, companions=2)
        game.party.restore(saved)
    for hand in game.hands.values():
        hand.facts.gold = 50
    game.tick()
    assert [each.branch for each in game.party.companions] == ["few", "rest"]
