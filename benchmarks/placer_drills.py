"""Scripted players on a flat map, who do what the people in a log of blocks never do.

They space their pieces out, mix two kinds in a line, work on two lines at once, and go off to
mine and repair. The placer's prior learns those cues from them.
"""

from collections.abc import Iterator
from itertools import cycle, product
from random import Random

from pardner.learners import History

SIDE = 20
MAP = list(product(range(SIDE), repeat=2))
AXES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]

Tile = tuple[int, ...]


def drill(seed: int) -> History:
    chance, history = Random(seed), History()
    kinds = cycle(chance.choice([["wall"]] * 3 + [["wall", "wall", "tower"], ["wall", "tower"]]))
    seams, restless = chance.sample(MAP, 3), chance.choice([0, 0.2, 0.5])
    built: list[Tile] = []

    def do(action: str, tile: Tile) -> None:
        history.record({}, action, tile)

    for tile in _plan(chance):
        if tile in built or tile in seams:
            continue
        do(next(kinds), tile)
        built.append(tile)
        while chance.random() < restless:
            if chance.random() < 0.3:
                do("repair", chance.choice(built))
                continue
            if chance.random() < 0.25:
                chance.shuffle(seams)
            do("mine", seams[0])
    return history


def _plan(chance: Random) -> list[Tile]:
    first, second = list(_shape(chance)), list(_shape(chance))
    if chance.random() < 0.2:
        return [tile for pair in zip(first, second, strict=False) for tile in pair]
    return first + second


def _shape(chance: Random) -> Iterator[Tile]:
    (dx, dy), length = chance.choice(AXES), chance.randint(6, 12)
    gap, side = chance.choice([2, 2, 3]), chance.choice([-1, 1])
    ahead, across = (dx, dy), (-dy * side, dx * side)
    steps = chance.choice(
        [
            [ahead] * length,
            [chance.choice(DIAGONALS)] * length,
            [(dx * gap, dy * gap)] * length,
            [ahead] * chance.randint(3, 7) + [across] * chance.randint(3, 7),
            [ahead, across] * (length // 2),
            [ahead] * 4 + [(2 * dx, 2 * dy)] + [ahead] * 4,
        ]
    )
    tiles = [(0, 0)]
    for x, y in steps:
        tiles.append((tiles[-1][0] + x, tiles[-1][1] + y))
    shift = [
        chance.randint(-min(side), max(-min(side), SIDE - 1 - max(side)))
        for side in zip(*tiles, strict=True)
    ]
    for x, y in tiles:
        if max(x + shift[0], y + shift[1]) < SIDE:
            yield x + shift[0], y + shift[1]
