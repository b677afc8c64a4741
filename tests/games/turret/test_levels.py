from random import Random

import pytest

from pardner import LoadError

# Wide and low, with no letter for the turret or the start.
REDRAWN = """
wwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
wfffffffffffffffffffffffffffffw
wfffffffffffffffffffffffffffffw
wfffwcccwwffwcccccwffwwcccwfffw
wfffcfffffffffffffffffffffcfffw
wfffcfffffffffffffffffffffcfffw
wfffwfffffffffffffffffffffwfffw
wfffffffffffcfffffcfffffffffffw
wfffffffffffcfffffcfffffffffffw
wfffffffffffcfffffcfffffffffffw
wfffwfffffffffffffffffffffwfffw
wfffcfffffffffffffffffffffcfffw
wfffcfffffffffffffffffffffcfffw
wfffwcccwwffwcccccwffwwcccwfffw
wfffffffffffffffffffffffffffffw
wfffffffffffffffffffffffffffffw
wwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
"""
SMALL = "fffffff fcfffff ffftfff fffffff pffffff"


def test_the_yard_is_23_by_24_with_its_rings_in_order(game):
    world = game().world
    assert world.level.size == (23, 24)
    inward = [world.rings.of[11, y] for y in (22, 20, 19, 17, 15)]
    assert inward == ["stealth", "stealth", "gap", "action", "close"]
    assert list(world.rings.of.values()).count("gap") == 12


def test_the_rings_of_a_redrawn_map_are_worked_out(game, level):
    world = game(level=level(REDRAWN)).world
    assert world.board.turret == (15, 8)
    inward = [world.rings.of[x, 8] for x in (2, 4, 8, 11)]
    assert inward == ["stealth", "gap", "action", "close"]
    assert world.rings.of[15, 14] == "stealth"


def test_cover_too_near_the_turret_to_shield_is_no_spot(game, level):
    rings = game(level=level("fffffffff fffffffff fcfftcfff fffffffff pffffffff")).world.rings
    assert set(rings.cover_spots) == {(0, 2), (1, 1), (1, 3)}


@pytest.mark.parametrize("aggression", ["stealth", "action"])
def test_a_leader_finds_close_cover_on_a_redrawn_map(game, level, aggression):
    yard = game("companion", level=level(REDRAWN), opinions={"leader": 2, "aggression": aggression})
    yard.send("crouch", on=True)
    yard.wait(15)
    assert yard.ada.has_cover and yard.ada.distance_to(yard.world.turret) <= 5


@pytest.mark.parametrize("bot", ["steady", "sneak", "rush", "ace"])
def test_a_redrawn_map_can_be_won(game, level, bot):
    path = level(REDRAWN, "rounds: [{strength: 0.4, seconds: 60, raiders: {Hound: 1}}]")
    result = game("companion", level=path, player=bot).match.run().result()
    assert (result["outcome"], result["faults"]) == ("won", [])


@pytest.mark.parametrize("seed", range(12))
def test_on_any_map_a_companion_gets_where_it_is_sent(game, level, tree, seed):
    chance = Random(seed)
    rows = ["".join(chance.choices("fwc", (8, 1.5, 1), k=7 + seed)) for _ in range(9)]
    rows[4] = "p" + "f" * (5 + seed) + "c"
    wander = tree("game: turret\ntree: {do: move, at: random(spots.anywhere)}")
    yard = game(wander, level=level(" ".join(rows)))
    yard.until(lambda: yard.party.companions[0].actions["move"] >= 6, seconds=45)


@pytest.mark.parametrize(
    ("rows", "more", "line", "column", "words"),
    [
        ("fffffff fcffff ffftfff fffffff", "", 3, 9, "this row has 6 tiles"),
        ("fffffff fcfxfff ffftfff fffffff", "", 3, 6, "unknown map letter 'x'"),
        ("fffwfff fcfwfff fffwftf pffwfff", "", 4, 8, "no way through"),
        ("ffffwff fcffwff fffwftf pffwfff", "", 4, 8, "no way through"),
        ("fffffff fcftfff ffftfff fffffff", "", 4, 6, "second turret"),
        ("fffffff fffffff ffftfff pffffff", "", 5, 3, "no cover"),
        ("www wcw www", "", 2, 3, "too little floor"),
        (SMALL, "script:\n  - {reach: [40, 2]}", 8, 5, "nobody can walk to [40, 2]"),
        (SMALL, "script:\n  - {say: Hello}", 8, 5, "waits for nothing"),
        (SMALL, "script:\n  - {do: dance}", 8, 10, "dance"),
        (SMALL, "rounds:\n  - {raiders: {hund: 2}}", 8, 16, "hund"),
    ],
)
def test_a_broken_level_gets_a_located_error(game, level, rows, more, line, column, words):
    with pytest.raises(LoadError) as refusal:
        game(level=level(rows, more))
    (problem,) = refusal.value.problems
    assert (problem.line, problem.column) == (line, column)
    assert words in problem.message
