"""Generated caves can always be played to the end."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from pardner.games.caves.level import CaveSettings, CavesLevel
from pardner.games.caves.world.layout import lay_out

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def walkable_from_start(layout):
    reached, edge = {layout.start}, [layout.start]
    while edge:
        x, y = edge.pop()
        for tile in ((x + dx, y + dy) for dx, dy in SIDES):
            if tile in layout.floor and tile not in layout.things and tile not in reached:
                reached.add(tile)
                edge.append(tile)
    return reached


def check_playable(cave, houses, seed):
    layout = lay_out(CavesLevel(cave=cave), houses, Random(seed))
    reached = walkable_from_start(layout)
    assert reached == layout.floor - layout.things.keys()
    assert all(0 < x < cave.width - 1 and 0 < y < cave.height - 1 for x, y in layout.floor)
    assert list(layout.things.values()).count("spawner") == cave.spawners
    for (x, y), kind in layout.things.items():
        if kind in ("spawner", "house"):
            assert all((x + dx, y + dy) in reached for dx, dy in SIDES)
    assert set(layout.zombies) <= reached
    return layout


@pytest.mark.parametrize("seed", range(12))
def test_the_usual_cave_is_connected_and_has_all_its_houses(seed):
    layout = check_playable(CaveSettings(spawners=5), 3, seed)
    assert list(layout.things.values()).count("house") == 3


@settings(max_examples=40)
@given(some.integers(28, 70), some.integers(28, 70), some.integers(0, 16), some.integers())
def test_so_is_a_cave_of_any_size_with_the_most_of_everything(width, height, houses, seed):
    crowded = {"spawners": width * height // 250, "trees": 12, "mines": 4, "zombies": 4}
    check_playable(CaveSettings(width=width, height=height, **crowded), houses, seed)


def test_the_seed_alone_decides_the_cave(start):
    first, again, other = (start(seed=seed).world.layout for seed in (1, 1, 2))
    assert first == again == start("random", seed=1, player="fighter").world.layout
    assert first.floor != other.floor
