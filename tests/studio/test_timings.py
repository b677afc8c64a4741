import re

from pardner.games.turret.facts.tiles import TileFacts

TREE = """
    game: turret
    variables: {spot: {type: place}}
    tree:
      sequence:
        - check: me.health > 0
        - {name: the dear one, find: spot, among: "around(me, 12)", score: "-walk(me, it)"}
        - {name: the cheap one, find: spot, among: "around(me, 1)", score: "tile(it).traffic"}
"""


def test_the_dearest_come_first_with_their_lines_and_the_match_is_the_same(pardner, write):
    arguments = ("run", write("pal.yaml", TREE), "--ticks", 40, "--json")
    facts = dict(vars(TileFacts))
    result = pardner(*arguments, "--timings").json
    timings = result.pop("timings")
    assert result == pardner(*arguments).json and dict(vars(TileFacts)) == facts
    queries = [(each["name"], each["line"], each["calls"]) for each in timings["queries"]]
    assert queries == [("the dear one", 6, 40), ("the cheap one", 7, 40)]
    assert {each["line"]: each["calls"] for each in timings["nodes"]} == {4: 40, 5: 40}
    asked = {each["name"]: each for each in timings["facts"]}
    assert {"walk(...)", "tile(...).traffic", "me.health"} <= asked.keys()
    assert asked["tile(...).traffic"]["file"].endswith("tiles.py")
    spent = sum(each["seconds"] for each in (*timings["nodes"], *timings["queries"]))
    assert 0 < spent < timings["party_seconds"] < timings["seconds"]


def test_they_are_printed_below_the_result(pardner, write):
    printed = pardner("run", write("pal.yaml", TREE), "--ticks", 5, "--timings").out
    assert re.search(r"Queries\n.*\n.* 5 .*pal\.yaml:6 +the dear one", printed)
