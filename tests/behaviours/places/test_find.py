"""`find`, and the functions that ask about places and lists."""

import math
import random

import pytest

from pardner import Game, Party, Place, SimpleBody
from pardner.behaviours.places.notes import LETTERS


def finding(farm, type_="place", **keys):
    lines = "".join(f"\n  {key}: {value}" for key, value in keys.items())
    return farm(f"variables: {{best: {{type: {type_}}}}}\ntree:\n  find: best{lines}")


def best(game):
    game.tick()
    return game.ada.variables["best"]


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_a_plain_search(farm, seed):
    rng = random.Random(seed)
    game = finding(
        farm,
        among="around(me, 6)",
        where="can(sow, it) and not sees(it, well)",
        score="tile(it).damp - walk(me, it) / 4 + it.y / 50",
    )
    hand, me = game.hand, Place(rng.randrange(10), rng.randrange(10))
    hand.facts.me.place, hand.blocked = (
        me,
        {(rng.randrange(10), rng.randrange(10)) for _ in range(25)},
    )
    tiles = sorted((math.dist(me, (x, y)), x, y) for x in range(10) for y in range(10))
    hidden = [
        (x, y)
        for far, x, y in tiles
        if far <= 6 and (x, y) not in hand.blocked and not hand.sees((x, y), (9, 9))
    ]
    assert best(game) == max(hidden, key=lambda it: it[0] / 10 - hand.walk(me, it) / 4 + it[1] / 50)


@pytest.mark.parametrize(
    ("type_", "keys", "expected"),
    [
        ("number", {"among": "[3, 9, 4, 9.0]", "where": "it > 3"}, 9),
        ("number", {"among": "[1, 5, 3]", "score": "-abs(it - 4)"}, 5),
        ("text", {"among": "[winter, spring]", "where": "it == season"}, "spring"),
        ("place", {"among": "[[1, 2], [7, 7]]", "score": "it.x"}, (7, 7)),
        ("place", {"among": "ring(me, 2, 3)"}, (0, 2)),
        ("place", {"among": "line(me, well)", "where": "it.x > 3"}, (4, 4)),
        ("place", {"among": "legal(drink)"}, (9, 9)),
        ("place", {"among": "around(well, 500)", "score": "distance(it, well)"}, (0, 0)),
        ("place", {"among": "foes", "score": "-it.health"}, (2, 2)),
    ],
)
def test_any_list_will_do_and_ties_go_to_the_earliest(farm, type_, keys, expected):
    game = finding(farm, type_, **keys)
    game.hand.facts.foes = [farm.Foe(Place(n, n), health=n % 2) for n in (1, 2, 3, 4)]
    assert best(game) == expected


def test_an_entity_stays_an_entity(farm):
    game = finding(farm, "entity", among="foes", where="it.kind == bat")
    game.hand.facts.foes = [farm.Foe(Place(1, 1)), farm.Foe(Place(2, 2), "bat")]
    assert best(game) is game.hand.facts.foes[1]


def test_with_none_it_says_which_test_removed_how_many_and_leaves_the_variable(farm):
    game = finding(
        farm, among="around(me, 1)", where="it.x < 1 and it.y > gold", score="walk(me, it)"
    )
    game.hand.facts.gold = 0
    assert best(game) == (0, 1)
    game.hand.blocked = {(0, 1)}
    assert (game.tick(), game.ada.variables["best"]) == ("f", (0, 1))
    expected = "none of 3 will do: 'it.x < 1' removed 1, 'it.y > gold' removed 1, "
    assert game.reason("find") == expected + "having no score removed 1"


def test_the_trace_keeps_the_best_with_their_terms_and_a_map_of_all(farm):
    game = finding(farm, among="around(me, 2)", where="it != me", score="it.x - it.y / 4")
    game.tick(5)
    [note] = game.notes("query")
    assert (note["tests"], note["terms"]) == ([["it != me", 1]], ["it.x", "- it.y / 4"])
    assert note["best"][:2] == [
        {"it": [2, 0], "score": 2, "terms": [2, 0]},
        {"it": [1, 0], "score": 1, "terms": [1, 0]},
    ]
    assert (note["map"]["box"], note["map"]["fates"]) == ([0, 0, 3, 3], "0.... .  ")
    score = note["map"]["layers"][0]
    step = (score["high"] - score["low"]) / (len(LETTERS) - 1)
    values = [score["low"] + step * LETTERS.index(letter) for letter in score["letters"]]
    assert values == pytest.approx([1, 2, -0.25, 0.75, -0.5], abs=step)


def test_a_random_score_is_drawn_for_each_and_alike_with_no_trace(farm):
    game = finding(farm, among="around(me, 9)", score="random() + distance(me, well)")
    untraced = Party(game.ada.tree, (10, 10))
    twin = untraced.join("Ada", farm.Hand())
    found = [(best(game), untraced.tick() or twin.variables["best"]) for _ in range(5)]
    assert all(a == b for a, b in found) and len(set(found)) > 2


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("sum(x * 2 for x in xs if x > 1)", 10),
        ("count(x > 1 for x in xs)", 2),
        ("count(f for f in foes)", 0),
        ("min(distance(p, me) for p in [well, place(3, 4)])", 5),
        ("max(x for x in xs if x > 5)", None),
        ("1 if any(x == 3 for x in xs if all(y < x for y in [2])) else 0", 1),
        ("1 if all(x > 9 for x in unset) and not any(x > 0 for x in unset) else 0", 1),
        ("sum(count(y for y in xs if y > x) for x in xs)", 3),
        ("sum(foe.health for x in xs) + sum(xs)", 6),
        ("sum(gold for gold in xs)", 6),
        ("len(unset + [4] + xs[-2:] + [foe.health])", 3),
        ("1 if len(unset) < 3 and 4 not in unset and unset == [] else 0", 1),
        ("([0] + xs)[1:3][-1]", 2),
        ("[x * x for x in xs if x != 2][1]", 9),
    ],
)
def test_lists_are_gone_through_grown_and_cut(farm, expression, expected):
    game = farm(f"""
        variables: {{best: 0, xs: [1, 2, 3], unset: {{type: list, of: number}}}}
        tree:
          set:
            best: "{expression}"
    """)
    assert best(game) == expected


@pytest.mark.parametrize(
    ("node", "limit"),
    [
        ("{set: {xs: xs + xs}, repeat: forever}", "more than 100,000 items"),
        (
            "{check: 'any(any(any(a + b < -c for c in xs) for b in xs) for a in xs)'}",
            "2,000,000",
        ),
    ],
)
def test_too_much_is_a_fault(farm, node, limit):
    game = farm(f"variables: {{xs: {list(range(130))}}}\ntree: {node}")
    game.tick(10 if "set" in node else 1)
    assert limit in game.party.faults[0].message


def test_so_is_too_wide_a_circle(tree, farm):
    party = Party(tree("tree: {check: 'len(around(me, 1e6)) > 0'}", farm.game), (1e9, 1e9))
    party.join("Ada", farm.Hand())
    party.tick()
    assert "100,000" in party.faults[0].message


@pytest.mark.parametrize(
    ("node", "said"),
    [
        ("{find: spott, among: foes}", "did you mean 'spot'"),
        ("{find: other, among: foes}", "other: {type: place}"),
        ("{find: spot, among: [1, 2, 3]}", "{type: number}"),
        ("{find: spot, among: gold}", "a list is needed"),
        ("{find: spot, among: foes, score: tile(it).dampp}", "did you mean 'damp'"),
        ("{find: spot, among: legal(sow), score: it.likeness}", "only 'pick_location'"),
        ("{find: spot, among: legal(soww)}", "did you mean 'sow'"),
        ("{find: spot, among: legal(rest)}", "does not happen at a place"),
        ("{check: it > 1}", "only in the 'where'"),
        ("{check: any(x for x in foes)}", "true or false is needed"),
    ],
)
def test_mistakes(problems, farm, node, said):
    [problem] = problems(f"variables: {{spot: {{type: place}}}}\ntree: {node}", farm.game)
    assert problem.line == 2
    assert said in str(problem)


def test_a_game_that_supplies_nothing_still_has_shapes_in_three_dimensions(tree, problems, farm):
    game = Game("space", farm.Facts, farm.game.actions.values())
    text = (
        "variables: {best: {type: place}}\ntree:\n  find: best\n  among: around(me, 2)\n  score: "
    )
    assert "does not supply 'walk'" in problems(text + "walk(me, it)", game)[0].message
    party = Party(tree(text + "it.z\n  where: can(sow, it)", game), [(-5, -5, -5), (5, 5, 2)])
    ada = party.join("Ada", SimpleBody(farm.Facts()))
    party.tick()
    assert ada.variables["best"] == (0, 0, 1)
