"""`enabled`, `at_most`, and subtrees that hand values back."""

import pytest


@pytest.mark.parametrize(
    "node",
    [
        "{selector: [{stub: success, enabled: false}, do: rest]}",
        "{sequence: [{stub: failure, enabled: no}, do: rest]}",
        "{parallel: [{sequence: [{stub: failure, enabled: false}]}, do: rest]}",
        "{utility: [{subtree: s, score: 9}, {do: rest, score: 1}]}",
        "{sequence: [{subtree: s, with: {on: false}}, do: rest]}",
    ],
)
def test_a_node_that_is_not_enabled_is_as_if_not_written(farm, node):
    subtree = "subtrees: {s: {params: {on: false}, tree: {do: sow, enabled: on}}}"
    game = farm(f"{subtree}\ntree: {node}\nbackground: [{{do: shout, enabled: false}}]")
    assert (game.tick(3), game.hand.actions) == ("rrs", ["rest"])
    assert "unreachable" not in [each.code for each in game.ada.tree.warnings]
    assert game.ada.tree.outline()[1]["enabled"] is False


def test_it_is_still_checked_and_makes_no_plan(problems, farm):
    text = "tree: {sequence: [{propose: %s, enabled: false}, perform]}"
    assert [each.code for each in problems(text % "soww", farm.game)] == ["unknown-name", "no-plan"]
    assert "'if: ...'" in problems("tree: {wait: 1, enabled: time > 1}")[0].hint


def test_a_root_that_is_switched_off_does_nothing(farm):
    game = farm("tree: {do: rest, enabled: false}")
    assert (game.tick(2), game.hand.actions) == ("ff", [])


def test_at_most_so_many_run_a_node_and_a_seat_is_given_up_on_any_end(farm):
    post = "{wait: 9, while: not raining, at_most: 2, name: post}"
    game = farm(f"tree: {{selector: [{post}, {{wait: 9, name: idle}}]}}", 3)

    def branches():
        game.tick()
        return [each.branch for each in game.party.companions]

    assert branches() == ["post", "post", "idle"]
    game.hands["Bo"].facts.raining = True
    assert branches() == ["post", "idle", "post"]
    game.hands["Bo"].facts.raining = False
    assert branches() == ["post", "idle", "post"]
    game.party.leave("Ada")
    assert branches() == ["post", "post"]
    assert game.reason("wait", "Bo") == "'at_most: 2' is taken up by Ada and Cy"


OUTPUTS = """
    variables: {a: 0, b: 0, best: 7}
    subtrees:
      bigger:
        params: {x: 0}
        outputs: {best: 1, unwanted: word}
        tree:
          sequence:
            - set: {best: best + x}
            - check: best < 10
      twice:
        outputs: {best: 0}
        tree:
          sequence:
            - {subtree: bigger, with: {x: 2}, into: {best: best}}
            - {subtree: bigger, with: {x: best}, into: {best: best}}
    tree:
      sequence:
        - {subtree: twice, into: {%s}}
        - {subtree: bigger, with: {x: 50}, into: {best: b}}
"""


def test_a_subtree_hands_its_outputs_back_when_it_succeeds(farm):
    game = farm(OUTPUTS % "best: a")
    assert game.tick(2) == "ff"
    assert game.ada.variables == {"a": 4, "b": 0, "best": 7}


@pytest.mark.parametrize(
    ("into", "said"), [("bets: a", "did you mean 'best'"), ("best: gold", "not a variable")]
)
def test_mistakes_in_into(problems, farm, into, said):
    [problem] = problems(OUTPUTS % into, farm.game)
    assert (problem.line, said in str(problem)) == (18, True)
