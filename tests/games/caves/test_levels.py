"""Level files: the shipped ones load, and a faulty one is refused at the place of its fault."""

import pytest

from pardner import LoadError
from pardner.engine.reading import Source
from pardner.games.caves.playable import PLAYABLE


@pytest.mark.parametrize("level", PLAYABLE.levels)
def test_a_shipped_level_starts_with_a_house_to_find(start, level):
    play = start(level=level)
    assert play.match.level.description
    assert play.facts.houses_left > 0 and play.facts.spawners_left > 0


@pytest.mark.parametrize(
    ("drawing", "message", "place"),
    [
        ("#P..#\n#...#", "no spawner", (2, 6)),
        ("#.S.#\n#...#", "no player's start", (2, 6)),
        ("#PS.#\n#..P#", "already starts elsewhere", (4, 6)),
        ("#P#S#\n#.#.#", "no way to this spawner", (3, 6)),
        ("SP.##\n###.H", "no way to this house", (4, 7)),
        ("#PS.#\n#.?.#", "unknown map letter '?'", (4, 5)),
    ],
)
def test_a_faulty_map_is_refused(cave, drawing, message, place):
    with pytest.raises(LoadError) as refusal:
        cave(drawing)
    (problem,) = refusal.value.problems
    assert message in problem.message
    assert (problem.line, problem.column) == place


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("gold: 5\ncave: {width: 30, height: 30, spawners: 9}", "room for 3 spawners", 2),
        ("cave:\n  width: 5000", "128", 2),
        ("cave: {width: 40}\nmap: |\n  P.S", "both a drawn 'map'", 3),
        ("raids: {every: 0}", "5", 1),
    ],
)
def test_faulty_settings_are_refused(start, text, message, line):
    with pytest.raises(LoadError) as refusal:
        start(level=Source("level.yaml", text.encode()))
    (problem,) = refusal.value.problems
    assert message in problem.message and problem.line == line


def test_companions_with_no_house_start_with_the_player(room):
    play = room("P...H", ".....", ".....", companions=3, settings="escort: 1")
    assert [each.name for each in play.match.party.companions] == ["Ada", "Cy"]
    assert play.facts.houses_left == 1


def test_a_bot_cuts_through_trees_that_bar_the_only_way(cave):
    play = cave("#########\n#P..T..S#\n#########", "strength: 0.1", player="fighter")
    play.match.run()
    assert play.world.outcome == "won" and play.world.metrics()["loads"] > 0
