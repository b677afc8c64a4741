"""Whole matches with the shipped trees and bots."""

import math
from collections import Counter

import pytest

from pardner.games.caves import GAME
from pardner.games.kit.conformance import check_game

HALLS = """
    ###########################################
    #.......#####.......#######################
    #.......#####.......#######################
    #...P....................................S#
    #...................#######################
    #.......#####.......#######################
    ###########################################
"""


def test_a_companion_builds_at_the_choke_point(cave, tree):
    mason = tree("game: caves\ntree: {selector: [{do: build_wall}, {do: build_tower}, {wait: 1}]}")
    play = cave(HALLS, "gold: 170\nwood: 70", tree=mason, companions=1)
    play.wait(8)
    x, _ = min(play.chart.by_kind["wall"])
    assert 8 <= x <= 12 and play.chart.by_kind["wall"] == {(x, 3), (x, 4)}
    ((tower_x, _),) = play.chart.by_kind["tower"]
    assert x - 2 <= tower_x < x


def test_a_companion_attacks_the_zombie_nearest_the_player_not_itself(room, tree):
    guard = tree("game: caves\ntree: {do: attack}")
    play = room("." * 13, "z...P......z.", "." * 13, tree=guard, companions=1)
    play.expedition.companions[0].at = (10, 2)
    play.step()
    assert play.match.party.companions[0].place[0] < 3


@pytest.mark.parametrize("tree", ["companion", "script"])
def test_a_cave_is_won(start, tree):
    match = start(tree, seed=0).match.run()
    assert match.world.outcome == "won" and not match.party.faults


def test_a_companion_carries_on_a_wall_that_a_person_began(room):
    rows = ["P........", *["........."] * 6]
    play = room(*rows, settings="gold: 200\nwood: 200", tree="companion", companions=1)
    play.match.party.accept_all = True
    play.step({"kind": "companion_order", "order": "follow"})
    for y in (1, 2, 3):
        play.order("build_wall", (4, y))
    play.step({"kind": "companion_order", "order": None})
    play.wait(4)
    assert play.chart.by_kind["wall"] >= {(4, y) for y in (1, 2, 3, 4)}
    assert {x for x, _ in play.chart.by_kind["wall"]} == {4}


def test_the_dodge_spares_a_companion_every_blow_of_one_zombie(cave, tree):
    def health_left(first_choice):
        rules = f"[{first_choice}, {{do: attack, at: nearest_zombie}}, wait: 0.1]"
        duellist = tree(f"game: caves\ninclude: [caves/moves]\ntree: {{selector: {rules}}}")
        play = cave(HALLS, "strength: 4", tree=duellist, companions=1)
        (ada,) = play.expedition.companions
        ada.at = (15, 3)
        play.world.horde.add((17, 3), (17, 3))
        play.until(lambda: play.world.metrics()["companion_kills"])
        return ada.share

    assert health_left("subtree: dodge") == 1 and health_left("check: false") < 0.7


def test_the_same_cave_is_lost_with_idle_companions(start):
    assert start("idle", seed=0).match.run().world.outcome == "lost"


def test_beside_a_player_who_does_nothing_it_stays_in_sight_and_storms_nothing(start):
    match = start("companion", level="den", player="still", ticks=1500).match
    party = match.world.expedition
    while not match.over:
        match.step()
        if party.player.alive:
            assert math.dist(party.companions[0].at, party.player.at) < party.balance.people.sight
    assert party.spawners_destroyed == 0 and match.runtime.review() == []


def test_companions_finish_the_job_after_the_player_dies(room):
    play = room("P..z.", ".....", ".....", tree="companion", companions=3)
    play.player.health = 1
    play.step({"kind": "order", "action": "move", "x": 4, "y": 1})
    play.until(lambda: not play.player.alive)
    assert play.facts.found.spawners == 0
    play.until(lambda: play.match.over, seconds=200)
    assert play.world.outcome == "won"


@pytest.mark.parametrize(("dodges", "is_hurt"), [("true", False), ("false", True)])
def test_a_sidestep_taken_as_arms_are_raised_avoids_the_blow(room, tree, dodges, is_hurt):
    dodger = tree(f"game: caves\ninclude: caves/moves\ntree: {{subtree: dodge, if: {dodges}}}")
    play = room(*["." * 15] * 2, "P...........z..", *["." * 15] * 2, tree=dodger, companions=1)
    (ada,) = play.expedition.companions
    ada.at = (11, 3)
    play.until(lambda: play.match.party.companions[0].facts.me.blow_coming)
    play.wait(1)
    assert (ada.share < 1) == is_hurt


@pytest.mark.parametrize("tree", ["companion", "mimic"])
def test_a_builder_gets_gatherers_and_a_fighter_gets_fighters(start, tree):
    def chores(bot):
        result = start(tree, level="den", player=bot, ticks=600).match.run().result()
        done = sum((Counter(each["actions"]) for each in result["companions"]), Counter())
        return done["mine_gold"] + done["chop_wood"] + done["build_tower"]

    assert chores("builder") > 2 * chores("fighter")


def test_bots_answer_requests(start, tree):
    asker = tree(
        "game: caves\ntree: {sequence: [{propose: wait}, {ask_player: , patience: 99}, perform]}"
    )
    result = start(asker, level="den", ticks=100).match.run().result()
    assert result["companions"][0]["actions"]["wait"] >= 3


def test_the_game_keeps_the_contract():
    check_game(GAME, level="den")
