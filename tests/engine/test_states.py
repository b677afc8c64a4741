"""`states`."""

import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from pardner import Plugin

MACHINE = """
    tree:
      states:
        - {name: calm, do: rest, to: [%s]}
        - {name: alert, wait: 9, to: {state: calm, if: gold == 0}}
        - {name: other, wait: 9}
"""


def states(game, ticks):
    """The first letter of Ada's state on each tick."""
    return "".join(game.tick() and game.ada.branch[0] for _ in range(ticks))


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("", "cccccc"),
        ("{state: alert, if: time >= 0.2}", "ccaaaa"),
        ("{state: alert, if: gold > 0}", "aaaaaa"),
        ("{state: other, if: time > 0}, {state: alert, if: time > 0}", "cooooo"),
        ("{state: alert, if: time > 0, for: 0.3s}", "ccccaa"),
        ("{state: alert, if: time != 0.2, for: 0.2s}", "ccccca"),
        ("{state: alert, for: 0.4s}", "ccccaa"),
        ("{state: alert, if: state.age >= 0.4 and state.name == calm}", "ccccaa"),
        ("{state: alert, ends: success}", "cccaaa"),
        ("{state: alert, ends: success, for: 0.2s}", "ccccca"),
        ("{state: alert, ends: failure}", "cccccc"),
        ("{state: alert, if: 1 / (gold - 100) > 0}, {state: other, if: time > 0}", "cooooo"),
    ],
)
def test_the_first_transition_that_holds_is_taken_before_the_state_is_ticked(farm, to, expected):
    assert states(farm(MACHINE % to), 6) == expected


def test_at_most_one_is_taken_in_a_tick_and_the_state_that_is_left_stops(farm):
    game = farm(MACHINE % "{state: alert, if: gold == 0}")
    game.tick()
    game.hand.facts.gold = 0
    assert states(game, 3) == "aca"
    assert [job.status for job in game.hand.jobs] == ["cancelled"] * 2


def test_a_for_alone_is_the_time_in_the_state(farm):
    ways = (f"{{name: {a}, wait: 9, to: {{state: {b}, for: 0.2s}}}}" for a, b in ("ab", "ba"))
    assert states(farm(f"tree: {{states: [{', '.join(ways)}]}}"), 7) == "aabbaab"


def test_a_state_whose_node_ends_starts_again(farm):
    game = farm(MACHINE % "")
    assert game.tick(7) == "r" * 7
    assert game.hand.actions == ["rest"] * 3


@pytest.mark.parametrize("head", ["", "    think_every: 5s"])
def test_an_event_counts_once_and_its_fields_can_be_read(farm, head):
    game = farm(head + MACHINE % "{state: alert, event: bitten, if: event.health < 0.5}")
    for health, expected in ((0.9, "cc"), (0.1, "aa")):
        game.party.event("bitten", health=health)
        assert states(game, 2) == expected
    game.party.event("bitten", health=0.1)
    game.tick()
    game.hand.facts.gold = 0
    assert states(game, 60)[-2:] == "cc"


@pytest.mark.parametrize(("keys", "action"), [("resume: true", "sow"), ("note: no", "rest")])
def test_it_nests_and_resumes(farm, keys, action):
    game = farm(f"""
        tree:
          states:
            - name: work
              {keys}
              to: [{{state: shelter, if: raining}}]
              states:
                - {{name: first, do: rest, to: [{{state: second, ends: success}}]}}
                - {{name: second, do: sow, if: state.name == second}}
            - {{name: shelter, wait: 9, to: [{{state: work, if: not raining}}]}}
    """)
    for is_raining, ticks in ((False, 4), (True, 2), (False, 1)):
        game.hand.facts.raining = is_raining
        game.tick(ticks)
    assert game.hand.actions == ["rest", "sow", action]


def test_a_reload_keeps_the_state_and_its_timers_when_a_transition_is_added(farm, tree):
    slow = "{state: alert, if: gold > 0, for: 0.5s}"
    game = farm(MACHINE % slow)
    game.tick(3)
    game.party.reload(tree(MACHINE % f"{{state: other, if: raining}}, {slow}", farm.game))
    assert states(game, 3) == "cca"


def test_why_gives_the_way_in_and_the_ways_not_taken(farm, pardner):
    game = farm(MACHINE % "{state: alert, if: gold > 5, for: 0.2s}")
    game.tick(5)
    game.party.close()
    assert "has held only since tick 0" in pardner("why", game.path, "--tick", 1).out
    said = pardner("why", game.path, "--tick", 4).out
    assert "goes from calm to alert, by 'if: gold > 5, for: 0.2s', with gold = 100" in said
    assert "not to calm: 'if: gold == 0' does not hold, with gold = 100" in said
    assert (
        "is in the state 'alert'" in pardner("why", game.path, "--tick", 4, "--node", "other").out
    )


def test_a_state_that_cannot_be_reached_is_warned_of(tree, farm):
    [warning] = tree(MACHINE % "{state: alert, if: raining}", farm.game).warnings
    assert (warning.code, warning.line) == ("unreachable", 5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MACHINE % "{state: alret}", "did you mean 'alert'"),
        (MACHINE % "{if: raining}", "'state' is missing"),
        (MACHINE % "{state: alert, event: dwan, if: event.health > 0}", "did you mean 'dawn'"),
        (MACHINE % "{state: alert, if: state.name == clam}", "did you mean 'calm'"),
        (MACHINE % "{state: alert, ends: sucess}", "did you mean 'success'"),
        (MACHINE.replace("other", "alert") % "", "'alert' already"),
        ("tree: {states: [wait: 1]}", "needs a name"),
        ("tree: {wait: state.age}", "only inside 'states'"),
        ("tree: {selector: [{wait: 1, to: []}]}", "only on a child of 'states'"),
    ],
)
def test_mistakes(problems, farm, text, said):
    [problem] = problems(text, farm.game)
    assert said in str(problem)


def test_diagrams_draw_the_transitions(pardner, write):
    path = write(
        "a.yaml", "tree: {states: [{name: a, wait: 1, to: {state: b}}, {name: b, wait: 1}]}"
    )
    assert "n1 -.-> n2" in pardner("show", path, "--format", "mermaid").out


def test_why_says_how_a_state_that_does_nothing_ended(farm, pardner):
    game = farm("tree: {states: [{name: calm, check: raining}]}")
    game.tick()
    game.party.close()
    assert "raining = false" in pardner("why", game.path, "--tick", 0).out


@pytest.mark.parametrize("name", ["States", "Pursue", "Resume", "Cost"])
def test_newer_words_give_way_to_a_plug_ins_leaf(tree, name):
    leaf = type(name, (Behaviour,), {"update": lambda self: Status.SUCCESS})
    loaded = tree(f"tree: {{sequence: [{name.lower()}]}}", plugins=[Plugin(leaves=[leaf])])
    assert [len(node.children) for node in loaded.nodes()] == [1, 0]
