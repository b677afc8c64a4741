"""The habits that a tree ships with."""

import pytest

from pardner import LoadError
from pardner.learners import Profiles

HABITS = "action,gold,x,y\n" + "sow,100,7,7\nwater,100,7,8\n" * 2 + "rest,0,,\n" * 4
TREE = """
    start_with: habits.csv
    learners: {habits: {classifier: %s, retrain_every: 1}, spots: {min_size: 1}, combos: {ngram: 2}}
    tree:
      sequence:
        - selector: [{ngram_shortcut: combos, max_chain: 1}, ask_learned_classifier: habits]
        - pick_location: spots
        - perform
"""


@pytest.fixture(autouse=True)
def habits(write):
    write("habits.csv", HABITS)


@pytest.mark.parametrize("kind", ["auto", "tree"])
def test_it_acts_before_the_player_has_and_none_of_it_is_saved(farm, kind):
    game = farm(TREE % kind, profile="p")
    game.tick(15)
    assert game.hand.started[:2] == [("sow", (7, 7)), ("water", (7, 8))]
    game.show("shout")
    game.party.close()
    assert [row.action for row in Profiles().load("p").history("farm")] == ["shout"]


@pytest.mark.parametrize("copies", [1, 100])
def test_the_players_own_outweigh_them_however_many_they_are(farm, write, copies):
    write("habits.csv", "action,gold,x,y\n" + "sow,100,7,7\n" * 8 * copies)
    game = farm(TREE % "forest")
    for _ in range(20):
        game.show("water", (1, 1))
    game.tick(40)
    assert game.hand.started[-1] == ("water", (1, 1))


def test_an_edit_to_the_file_takes_over_on_a_reload(farm, write, tree):
    game = farm(TREE % "tree")
    game.tick(12)
    write("habits.csv", "action,gold\n" + "shout,100\n" * 5)
    game.party.reload(tree(TREE % "tree", farm.game))
    game.tick(25)
    assert game.hand.actions[-1] == "shout"


def test_without_learning_it_has_none(farm):
    game = farm(TREE % "tree", without=["learning"])
    assert (game.tick(15), game.hand.actions) == ("f" * 15, [])


def test_a_trace_carries_the_file(pardner, write, tmp_path):
    write("habits.csv", "action,gold\n" + "mine,100\n" * 6)
    pal = write("pal.yaml", "game: towers\n" + (TREE % "knn").replace("\n    ", "\n"))
    result = pardner("run", pal, "--seconds", 50, "--trace", tmp_path / "t.trace", "--json").json
    (tmp_path / "habits.csv").unlink()
    assert result["companions"][0]["actions"]
    assert pardner("replay", tmp_path / "t.trace").code == 0


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("action,glod\nsow,1\n", 1, "did you mean 'gold'"),
        ("action,gold\nsow,1\nsoww,1\n", 3, "did you mean 'sow'"),
        ("deed,gold\nsow,1\n", 1, "action"),
        ("action\n" + "sow\n" * 300_000, 1, "1 MB"),
    ],
    ids=["column", "action", "header", "size"],
)
def test_a_fault_in_the_file_is_named_with_its_line(tree, farm, write, text, line, said):
    write("habits.csv", text)
    with pytest.raises(LoadError) as refusal:
        tree(TREE % "tree", farm.game)
    [problem] = refusal.value.problems
    assert (problem.file.endswith("habits.csv"), problem.line) == (True, line)
    assert said in str(problem)


def test_yes_and_no_are_read_as_a_boolean_fact(farm, write):
    write("habits.csv", "action,raining\n" + "rest,yes\nshout,no\n" * 6)
    for raining, action in ((True, "rest"), (False, "shout")):
        game = farm(TREE.replace("{ngram_shortcut: combos, max_chain: 1}, ", "") % "tree")
        game.hand.facts.raining = raining
        game.tick(15)
        assert set(game.hand.actions) == {action}
