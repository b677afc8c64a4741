from random import Random

import pytest

from pardner.engine.contract.facts import walk
from pardner.engine.reading import LoadError, Source
from pardner.games.kit.level import read_level
from pardner.games.kit.playable import Stage
from pardner.games.towers import GAME

PLAYABLE = GAME.playable()
BUILT = ["single-wall", "spread-out", "split-wall", "split-wall-forward"]
MAP = "map: |\n  H...E\n  T...E\n  Q...E\n"


def read(text):
    return read_level(PLAYABLE.level, Source("mine.yaml", text.encode()))


def problems(text):
    with pytest.raises(LoadError) as raised:
        read(text)
    assert all(problem.hint for problem in raised.value.problems)
    return [(problem.line, problem.column, problem.message) for problem in raised.value.problems]


def play(level, party, seed=0, player=None, until=lambda world: False):
    """With the level's own bot and no companions. Also returns the refusals that the bot met."""
    world = PLAYABLE.world(Stage(level, party, seed, ()))
    bot = PLAYABLE.players[player or level.player](world, party, Random(seed))
    refusals = []
    while not (world.outcome or until(world)) and world.time < 3600:
        world.step(bot.inputs())
        refusals += [effect.text for effect in world.effects if effect.kind == "refused"]
    return world, refusals


def shipped(name):
    return read_level(PLAYABLE.level, Source.read(PLAYABLE.levels[name]))


def test_the_game_has_17_actions_and_about_250_documented_facts():
    facts = dict(walk(GAME.schema))
    assert len(GAME.actions) == 17
    assert 220 <= len(GAME.features) < len(facts) <= 280
    assert [name for name, fact in facts.items() if not fact.doc] == []


@pytest.mark.parametrize("name", BUILT)
@pytest.mark.parametrize("seed", range(3))
def test_a_built_layout_stands_whole_when_the_waves_start(witness, name, seed):
    level = shipped(name)
    world, refusals = play(level, witness, seed, until=lambda world: world.waves.started)
    assert sorted(world.buildings) == sorted(tile for tile, _ in level.blueprint.pieces())
    assert {each.action for each in witness.seen} == {*GAME.actions} - {
        "mine",
        "wait",
        "delete_tower",
    }
    assert (world.player.gone, world.gold, refusals) == (True, 100, [])


def test_the_waves_start_with_the_second_row_of_the_maze(witness):
    world, _ = play(shipped("winding-wall"), witness, until=lambda world: world.waves.started)
    assert {x for x, _ in world.buildings} == {3}
    assert len(world.buildings) == 10


@pytest.mark.parametrize("name", ["random", "constrained-random"])
def test_a_random_player_starts_the_waves_and_dies_a_minute_later(witness, name):
    world, _ = play(shipped(name), witness, until=lambda world: world.player.gone)
    assert world.score == pytest.approx(60, abs=0.2)
    assert world.time < 300
    assert len(witness.seen) > 15


@pytest.mark.parametrize("player", PLAYABLE.players)
def test_every_bot_plays_a_designers_own_map_to_its_end(witness, player):
    rows = ["E,......,q", "E,.##...,t", "E,..#...,t", "E,......,h"]
    level = read(
        "Lives: 3\nWaves: {First After: 9, kinds: [Fire Spirit, golem]}\nmap: |\n  "
        + "\n  ".join(rows)
    )
    world, _ = play(level, witness, player=player)
    assert world.outcome == "lost"
    assert {event.enemy for event in witness.events if "enemy" in event.name} <= {
        "fire_spirit",
        "golem",
    }


def test_every_mistake_in_a_level_is_reported_with_its_place():
    found = problems(
        "gold: lots\nlives: 0\nwaves: {kinds: [zombi]}\narrivls: {}\n"
        "map: |\n  H.#.E\n  T.#.E\n  H.#.E\n"
    )
    assert [where for *where, _ in found] == [
        [1, 7],
        [2, 8],
        [3, 17],
        [4, 1],
        [5, 6],
        [6, 7],
        [8, 3],
    ]
    assert [message for *_, message in found[4:]] == [
        "this map has no quarry",
        "rocks cut this gate off from the town",
        "this is a second spring",
    ]


def test_a_blueprint_must_fit_the_map():
    assert problems(MAP + "blueprint:\n  map: |\n    .....\n    w.t..\n    .....\n") == [
        (8, 5, "nothing can be built on the town here")
    ]
    assert problems(MAP + "blueprint:\n  map: |\n    ..\n") == [
        (7, 5, "this blueprint is 2 by 1 tiles, but the map is 5 by 3")
    ]
