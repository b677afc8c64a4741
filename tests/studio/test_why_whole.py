"""An explanation leaves nothing out in silence, and says what each part is about."""

import pytest

from pardner import Place
from pardner.learners.habits.clauses import Clause


@pytest.fixture
def ask(pardner):
    def ask(run, *arguments, command="why"):
        run.tick(3)
        run.party.close()
        outcome = pardner(command, run.path, *arguments)
        assert outcome.code == 0, outcome.err
        return outcome.out

    return ask


def test_a_list_that_is_cut_short_says_so(farm, ask):
    run = farm("tree: {if: len(foes) > 3, wait: 9}")
    run.hand.facts.foes = [farm.Foe(Place(1, 1))] * 17
    assert f"foes = ({'rat at (1, 1), ' * 12}and 5 more)" in ask(run)


QUERIES = """
    variables: {a: {type: place}}
    tree:
      selector:
        - name: look
          sequence:
            - {name: near, find: a, among: "around(well, 2)", score: it.x}
            - {find: a, among: "around(well, 2)", where: it.y > 8, score: it.y}
            - check: raining
        - {name: rest, wait: 9}
"""


@pytest.mark.parametrize("node", [(), ("--node", "look"), ("--node", "rest")])
def test_at_names_each_query_of_the_tick(farm, ask, node):
    verdict = ask(farm(QUERIES), "--at", "8,8", *node).partition("What became of")[2]
    assert "In 'near':" in verdict and "It scored" in verdict
    assert "In 'find: a', on line 7:" in verdict and "'it.y > 8' removed it." in verdict


def test_a_line_in_an_include_comes_with_its_file(farm, write, ask):
    write("part.yaml", "subtrees:\n  rest:\n    tree: {wait: 9}\n")
    lines = ask(farm("include: [part.yaml]\ntree: {subtree: rest}"), command="trace").split("\n")
    assert [line.split()[0][-11:] for line in lines if "▶ " in line][1:] == ["line", "part.yaml:3"]


def test_an_earlier_step_shows_the_alternatives_that_failed(farm, ask):
    run = farm(
        """
        tree:
          sequence:
            - selector:
                - {name: like the player, check: gold > 500}
                - {name: by the book, say: hm}
            - wait: 9
        """
    )
    out = ask(run)
    assert out.index("✗ like the player: gold > 500 is false") < out.index("✓ by the book")
    assert "gold = 100" in out


def test_a_sequence_is_not_said_to_have_tried_every_child(farm, ask):
    run = farm(
        """
        tree:
          name: errand
          sequence:
            - {name: choose, selector: [check: raining, check: gold > 500]}
            - wait: 9
        """
    )
    assert "errand: every child failed in 'choose'" in ask(run)


@pytest.mark.parametrize(
    ("feature", "words"),
    [("me.idle_for", "your time spent idle"), ("me.hurt_ago", "your time since hurt")],
)
def test_a_length_of_time_reads_as_one(feature, words):
    assert Clause(feature, ">", 2).words == f"{words} is over 2"
