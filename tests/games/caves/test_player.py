"""What the player can do, and what the companions are told of it."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

STRIKE = {"kind": "strike"}
RICH = "gold: 1000\nwood: 1000"


def walk(dx, dy):
    return {"kind": "walk", "dx": dx, "dy": dy}


def test_walking_slides_along_rock_and_into_a_gap(room):
    play = room("P....", ".....", ".....")
    play.step(walk(1, -1))
    play.wait(3)
    assert play.player.tile == (5, 1)
    play.step(walk(0, 1))
    play.step(walk(0, 1))
    play.step(walk(1, 0))
    play.wait(1)
    assert play.player.tile[0] > 7 and play.player.tile[1] == 2


def test_a_held_key_is_one_demonstration_for_each_stretch(room):
    play = room(".....", "P....", ".....")
    play.step(walk(1, 0))
    play.wait(3)
    assert play.demonstrated == ["explore"]
    play.wait(2)
    assert play.demonstrated == ["explore", "explore"]


@pytest.mark.parametrize(
    ("letter", "action", "gained"), [("T", "chop_wood", (0, 30)), ("M", "mine_gold", (80, 0))]
)
def test_one_order_uses_up_a_tree_or_a_mine(room, letter, action, gained):
    play = room(f"P...{letter}", ".....", ".....", settings="gold: 0\nwood: 0")
    play.order(action, (5, 1))
    assert (play.facts.gold, play.facts.wood) == gained
    assert (5, 1) not in play.chart.things and set(play.demonstrated) == {action}


def test_a_building_costs_both_gold_and_wood(room):
    play = room("P....", ".....", ".....", settings="gold: 130\nwood: 45")
    play.order("build_tower", (3, 1))
    assert (play.facts.gold, play.facts.wood, play.facts.found.towers) == (10, 5, 1)
    play.order("build_wall", (4, 1))
    assert play.said("refused") == ["A wall needs 15 more gold and 10 more wood"]


@pytest.mark.parametrize(
    ("action", "tile", "reason"),
    [
        ("build_wall", (0, 0), "bare floor"),
        ("build_wall", (30, 2), "bare floor"),
        ("destroy_spawner", (46, 2), "No spawner is known"),
        ("attack", (3, 2), "No zombie"),
        ("move", (500, -7), "no known way"),
        ("move", None, "needs a place"),
        ("rest", None, "no wound"),
        ("dance", None, "no action called dance"),
    ],
)
def test_an_impossible_order_says_why_and_teaches_nothing(room, action, tile, reason):
    play = room("P....", ".....", ".....", settings=RICH)
    play.order(action, tile)
    (said,) = play.said("refused")
    assert reason in said and not play.demonstrated


def test_a_strike_hits_everything_near_and_nothing_further(room):
    play = room(".z...", "zP..z", ".....")
    play.wait(0.3, STRIKE)
    assert [zombie.health for zombie in play.world.horde.zombies[:3]] == [35, 35, 55]
    assert play.demonstrated == ["attack"]


def test_a_companion_joins_at_a_knock_and_not_before(room):
    play = room("P...H", ".....", ".....", companions=1)
    play.order("move", (4, 1))
    assert not play.match.party.companions and play.facts.found.houses == 1
    play.order("knock", (5, 1))
    assert [each.name for each in play.match.party.companions] == ["Ada"]
    play.order("knock", (5, 1))
    assert play.said("refused") == ["Nobody is home"] and play.facts.houses_left == 0


def test_only_rest_heals_and_it_teaches_when_to_fall_back(room):
    play = room("P....", ".....", ".....", tree="companion")
    play.player.health = 20
    play.wait(2)
    assert play.player.health == 20
    play.order("rest")
    assert play.player.share == 1
    assert play.match.party.opinion("self_preservation") == pytest.approx(0.94)


def test_exploring_goes_on_until_something_turns_up(room):
    play = room("P....", ".....", ".....")
    play.order("explore")
    assert play.player.tile[0] > 20 and play.player.share == 1
    assert play.facts.zombies_in_sight or play.facts.found.spawners


def test_destroying_the_last_spawner_wins(cave):
    play = cave("#P..S#", "strength: 0.1")
    play.order("destroy_spawner", (4, 0))
    assert play.world.outcome == "won"
    assert play.world.score == 100 + 1800 - math.floor(play.expedition.time)


INPUTS = some.one_of(
    some.just(STRIKE),
    some.builds(walk, some.integers(-1, 1), some.integers(-1, 1)),
    some.fixed_dictionaries(
        {
            "kind": some.just("order"),
            "action": some.sampled_from(
                ["move", "explore", "attack", "build_wall", "build_tower", "chop_wood", "repair"]
            ),
            "x": some.integers(-2, 16),
            "y": some.integers(-2, 12),
        }
    ),
)


@settings(max_examples=15)
@given(some.lists(some.tuples(INPUTS, some.integers(1, 20)), min_size=15, max_size=25))
def test_whatever_is_pressed_nobody_enters_rock_or_goes_into_debt(start, presses):
    play = start("random", level="den", player=None)
    for pressed, ticks in presses:
        for tick in range(ticks):
            play.match.step([] if tick else [pressed])
            assert all(play.chart.grid.is_open(each.tile) for each in play.expedition.living)
            assert min(play.facts.gold, play.facts.wood) >= 0
            tiles = [zombie.tile for zombie in play.world.horde.zombies]
            assert len(set(tiles)) == len(tiles) and not set(tiles) & play.world.things.keys()
