"""What every game's level files share, as people type it and as they get it wrong."""

import pytest

from pardner import LoadError
from pardner.engine.reading import Source
from pardner.games.kit.level import read_level
from pardner.games.towers.level import TowersLevel

MAP = "map: |\n  H..E\n  T.PE\n  Q..E\n"


def read(text):
    return read_level(TowersLevel, Source("level.yaml", text.encode()), "towers")


@pytest.mark.parametrize("place", ["[1, 2]", "[1.0, 2]", "1, 2", "(1,2)", "place(1, 2)"])
def test_a_place_is_written_as_in_a_tree(place):
    assert read(f"{MAP}routes:\nplaces:\n  post: {place}").places == {"post": (1, 2)}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("game: turret\nmap: |\n  ffw\nscript: []", 1, "is for 'turret'"),
        (f"Format: 2\nnovelty: 1\n{MAP}", 1, "newer Pardner"),
        (MAP.replace("|", ">"), 1, "write '|'"),
        (MAP.replace("map", "mapp"), 1, "did you mean 'map'"),
        (f"{MAP}places: {{north gate: [1, 2]}}", 5, "north_gate"),
        (f"{MAP}places: {{post: [1]}}", 5, "two numbers"),
        (f"{MAP}places: {{post: [1e300, 2]}}", 5, "too large"),
        (f"{MAP}places: {{post: [4, 0]}}", 5, "outside the level"),
        (f"{MAP}routes:\n  round:\n  - [0, 0]\n  - [0, -1]", 8, "outside the level"),
        (f"{MAP}companions: [pal.yaml]", 5, "{name: Bo, tree: pal.yaml}"),
        (f"{MAP}waves: {{first_after: 9999s}}", 5, "1,800 or less"),
        (f"{MAP}lives: 5000", 5, "must be 1,000 or less, not '5000'"),
        (f"{MAP}routes: {{round: [[1, 2], 3]}}", 5, "[[3, 4], [5, 6]]"),
    ],
)
def test_one_mistake_gives_one_error(text, line, words):
    with pytest.raises(LoadError) as refusal:
        read(text)
    [problem] = refusal.value.problems
    assert problem.line == line
    assert words in f"{problem.message} {problem.hint}"


def test_seconds_may_have_a_unit():
    arrivals = read(f"{MAP}arrivals: {{first: 500ms, every: 10s}}").arrivals
    assert (arrivals.first, arrivals.every) == (0.5, 10)


@pytest.mark.parametrize("game", ["towers", "caves", "turret"])
def test_an_empty_level_is_refused(pardner, write, game):
    outcome = pardner("run", game, "--level", write("empty.yaml", "# to come"))
    assert outcome.code == 1
    assert "empty.yaml:1:1: error: this file is empty" in outcome.err
