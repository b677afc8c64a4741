from itertools import pairwise
from random import Random

import pytest

from pardner.games.kit.grid import BLOCKED, OPEN, SIDES, Grid, tile_of
from pardner.games.kit.paths import Paths


def rubble(seed):
    random = Random(seed)
    return Grid(9, 7, [(x, y) for x in range(9) for y in range(7) if random.random() < 0.3])


def test_a_tile_is_centred_on_its_coordinates():
    assert [tile_of((x, 0))[0] for x in (-0.6, -0.5, 0.49, 0.5, 1.5, 2.5)] == [-1, 0, 0, 1, 2, 3]


@pytest.mark.parametrize("seed", range(20))
def test_a_route_is_as_long_as_its_distance_and_cuts_no_corner(seed):
    grid = rubble(seed)
    grid.set_cost((4, 3), OPEN)
    ways = Paths(grid).to((4, 3))
    for tile in grid.tiles():
        route = ways.route(tile)
        assert route[-1:] == ([(4, 3)] if tile in ways else [])
        length = 0
        for (x, y), (to_x, to_y) in pairwise(route):
            assert all(map(grid.is_open, [(to_x, to_y), (x, to_y), (to_x, y)]))
            length += 1.4 if x != to_x and y != to_y else 1
        assert ways.distance(tile) == (pytest.approx(length) if route else None)


@pytest.mark.parametrize("seed", range(10))
def test_cuts_off_agrees_with_blocking_the_tile(seed):
    grid, goals = rubble(seed), ((0, 3), (8, 6))
    paths = Paths(grid)
    for tile in filter(grid.is_open, grid.tiles()):
        others = [other for other in grid.tiles() if other != tile and other in paths.to(*goals)]
        foretold = [other for other in others if paths.cuts_off(tile, [other], goals)]
        grid.set_cost(tile, BLOCKED)
        assert foretold == [other for other in others if other not in paths.to(*goals)]
        grid.set_cost(tile, OPEN)


@pytest.mark.parametrize(("cost", "through"), [(2, True), (9, False)])
def test_a_slow_tile_is_crossed_only_when_that_is_quicker(cost, through):
    grid = Grid(5, 3, [(2, 1)])
    grid.set_cost((2, 0), cost)
    assert ((2, 0) in Paths(grid).to((0, 0)).route((4, 0))) == through


@pytest.mark.parametrize("seed", range(10))
def test_the_steps_of_a_grid_that_has_changed_are_those_of_a_new_one(seed):
    grid, random = rubble(seed), Random(seed)
    for _ in range(15):
        tile, cost = random.choice(list(grid.tiles())), random.choice((BLOCKED, OPEN, 3))
        fresh = Grid(9, 7)
        grid.set_cost(tile, cost)
        fresh.refill(grid.costs.copy(), 0)
        for each in grid.tiles():
            assert grid.steps(each) == fresh.steps(each)


@pytest.mark.parametrize("seed", range(10))
def test_what_is_found_for_many_tiles_at_once_is_what_each_would_give(seed):
    grid, random = rubble(seed), Random(seed)
    tiles = [tile for tile in grid.tiles() if grid.is_open(tile)]
    starts, goals = random.sample(list(grid.tiles()), 4), random.sample(tiles, 1 + seed % 2)
    cuts = grid.cuts()
    found = list(Paths(grid).routes_without(tiles, starts, goals))
    for tile, crossed in zip(tiles, found, strict=True):
        grid.set_cost(tile, BLOCKED)
        routes = map(Paths(grid).to(*goals).route, starts)
        assert crossed.tolist() == sorted(x * grid.height + y for way in routes for x, y in way)
        sides = list(filter(grid.cost, [(tile[0] + dx, tile[1] + dy) for dx, dy in SIDES]))
        assert cuts[tile] == any(each not in Paths(grid).to(sides[0]) for each in sides)
        grid.set_cost(tile, OPEN)
