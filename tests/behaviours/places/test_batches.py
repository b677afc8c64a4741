"""A query that is worked out for all its candidates at once gives what asking each would."""

import math
from random import Random

import numpy as np
import pytest

from pardner import Party, Place
from pardner.behaviours.leaves import find
from pardner.behaviours.places import ranking
from pardner.engine import batches

FORMS = {
    "N": [
        *("N + N", "N - N", "N * N", "N / N", "N % N", "-N", "abs(N)", "min(N, N)", "max(N, N, N)"),
        *("clamp(N, 1, N)", "sqrt(abs(N))", "sqrt(N)", "pow(N, 2)", "pow(abs(N), 0.3)", "round(N)"),
        *("curve(N, [0, 2, 2, 9], [1, 0.2, 3, 0])", "distance(P, P)", "P.x", "P.y", "walk(P, P)"),
        *("tile(P).damp", "(N if B else N)", "otherwise(N, N)", "angle(P, P)", "len(L)"),
        *("sum(N for V in L)", "count(B for V in L)", "count(N for V in L if B)"),
        *("min(N for V in L)", "max(N for V in L if B)", "sum(N * f.health for f in foes)"),
    ],
    "B": [
        *("N < N", "N >= N", "N == N", "N != N", "1 < N <= N", "P == P", "P != P", "B == B"),
        *("B and B", "B or B or B", "not B", "known(N)", "known(P)", "tile(P).fenced", "T == T"),
        *("can(sow, P)", "sees(P, P)", "N in [1, 2, foe.health]", "P not in [well, me]", "P in L"),
        *("any(B for V in L)", "all(B for V in L if B)", "T in [winter]", "otherwise(B, B)"),
    ],
    "P": ["P + P", "P - P", "P * N", "P / 2", "place(N, N)", "(P if B else P)", "turned(P, N)"],
    "L": [
        "around(P, 1.5)",
        "ring(P, 1, 2)",
        "line(P, P)",
        "[P, well]",
        "around(P, clamp(N, 0, 2))",
    ],
    "T": ["(season if B else 'winter')"],
}
ENDS = {
    "N": ["1", "2.5", "gold", "me.health", "foe.health", "@.x", "@.y", "tile(@).damp"],
    "B": ["raining", "tile(@).fenced", "@.x > 4"],
    "P": ["@", "@", "@", "it", "well", "me.place", "foe.place", "place(1, 1, 2)"],
    "L": ["around(@, 1)", "[well, me.place]"],
    "T": ["season"],
}


def grown(kind, rng, depth, names=("it",)):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice(ENDS[kind]).replace("@", rng.choice([*names, names[-1]]))
    form, inner = rng.choice(FORMS[kind]), (*names, f"p{depth}")
    text = ""
    for letter in form.replace("V", inner[-1]):
        seen = inner if "V" in form and letter != "L" else names
        text += f"({grown(letter, rng, depth - 1, seen)})" if letter in FORMS else letter
    return text


def in_one_call(hand):
    def tile_facts(name, places):
        assert places.shape[1:] in ((2,), (3,))
        values = [getattr(hand.tile(Place(*place)), name, None) for place in places.tolist()]
        return np.array(values, float) if name == "damp" else values

    return tile_facts


@pytest.mark.parametrize("seed", range(6))
def test_random_queries_have_the_same_outcome_either_way(tree, farm, monkeypatch, caplog, seed):
    rng, outcomes, worked = Random(seed), [], []
    caplog.set_level("CRITICAL", "pardner")
    monkeypatch.setattr(find, "note_query", lambda node, outcome: outcomes.append(outcome))
    evaluate = batches.evaluate
    monkeypatch.setattr(
        batches, "evaluate", lambda *all: worked.append(evaluate(*all)) or worked[-1]
    )
    for _ in range(50):
        where, score = grown("B", rng, 3), grown("N", rng, 3)
        if max(len(where), len(score)) > 1000:
            continue
        text = "variables: {spot: {type: place}}\ntree:\n  find: spot\n  among: around(me, 4)\n"
        loaded = tree(f"{text}  where: >\n    {where}\n  score: >\n    {score}", farm.game)
        hand, faults = farm.Hand(), []
        hand.facts.me.place, hand.facts.me.health = Place(rng.uniform(0, 9), 4), rng.random()
        hand.facts.foes = [farm.Foe(Place(1, 2), health=each) for each in (0.5, math.nan, 3)]
        hand.facts.foe = rng.choice([None, *hand.facts.foes])
        hand.blocked = {(rng.randrange(10), rng.randrange(10)) for _ in range(8)}
        hand.sees = lambda a, b: sum(a) < sum(b)
        if rng.random() < 0.5:
            hand.tile_facts = in_one_call(hand)
        for least in (0, math.inf):
            monkeypatch.setattr(ranking, "FEWEST_BATCHED", least)
            party = Party(loaded, [(10, 10), (900, 900), [(-3, -2, 0), (10, 10, 3)]][seed % 3])
            party.join("Ada", hand)
            party.tick()
            faults.append([each.message for each in party.faults])
        at_once, in_turn = (
            (each.passed, each.removed, list(each.scores), [list(v) for _, v in each.terms])
            for each in outcomes[-2:]
        )
        assert (at_once, faults[0]) == (in_turn, faults[1]), (where, score)
    assert sum(each is not None for each in worked) > len(worked) / 2


@pytest.mark.parametrize("seed", range(6))
def test_a_placer_ranks_alike_either_way(farm, monkeypatch, seed):
    text = """
        learners: {spots: {placer: auto, retrain_every: 1}}
        tree:
          sequence:
            - propose: sow
            - pick_location: spots
              where: it.x > 0 and it.wanted > 0.001 and it.y != 4 and it.likeness > 0.01
              score: it.wanted + it.likeness * it.welcome
            - wait: 1
    """
    found = []
    for least in (0, math.inf):
        monkeypatch.setattr(ranking, "FEWEST_BATCHED", least)
        rng, game = Random(seed), farm(text, companions=0, background_training=False)
        hand = farm.Hand()
        tiles = {(x, y): hand.tile((x, y)) for x in range(10) for y in range(10)}
        for tile in tiles.values():
            tile.damp = rng.choice([rng.random()] * 9 + [None, math.inf if seed % 2 else 1])
        hand.tile = lambda place, tiles=tiles: tiles.get(tuple(place))
        hand.tile_facts = in_one_call(hand)
        game.party.join("Ada", hand)
        for place in rng.sample(sorted(tiles), 12):
            game.show("sow", place)
            game.tick(12)
        found.append([each["best"] for each in game.notes("query")])
        assert game.party.faults == []
    assert found[0] == found[1] and len({str(best) for best in found[0]}) > 5


@pytest.mark.parametrize("radius", [1, 9])
@pytest.mark.parametrize("keys", ["score: -1 / (it.x - 1)", "where: 1 / (it.x - 1) < 0"])
def test_a_fault_on_one_candidate_leaves_it_out_and_is_reported_once(farm, keys, radius):
    game = farm(f"""
        variables: {{spot: {{type: place}}}}
        tree:
          find: spot
          among: around(me, {radius})
          {keys}
    """)
    assert (game.tick(3), game.ada.variables["spot"]) == ("sss", (0, 0))
    assert ["division by zero" in each.message for each in game.party.faults] == [True]
    assert len(game.notes("fault")) == 1


def test_a_game_that_gives_many_tiles_in_one_call_is_not_asked_for_each(farm):
    text = "{find: spot, among: legal(sow), score: tile(it).damp - it.y}"
    game = farm(f"variables: {{spot: {{type: place}}}}\ntree: {text}")
    game.party.leave("Ada")
    game.hand.tile, game.hand.tile_facts = None, lambda name, places: -abs(places[:, 0] - 7)
    ada = game.party.join("Ada", game.hand)
    game.party.tick()
    assert ada.variables["spot"] == (7, 0)
