import math
import random

import pytest

from pardner.learners import Box, History, Locator, LocatorSettings
from pardner.learners.places.regions import Regions

MAP = Box((0, 0), (25, 15))


def test_an_action_halves_its_region_along_the_longer_axis():
    regions = Regions(MAP)
    regions.add((20, 3))
    assert list(regions) == [Box((0, 0), (12, 15)), Box((12, 0), (25, 15))]
    regions.add((20, 3))
    assert regions.at((20, 3)) == regions.at((99, -4)) == Box((12, 0), (25, 7))


@pytest.mark.parametrize("bounds", [MAP, Box((-4, 0, 0.5), (9, 6.5, 20))])
def test_regions_tile_the_map_and_respect_the_least_size(bounds):
    chance, regions = random.Random(0), Regions(bounds, min_size=2)
    points = [tuple(map(chance.uniform, bounds.low, bounds.high)) for _ in range(100)]
    for point in points:
        regions.add(point)
    boxes = list(regions)
    assert len(boxes) > 20
    assert sum(math.prod(box.size) for box in boxes) == pytest.approx(math.prod(bounds.size))
    assert min(min(box.size) for box in boxes) >= 2
    for point in points:
        assert [box for box in boxes if point in box] == [regions.at(point)]


def test_two_clusters_give_two_spots_and_not_their_middle():
    history = History()
    for place in [(2, 2), (22, 12), (22, 12)] * 6:
        history.record({}, "wall", place)
    spots = Locator(MAP, history=history).locate("wall", {})
    assert [spot.point for spot in spots] == [(22, 12), (2, 2)]
    assert sum(spot.confidence for spot in spots) == pytest.approx(1)
    for spot in spots:
        assert spot.point in spot.region
        assert {history.get(id).place for id in spot.demonstrations} == {spot.point}


@pytest.mark.parametrize(
    ("state", "expected"),
    [({"wave": 1, "gold": 0}, (2, 2)), ({"wave": 9, "foe": "bat"}, (22, 12)), ({}, (9, 9))],
)
def test_the_facts_choose_the_place(state, expected):
    history = History()
    for gold in range(0, 8_000, 1_000):
        history.record({"wave": 1, "gold": gold, "foe": "rat"}, "wall", (2, 2))
        history.record({"wave": 8, "gold": gold, "foe": "bat"}, "wall", (22, 12))
        history.record({}, "wall", (9, 9))
        history.record({"wave": 1}, "tower", (15, 1))
    locator = Locator(MAP, LocatorSettings(("wave", "gold", "foe")), history)
    assert locator.locate("wall", state)[0].point == expected


def test_offsets_travel_with_the_player():
    history = History()
    for x in range(3, 20):
        history.record({}, "rope", (x - 2, 4), origin=(x, 5))
    locator = Locator(MAP, LocatorSettings(relative_to="player"), history)
    (spot,) = locator.locate("rope", {}, origin=(10, 12))
    assert spot.point == (8, 11)
    assert spot.point in spot.region
    assert locator.locate("rope", {}) == []


def test_an_action_with_no_usable_place_has_no_spots(played):
    history = played(["heal"])
    history.record({}, "fly", (1, 2, 3))
    locator = Locator(MAP, history=history)
    assert [locator.locate(action, {}) for action in ("heal", "fly", "new")] == [[], [], []]
