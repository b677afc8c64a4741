"""`pick_location` with a placer, and with a query of its own."""

import pytest

from pardner import Game, Party, SimpleBody

TREE = """
    learners: {spots: {%s}}
    tree:
      sequence:
        - propose: sow
        - pick_location: spots
          %s
        - claim
        - say: '{plan.pattern}'
        - perform
"""
PLACER = "placer: auto"


def sow(game, *places):
    for place in places:
        game.show("sow", place)
        for hand in game.hands.values():
            hand.blocked.add(place)


def sown(game, ticks):
    for _ in range(ticks):
        game.tick()
        done = [
            job.intent.place for hand in game.hands.values() for job in hand.jobs if not job.running
        ]
        for hand in game.hands.values():
            hand.blocked.update(done)
    return sorted(place for hand in game.hands.values() for _, place in hand.started)


def test_two_companions_go_on_with_the_players_row(farm):
    game = farm(TREE % (PLACER, ""), companions=2)
    sow(game, (0, 3), (1, 3), (2, 3), (3, 3))
    assert sown(game, 9) == [(x, 3) for x in range(4, 10)]
    assert game.ada.speech == "line"
    assert game.notes("intent")[0]["plan"]["located"]["likeness"] > 0.3


@pytest.mark.parametrize("learner", [PLACER, "locate_by: []"])
def test_where_and_score_work_with_either_learner(farm, learner):
    keys = (
        "where: it.y > 6 and it.likeness >= 0\n          score: tile(it).damp + it.likeness / 100"
    )
    game = farm(TREE % (learner, keys))
    sow(game, (0, 3), (1, 3), (2, 3))
    [(x, y)] = sown(game, 1)
    assert x == 9 and y > 6


def test_with_no_place_left_it_says_which_test_removed_them(farm):
    game = farm(TREE % (PLACER, "where: it.likeness > 0.3"))
    assert game.tick() == "f"
    assert game.reason("pick_location").endswith("100 will do: 'it.likeness > 0.3' removed 100")


@pytest.mark.parametrize(
    ("sowing", "companions"), [("false", 1), ("it == place(0, 0)", 2)], ids=["nowhere", "claimed"]
)
def test_on_falling_back_its_query_sees_the_action_that_it_is_trying(farm, sowing, companions):
    text = f"""
        learners: {{habits: {{classifier: auto}}, spots: {{placer: auto}}}}
        tree:
          sequence:
            - {{ask_learned_classifier: habits, min_examples: 1}}
            - pick_location: spots
              where: {sowing} if plan.action == sow else it == place(7, 2)
            - claim
            - perform
    """
    game = farm(text, companions=companions)
    for action in ["sow"] * 8 + ["water"] + ["sow"] * 8:
        game.show(action, (5, 5))
    game.party.retrain()
    game.tick(15)
    started = {each for hand in game.hands.values() for each in hand.started}
    assert started - {("sow", (0, 0))} == {("water", (7, 2))}


def test_before_any_demonstration_it_takes_the_games_best_or_the_nearest(farm):
    assert sown(farm(TREE % (PLACER, "")), 1) == [(0, 0)]
    assert sown(farm(TREE % (PLACER, "near: well")), 1) == [(9, 9)]


def test_it_learns_a_taste_from_the_places_that_the_player_passed_over(farm):
    game = farm(TREE % (PLACER, "where: time > 2 and it.y == 5"))
    game.hand.tile = lambda place: type(
        "Soil", (), {"damp": place[0] in (1, 4, 8), "fenced": False}
    )
    game.party.leave("Ada")
    for place in [(1, 0), (8, 9), (4, 2), (1, 8), (8, 1), (4, 9), (1, 2), (8, 7)]:
        game.party.saw(farm.Facts(), "sow", place, body=game.hand)
    game.party.join("Ada", game.hand)
    assert sorted(sown(game, 30)[:3]) == [(1, 5), (4, 5), (8, 5)]


def test_a_game_with_no_grid_gets_the_players_own_step(tree, farm):
    game = Game("open", farm.Facts, farm.game.actions.values())
    party, body = Party(tree(TREE % (PLACER, ""), game), (500, 500, 50)), SimpleBody(farm.Facts())
    body.facts.me.place = (0, 0, 0)
    party.join("Ada", body)
    for step in range(4):
        party.saw(body.facts, "sow", (100.5 + 2.5 * step, 200, 10 + step))
    party.tick()
    assert body.jobs[0].intent.place == (110.5, 200, 14)


def test_directly_under_a_utility_its_score_is_the_utilitys(farm):
    learners = "learners: {spots: {min_size: 2}}"
    choices = "[{pick_location: spots, score: 1}, {say: instead, score: 2}]"
    game = farm(f"{learners}\ntree: {{sequence: [propose: sow, utility: {choices}]}}")
    game.tick()
    assert game.ada.speech == "instead"


def test_a_piece_that_fails_is_tried_again_later_and_not_skipped(farm):
    game = farm(TREE % (PLACER, "where: it.likeness > 0.3"))
    sow(game, (0, 3), (1, 3), (2, 3), (3, 3))
    game.tick()
    game.hand.jobs[0].fail("a crow is in the way")
    game.tick(100)
    assert (4, 3) not in [place for _, place in game.hand.started[1:]]
    game.tick(10)
    assert (4, 3) in [place for _, place in game.hand.started[1:]]


@pytest.mark.parametrize(
    ("side", "node", "found"),
    [
        (128, "{find: spot, among: legal(sow), FAR}", (126, 127)),
        (128, "{find: spot, among: 'around(me, 200)', FAR}", (126, 127)),
        (128, "{pick_location: placer, FAR}", (126, 127)),
        (128, "{pick_location: locator, FAR}", (126, 127)),
        (400, "{pick_location: placer, near: [120, 127], within: 4, FAR}", (124, 127)),
        (400, "{find: spot, among: legal(sow)}", None),
        (400, "{pick_location: placer}", None),
    ],
)
def test_a_query_sees_every_place_of_a_large_map_or_is_a_fault(tree, farm, side, node, found):
    text = f"""
        variables: {{spot: {{type: place}}}}
        learners: {{placer: {{placer: auto}}, locator: {{locate_by: []}}}}
        tree:
          sequence:
            - propose: sow
            - {node.replace("FAR", "score: '-distance(it, place(126.2, 127))'")}
            - set: {{spot: spot if known(spot) else plan.place}}
    """
    party, body = Party(tree(text, farm.game), (side, side)), farm.Hand()
    everywhere = [(x, y) for x in range(side) for y in range(side)]
    body.places = lambda action, region: region.tiles() if region else everywhere
    ada = party.join("Ada", body)
    party.tick()
    assert ada.variables["spot"] == found
    assert ["100,000" in fault.message for fault in party.faults] == ([] if found else [True])


def test_it_stops_when_the_shape_is_finished_and_why_names_the_demonstrations(farm, pardner):
    game = farm(TREE % (PLACER, "where: it.wanted >= 0.5\n          score: it.wanted"))
    ring = [(x, 2) for x in range(2, 6)] + [(6, y) for y in range(2, 6)]
    ring += [(8 - x, 8 - y) for x, y in ring]
    sow(game, *ring[:13])
    assert sown(game, 30) == sorted(ring[13:])
    game.party.close()
    said = " ".join(pardner("why", game.path, "--tick", "1").out.split())
    assert "would want it there is " in said and "the player's sow at (2, 6)" in said
