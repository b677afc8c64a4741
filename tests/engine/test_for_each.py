"""`for_each`."""

import pytest

STOPS = {"routes": {"beat": [(1, 1), (2, 2), (3, 3)]}}


def places(game):
    return [place[0] for action, place in game.hand.started if action == "sow"]


def test_it_runs_the_node_once_for_each_item_in_order(farm):
    game = farm("tree: {do: sow, at: stop, for_each: {stop: level.beat}}", **STOPS)
    assert game.tick(9) == "rrrrrrrrs"
    assert places(game) == [1, 2, 3]
    assert [note["number"] for note in game.notes("item")] == [1, 2, 3]


def test_it_fails_when_one_does_and_succeeds_with_none(farm):
    assert farm("tree: {check: n < 2, for_each: {n: [1, 2, 0]}}").tick(2) == "rf"
    assert farm("tree: {stub: failure, for_each: {each: foes}}").tick() == "s"


def test_loops_nest_and_hand_their_items_to_subtrees_and_clean_ups(farm):
    game = farm("""
        variables: {seen: [0], last: 0}
        subtrees: {note: {params: {n: 0}, tree: {set: {seen: "seen + [n]"}}}}
        tree:
          for_each: {tens: [10, 20]}
          finally: {last: tens}
          sequence: [{subtree: note, with: {n: tens + n}, for_each: {n: [1, 2]}}]
    """)
    game.tick(4)
    assert game.ada.variables == {"seen": [0, 11, 12, 21, 22], "last": 20}


@pytest.mark.parametrize(
    ("patrol", "visited"),
    [
        ("{%s, resume: true}", [1, 2, 2, 3]),
        ("{sequence: [{%s}], resume: true}", [1, 2, 2, 3]),
        ("{%s, resume: 0.1}", [1, 2, 1, 2]),
        ("{%s}", [1, 2, 1, 2]),
    ],
)
@pytest.mark.parametrize("is_saved", [False, True])
def test_it_resumes_at_the_item_that_it_had_reached(farm, patrol, visited, is_saved):
    patrol %= "do: sow, at: stop, for_each: {stop: level.beat}"
    game = farm(f"tree: {{selector: [{{wait: 9, while: raining}}, {patrol}]}}", **STOPS)
    for is_raining, ticks in ((False, 4), (True, 3), (False, 4)):
        game.hand.facts.raining = is_raining
        game.tick(ticks)
        assert not (is_saved and is_raining and game.party.restore(game.party.save()))
    assert places(game) == visited


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("for_each: foes", "one name and its list"),
        ("for_each: {n: gold}", "list"),
        ("for_each: {n: fose}", "unknown name 'fose'"),
        ("for_each: {n: [1]}, if: n > 0", "unknown name 'n'"),
    ],
)
def test_mistakes(problems, farm, keys, said):
    found = problems(f"tree: {{wait: {'1' if keys.endswith('foes') else 'n'}, {keys}}}", farm.game)
    assert len(found) == 1 and said in str(found[0])
