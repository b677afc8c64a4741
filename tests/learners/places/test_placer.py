import json
import subprocess
import sys
from itertools import cycle, product
from math import dist
from random import Random

import pytest

from pardner.learners import History, LearningError, Placer, PlacerSettings

SIDE = 24
MAP = list(product(range(SIDE), repeat=2))
STEPS = [(1, 0), (0, -1), (1, 1), (-1, 1), (2, 0), (0, 2)]


class Game:
    def __init__(self, seed=0, tiles=MAP, facts=None, **options):
        self.chance, self.tiles, self.facts = Random(seed), tiles, facts
        self.history, self.tick, self.built, self.player = History(), 0, [], None
        self.placer = Placer(self.history, **{"background": False, **options})
        self.seams = self.chance.sample(tiles, 3)

    @property
    def free(self):
        built = set(self.built)
        return [tile for tile in self.tiles if tile not in built]

    def do(self, action, tile):
        more = {}
        if self.facts:
            rivals = [(at, self.facts[at]) for at in self.chance.sample(self.free, 10)]
            more = {"site": self.facts[tile], "rivals": rivals}
        self.player = tile
        self.placer.saw(self.history.record({}, action, tile, origin=tile, **more), self.tick)
        if action not in ("mine", "repair"):
            self.built.append(tile)
        self.tick += 1
        return self.placer.advance(self.tick)

    def chores(self, count):
        for _ in range(count):
            if self.built and self.chance.random() < 0.3:
                self.do("repair", self.chance.choice(self.built))
            else:
                self.do("mine", self.chance.choice(self.seams))

    def ranked(self, action):
        free = self.free
        facts = self.facts and [self.facts[tile] for tile in free]
        likeness = self.placer.likeness(action, free, facts, self.player)
        return sorted(free, key=dict(zip(free, likeness, strict=True)).get, reverse=True)

    def help(self, action, tile):
        self.built.append(tile)
        self.placer.saw_other(action, tile)


def row(start, step, count):
    return [tuple(a + b * n for a, b in zip(start, step, strict=True)) for n in range(count)]


def row_on_map(chance, step, count):
    while True:
        tiles = row(chance.choice(MAP), step, count)
        if tiles[-1] in MAP:
            return tiles


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("seed", range(4))
def test_four_pieces_are_continued_anywhere_whatever_came_before_or_between(seed, step):
    game = Game(f"{seed}{step}")
    *pieces, fifth = row_on_map(game.chance, step, 5)
    elsewhere = [tile for tile in MAP if min(dist(tile, at) for at in (*pieces, fifth)) > 3]
    for tile in game.chance.sample(elsewhere, game.chance.choice([0, 0, 3, 8])):
        game.do("wall", tile)
    for tile in pieces:
        game.do("wall", tile)
        game.chores(game.chance.randint(0, 2))
    assert game.ranked("wall")[0] == fifth
    assert game.placer.reason("wall", fifth).words == "continues a line"


BLUEPRINTS = {
    "line": row((2, 5), (1, 0), 18),
    "diagonal": row((20, 2), (-1, 1), 18),
    "spaced": row((3, 0), (0, 2), 16),
    "L": row((3, 3), (0, 1), 4) + row((4, 6), (1, 0), 14),
    "stairs": [(n // 2 + 2, (n + 1) // 2 + 2) for n in range(18)],
}


@pytest.mark.parametrize("kinds", [["wall"], ["wall", "wall", "tower"]])
@pytest.mark.parametrize("name", BLUEPRINTS)
def test_companions_finish_a_blueprint_while_the_player_mines(name, kinds):
    game = Game(name, tiles=list(product(range(SIDE), range(32))))
    plan = list(zip(cycle(kinds), BLUEPRINTS[name]))
    for action, tile in plan[:6]:
        game.do(action, tile)
        game.chores(1)
    game.chores(10)
    for action, tile in plan[6:]:
        assert game.ranked(action)[0] == tile
        game.help(action, tile)
        game.chores(1)


def test_work_by_others_counts_in_any_order_and_leads_nobody_away():
    game, line = Game(), row((2, 5), (1, 0), 9)
    for tile in line[:4]:
        game.do("wall", tile)
    for tile in [*row((15, 12), (0, 1), 6), line[6], line[5], line[5], line[4]]:
        game.help("wall", tile)
    assert game.ranked("wall")[0] == line[7]
    game.help("tower", (20, 20))
    assert not game.placer.knows("tower")


def test_work_that_fails_leaves_its_place_next_in_line():
    game, line = Game(), row((2, 5), (1, 0), 6)
    for tile in line[:4]:
        game.do("wall", tile)
    game.placer.saw_other("wall", line[4])
    assert game.ranked("wall")[0] == line[5]
    game.placer.withdraw_other("wall", line[4])
    game.placer.withdraw_other("wall", line[3])
    assert game.ranked("wall")[0] == line[4]


@pytest.mark.parametrize("step", STEPS)
def test_the_holes_in_a_row_laid_in_no_order_come_first(step):
    game = Game(f"holes{step}")
    line = row_on_map(game.chance, step, 10)
    for index in (9, 3, 0, 6, 4):
        game.do("wall", line[index])
    for _ in range(5):
        best = game.ranked("wall")[0]
        assert best in line and game.placer.reason("wall", best).kind in ("gap", "line")
        game.help("wall", best)


def test_actions_outside_among_are_not_heeded():
    game = Game(settings=PlacerSettings(among=("wall",)))
    for tile in row((2, 5), (1, 0), 4):
        game.do("wall", tile)
    before = game.placer.likeness("wall", MAP)
    assert game.do("tower", (6, 5)) is None
    game.help("tower", (6, 5))
    assert game.placer.likeness("wall", MAP) == before
    assert not game.placer.knows("tower")


def test_two_lines_at_once_are_both_continued():
    game, first, second = Game(), row((2, 2), (1, 0), 6), row((18, 20), (0, -1), 6)
    for pair in zip(first[:5], second[:5], strict=True):
        for tile in pair:
            game.do("wall", tile)
    best, *close = game.ranked("wall")[:5]
    assert best == first[5] and second[5] in close


@pytest.mark.parametrize(
    ("start", "step", "size"),
    [
        ((-3, -1), (-1, 0), 1),
        ((-0.3, 0.1), (0.1, 0.1), 0.1),
        ((64, 0), (0, 32), 32),
        ((0, 1, -2), (0, 0, 1), 1),
        ((0.5, 0.5, 0.5), (1, 0, 1), 1),
    ],
)
def test_any_units_and_dimensions_will_do_and_three_pieces_are_enough(start, step, size):
    offsets = product(range(-5, 6), repeat=len(start))
    tiles = [tuple(a + b * size for a, b in zip(start, at, strict=True)) for at in offsets]
    game, line = Game(tiles=tiles), row(start, step, 4)
    for tile in line[:3]:
        game.do("wall", tile)
    assert game.ranked("wall")[0] == pytest.approx(line[3])


def terrain(seed):
    chance = Random(seed)
    return {
        tile: {
            "traffic": chance.random() * 50,
            "in_cover": chance.random() < 0.15,
            "ground": chance.choice(["grass", "sand", "rock", "mud", "ice"]),
            "noise": chance.choice([None, 1, 2.5, float("inf")]),
        }
        for tile in MAP
    }


TASTES = {
    "high traffic": lambda facts: facts["traffic"] > 42,
    "in cover": lambda facts: facts["in_cover"],
    "ground is rock": lambda facts: facts["ground"] == "rock",
}


@pytest.mark.parametrize("words", TASTES)
@pytest.mark.parametrize(("shown", "least"), [(3, 5), (10, 9)])
def test_a_taste_is_learned_from_rivals(words, shown, least):
    """By chance, two of the ten best places would suit the taste."""
    game, likes = Game(facts=terrain(1)), TASTES[words]
    for tile in game.chance.sample([tile for tile in MAP if likes(game.facts[tile])], shown):
        game.do("tower", tile)
    best = [tile for tile in game.ranked("tower")[:10] if likes(game.facts[tile])]
    assert len(best) >= least
    assert words in [game.placer.reason("tower", at, game.facts[at]).words for at in best]


def test_actions_have_tastes_of_their_own_and_lend_them_to_a_new_one():
    game = Game(facts=terrain(2))
    for action, ground in [("tower", "rock"), ("farm", "grass")] * 6:
        suited = [tile for tile in game.free if game.facts[tile]["ground"] == ground]
        game.do(action, game.chance.choice(suited))
    grounds = [{"ground": ground} for ground in ("rock", "grass", "ice")]
    tower, farm, new = (
        game.placer.likeness(action, [(9, 9)] * 3, grounds) for action in ("tower", "farm", "trap")
    )
    assert tower[0] > max(tower[1:]) and farm[1] > max(farm[::2]) and new[2] < min(new[:2])


def test_a_place_that_is_used_again_and_again_comes_first():
    game = Game()
    for _ in range(3):
        game.do("mine", (7, 7))
    assert game.ranked("mine")[0] == (7, 7)
    assert game.placer.reason("mine", (7, 7)).kind == "again"


def played(**options):
    game = Game(facts=terrain(3), **options)
    return game, [game.do("wall", tile) for tile in row((1, 1), (1, 2), 6)]


def test_a_likeness_does_not_depend_on_the_other_candidates():
    game, _ = played()
    together = game.placer.likeness("wall", MAP, [game.facts[tile] for tile in MAP], (3, 3))
    alone = [game.placer.likeness("wall", [at], [game.facts[at]], (3, 3))[0] for at in MAP[::7]]
    assert together[::7] == alone
    assert 0 <= min(together) < 0.1 and 0.4 < max(together) <= 1


def test_a_fit_takes_over_on_a_fixed_tick_on_any_thread_and_geometry_does_not_wait():
    (game, trainings), (other, same) = played(delay=3), played(delay=3, background=True)
    assert [(each.started, each.finished) for each in trainings if each] == [(0, 3), (3, 6)]
    assert trainings == same and game.ranked("wall") == other.ranked("wall")
    waiting, trainings = played(delay=100)
    assert not any(trainings) and waiting.ranked("wall")[0] == (7, 13)


def test_a_saved_history_brings_back_tastes_but_not_the_last_match_s_lines():
    game = Game(facts=terrain(4))
    for tile in game.chance.sample([tile for tile in MAP if game.facts[tile]["in_cover"]], 8):
        game.do("tower", tile)
    for tile in row((1, 1), (1, 0), 4):
        game.do("wall", tile)
    placer = Placer(History.from_json(json.loads(json.dumps(game.history.to_json()))))
    placer.request(0)
    assert placer.advance(0).examples == 12
    covered, bare = placer.likeness(
        "tower", [(9, 9)] * 2, [{"in_cover": True}, {"in_cover": False}]
    )
    assert covered > bare + 0.1
    assert placer.reason("wall", (5, 1)) != game.placer.reason("wall", (5, 1))


def test_odd_questions_get_an_answer_or_a_clear_error():
    game = Game()
    assert game.placer.likeness("wall", [(1, 1)]) == [0.5]
    game.placer.saw(game.history.record({}, "heal"))
    game.do("wall", (1, 1))
    assert game.placer.likeness("wall", []) == []
    with pytest.raises(LearningError, match="2 numbers each"):
        game.placer.likeness("wall", [(1, 1), (1, 1, 1)])
    with pytest.raises(LearningError, match="every place"):
        game.placer.likeness("wall", [(1, 1)], [])
    with pytest.raises(LearningError, match="no placer called 'best'"):
        PlacerSettings("best")


def test_importing_the_learners_loads_no_numpy():
    code = "import sys, pardner.learners; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
