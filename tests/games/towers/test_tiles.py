"""What a place query is told of the map."""

import numpy as np
import pytest

from pardner.engine.contract import Refusal
from pardner.games.towers import GAME
from pardner.games.towers.facts.layers import LAYERS


@pytest.fixture
def staffed(make_field):
    field = make_field(companions=["Ada", "Bo"])
    return field, field.party.bodies["Ada"]


def test_a_tile_tells_what_stands_and_walks_there(staffed):
    field, body = staffed
    field.put("tower", (5, 2), "damage_upgrade", "upgrade_ability")
    field.dummy((8, 2))
    tower, grass = body.tile((5.2, 1.8)), body.tile((4, 3))
    assert (tower.building, tower.speciality, tower.upgrades) == ("tower", "damage", 1)
    assert (tower.by_player, tower.health, tower.danger, tower.traffic) == (True, 1, 1, 0)
    assert tower.fire_rate_gain == pytest.approx(100 * 12.5 * 2.25 * 1.25 * 0.25 / 60)
    assert (grass.terrain, grass.building, grass.health) == ("grass", None, None)
    assert grass.fire == pytest.approx(12.5 * 2.25 * 1.25)
    assert grass.cover == pytest.approx(field.world.survey.cover((4, 3)))
    assert body.tile((0, 3)).traffic == pytest.approx(1)
    assert body.tile((-1, 3)) is body.tile((float("nan"), 3)) is None


def test_detour_foretells_what_a_building_does_to_the_fire(staffed):
    field, body = staffed
    field.put("tower", (5, 1), "damage_upgrade")
    for y in range(2, 6):
        field.put("wall", (7, y))

    def fire():
        return sum(body.tile(tile).fire for route in field.world.routes() for tile in route)

    seen = []
    for tile in field.world.board.grass:
        if body.can("build_wall", tile):
            before, foretold = fire(), body.tile(tile).detour
            wall = field.put("wall", tile)
            assert fire() / before - 1 == pytest.approx(foretold), tile
            field.world.board.remove(wall)
            seen.append(foretold)
    assert min(seen) < 0 < max(seen)


def test_walking_goes_round_buildings_and_sight_stops_at_them(staffed):
    field, body = staffed
    assert (body.walk((2, 3), (6, 3)), body.sees((2, 3), (6, 3))) == (4, True)
    field.put("wall", (4, 3))
    assert body.walk((2, 3), (6, 3)) > 4
    assert not body.sees((2, 3), (6, 3))
    assert (body.walk((2, 3), (4, 3)), body.sees((2, 3), (4, 3))) == (2, True)
    assert body.walk((2, 3), (40, 3)) is None


def test_can_agrees_with_places_and_with_where_a_worker_could_stand(staffed):
    field, body = staffed
    for tile in [(4, y) for y in range(6)] + [(7, 0), (7, 1), (8, 1), (9, 1), (9, 0)]:
        field.put("wall", tile)
    field.put("tower", (2, 1))
    world = field.world
    for name in (name for name, action in GAME.actions.items() if action.place):
        allowed = {tile for tile in world.board.ground.tiles() if body.can(name, tile)}
        assert allowed == set(body.places(name, None)), name
        assert all(world.legality.stand(world.companions[0], name, tile) for tile in allowed)


def test_every_refusal_has_a_declared_word(staffed):
    field, _ = staffed
    for y in range(6):
        field.put("wall", (4, y))
    for tile in [(7, 0), (7, 1), (8, 1), (9, 1), (9, 0)]:
        field.put("wall", tile)
    field.start("Bo", "mine")
    refusals = [
        field.start("Ada", "mine"),
        field.start("Ada", "build_wall", (4, 6)),
        field.start("Ada", "build_wall", (4, 0)),
        field.start("Ada", "move", (8, 0)),
    ]
    field.world.purse.gold = 0
    refusals.append(field.start("Ada", "build_wall", (2, 2)))
    field.world.companions[0].down_ticks = 10
    refusals.append(field.start("Ada", "wait"))
    assert all(isinstance(each, Refusal) for each in refusals)
    words = [each.word for each in refusals]
    assert words == ["occupied", "blockade", "unsuitable", "unreachable", "gold", "down"]
    assert set(words) == set(GAME.refusals)
    assert "me.down" in refusals[-1].reason


def test_a_fact_for_many_tiles_is_what_each_gives(staffed):
    field, body = staffed
    places = [(x + 0.3, y) for x in range(-1, 13) for y in range(-1, 8)]
    for step in ((5, 1), "damage_upgrade"), ((7, 3),), ((6, 4), "range_upgrade"):
        field.put("tower" if step[1:] else "wall", *step)
        for name in LAYERS:
            at_once = body.tile_facts(name, np.array(places)).tolist()
            assert at_once == [getattr(body.tile(place), name, None) for place in places], name
