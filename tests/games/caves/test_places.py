"""What a tree can ask about a place, and the words with which it is refused."""

import pytest

from pardner.engine.contract import Intent, Place
from pardner.games.caves.rules.body import Body

BEND = """
    ####################
    #P.T.#..############
    #..M.#..############
    #.......############
    #######...........S#
    ####################
"""


def body_of(play):
    return Body(play.expedition, play.world.jobs, play.player)


def test_a_tile_is_as_the_party_has_seen_it(cave):
    tile = body_of(cave(BEND)).tile
    holds = [tile(at).holds for at in ((2, 1), (3, 1), (3, 2), (0, 1), (18, 4))]
    assert holds == ["floor", "tree", "mine", "rock", None] and tile((-1, 0)) is None
    assert tile((2, 1)).lit and not tile((18, 4)).explored
    assert (tile((1, 1)).cover, tile((2, 2)).cover) == (5 / 8, 2 / 8)
    assert tile((1, 1)).darkness < tile((5, 3)).darkness
    assert tile((2, 1)).spawner_distance is tile((2, 1)).zombie_walk is None


def test_rock_stops_sight_and_a_tree_only_walkers(cave):
    play = cave(BEND)
    body = body_of(play)
    assert body.sees((1, 1), (4, 1)) and body.walk((1, 1), (4, 1)) == pytest.approx(6.4)
    assert body.walk((1, 1), (3, 1)) == 2 and body.walk((1, 1), (6, 1)) is None
    assert not body.sees((6, 3), (6, 1))
    play.order("move", (5, 3))
    play.order("move", (6, 3))
    assert body.sees((6, 3), (6, 1)) and not body.sees((4, 1), (6, 1))
    assert body.can("move", (6, 1)) and not body.can("move", (3, 1))


def test_danger_is_where_a_raised_blow_would_land(room):
    play = room(".......", "P....z.", ".......")
    tile = body_of(play).tile
    assert tile((5, 2)).danger == 0 and tile((3, 2)).zombie_walk == 3
    play.until(lambda: play.facts.me.blow_coming)
    assert [zombie.blow_in for zombie in play.facts.zombies] == [pytest.approx(0.4)]
    assert (tile((2, 2)).danger, tile((6, 2)).danger) == (1, 0)


@pytest.mark.parametrize(
    ("settings", "action", "at", "word"),
    [
        ("gold: 0\nwood: 0", "build_wall", (2, 1), "gold"),
        ("wood: 0", "build_wall", (2, 1), "wood"),
        ("", "build_wall", (3, 1), "occupied"),
        ("", "chop_wood", (2, 1), "nothing"),
        ("", "rest", (1, 1), "needless"),
        ("", "move", (18, 4), "no_way"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_word(cave, settings, action, at, word):
    body = body_of(cave(BEND, settings))
    assert not body.can(action, at) and body.start(Intent(action, Place(*at))).word == word
