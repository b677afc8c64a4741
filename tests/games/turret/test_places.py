import math
import re
from pathlib import Path
from random import Random

import pytest

from pardner import Place
from pardner.engine.contract import Region
from pardner.games.turret.world.enemies import Enemy

TURRET, BEHIND_COVER, IN_THE_OPEN, BEHIND_A_WALL = (11, 11), (11, 15), (11, 17), (4, 20)
PAGE = (Path(__file__).parents[3] / "docs/places.md").read_text(encoding="utf-8")
TAKE_COVER, AVOID_HURTS = re.findall(r"```yaml\n(game: turret\n.*?)```", PAGE, re.DOTALL)


def test_the_manuals_tree_keeps_out_of_the_turrets_sight_near_the_player(game, tree):
    yard = game(tree(TAKE_COVER), at=(6, 20))
    yard.send("crouch", on=True)
    yard.ada.put(IN_THE_OPEN)
    yard.wait(3)
    yard.world.combat.wake_turret(yard.player)
    for player_at in ((6, 20), (20, 16), (15, 2)):
        yard.player.put(player_at)
        yard.wait(6)
        spot = yard.ada.at
        yard.wait(1)
        assert (yard.ada.at, yard.ada.has_cover) == (spot, True)
        assert yard.ada.distance_to(yard.player) <= 6
        assert not yard.world.turret.sees(yard.ada)


def test_the_manuals_tree_avoids_the_last_three_places_where_it_was_hurt(game, tree):
    yard = game(tree(AVOID_HURTS))
    yard.ada.put(IN_THE_OPEN)
    yard.world.combat.wake_turret(yard.ada)
    hurts, flights = [], 0
    for _ in range(30 * 30):
        goal, health = yard.ada.goal, yard.ada.health
        yard.match.step()
        if yard.ada.goal not in (None, goal, yard.ada.tile):
            flights += 1
            assert all(math.dist(yard.ada.goal, hurt) > 3 for hurt in hurts[-3:])
        if yard.ada.health < health:
            hurts.append(yard.ada.at)
            yard.ada.health = yard.ada.full_health
    assert len(hurts) > 3
    assert flights >= 3
    assert yard.party.companions[0].variables["hurts"] == hurts[-3:]


def test_one_tree_asks_where_and_where_the_player_would(game, tree):
    both = tree("""
        game: turret
        variables: {spot: {type: place}}
        learners: {spots: {placer: auto}}
        tree:
          sequence:
            - find: spot
              among: around(me, 6)
              where: can(move, it) and not sees(it, targets.turret)
              score: tile(it).cover - walk(me, it) / 4
            - {do: move, at: spot}
            - {wait: 3}
            - propose: mark
            - pick_location: spots
              where: distance(it, player) < 8
              score: it.likeness * (1 + tile(it).traffic)
            - perform
            - {wait: 60}
        """)
    yard = game(both, at=(6, 20))
    yard.ada.put(IN_THE_OPEN)
    for x in (5, 6, 7, 8):
        yard.send("mark", x=x, y=17)
    yard.until(lambda: yard.ada.mark)
    assert yard.ada.has_cover
    assert not yard.world.board.is_clear(yard.ada.at, TURRET)
    assert (yard.ada.mark, yard.party.faults) == ((9, 17), [])


@pytest.mark.parametrize(
    ("place", "kind", "ring", "cover"),
    [
        (BEHIND_COVER, "floor", "close", 1),
        ((11.2, 13.9), "cover", "close", 0.5),
        ((11, 13), "floor", "close", 0),
        (IN_THE_OPEN, "floor", "action", 0),
        (TURRET, "turret", None, 0),
        ((4, 19), "wall", None, 0),
    ],
)
def test_a_tile_says_what_it_is(game, place, kind, ring, cover):
    tile = game().world.bodies[0].tile(Place(*place))
    assert (tile.kind, tile.ring, tile.cover) == (kind, ring, cover)


def test_a_tile_follows_the_fight(game):
    yard = game(at=BEHIND_COVER)
    world, tile = yard.world, yard.world.bodies[0].tile
    assert tile((-1, 3)) is None
    assert tile((10, 19)).traffic > tile((1, 19)).traffic
    assert (tile(BEHIND_COVER).taken, tile(yard.ada.tile).taken) == (True, False)
    assert tile(IN_THE_OPEN).danger == 0
    world.combat.wake_turret(yard.player)
    assert (tile(IN_THE_OPEN).danger, tile(BEHIND_A_WALL).danger) == (1, 0)
    world.turret.angle = math.pi / 2
    assert (tile((11, 7)).behind_turret, tile(BEHIND_COVER).behind_turret) == (True, False)
    mortar = Enemy(world, world.rounds.settings, "mortar", (6, 16))
    world.enemies.append(mortar)
    world.combat.lob(mortar, IN_THE_OPEN)
    assert (tile(IN_THE_OPEN).danger, tile(BEHIND_A_WALL).danger) == (2, 1)
    assert (tile(IN_THE_OPEN).under_shell, tile(BEHIND_A_WALL).under_shell) == (True, False)


def test_the_quick_answers_agree_with_the_slow_ones(game):
    world, chance = game(at=IN_THE_OPEN).world, Random(0)
    body = world.bodies[0]
    body.person.put(IN_THE_OPEN)
    everywhere = set(body.places("move", None))
    for place in [Place(*TURRET), *(Place(*chance.choices(range(-2, 26), k=2)) for _ in range(60))]:
        for action in ("move", "fire"):
            offered = any(body.places(action, Region.around(place, 0.5)))
            assert body.can(action, place) == offered
        walk = body.walk(Place(*IN_THE_OPEN), place)
        assert (walk is not None) == (place in everywhere) == body.can("move", place)
        assert walk is None or walk >= 0.98 * math.dist(IN_THE_OPEN, place)
