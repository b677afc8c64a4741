"""Do companions finish what `architect` leaves half built? Each seed draws a new blueprint."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from random import Random

from joblib import Parallel, delayed
from tables import Options, Rows, mean, table

from pardner import load
from pardner.engine.reading import Source
from pardner.games.kit.match import Match, Setup

Tile = tuple[int, int]

WIDTH, HEIGHT = 24, 12
MAP = [f"{side}{'.' * (WIDTH - 3)},E" for side in "H,,,TTTT,,,Q"]
NEXT = 10
KINDS = ("w", "t", "wt", "wwt")
PRICES = {"w": 20, "t": 100}


def _run(start: Tile, step: Tile, count: int) -> list[Tile]:
    return [(start[0] + step[0] * at, start[1] + step[1] * at) for at in range(count)]


def _row(chance: Random) -> list[Tile]:
    length = chance.randint(14, 20)
    return _run((chance.randint(1, 22 - length), chance.randrange(HEIGHT)), (1, 0), length)


def _column(chance: Random) -> list[Tile]:
    return _run((chance.randint(3, 18), 0), (0, 1), HEIGHT - 1)


def _diagonal(chance: Random) -> list[Tile]:
    top, down = chance.choice([(0, 1), (HEIGHT - 1, -1)])
    return _run((chance.randint(2, 10), top), (1, down), HEIGHT - 1)


def _spaced_row(chance: Random) -> list[Tile]:
    return _run((1, chance.randrange(HEIGHT)), (2, 0), 11)


def _corner(chance: Random) -> list[Tile]:
    """The short arm is on the left, so half of the pieces take the builder round the corner."""
    x, short = chance.randint(2, 6), chance.randint(5, 8)
    upright = _run((x, chance.randint(1, HEIGHT - 1 - short)), (0, 1), short)
    return upright + _run((x + 1, chance.choice([upright[0], upright[-1]])[1]), (1, 0), short + 6)


def _box(chance: Random, widths: tuple[int, int], heights: tuple[int, int]) -> list[Tile]:
    width, height = chance.randint(*widths), chance.randint(*heights)
    left, top = chance.randint(3, 20 - width), chance.randint(1, HEIGHT - 1 - height)
    return list(itertools.product(range(left, left + width), range(top, top + height)))


def _checkerboard(chance: Random) -> list[Tile]:
    return [(x, y) for x, y in _box(chance, (8, 12), (4, 6)) if (x + y) % 2]


def _ring(chance: Random) -> list[Tile]:
    box = _box(chance, (7, 11), (5, 7))
    (left, top), (right, bottom) = box[0], box[-1]
    return [(x, y) for x, y in box if x in (left, right) or y in (top, bottom)]


def _mirror(chance: Random, side: int = 13) -> list[Tile]:
    """A wandering wall, and its image in the middle of the map."""
    half = [(chance.randint(4, 6), chance.randint(3, 6))]
    while len(set(half)) < side:
        step = chance.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        leg = _run(half[-1], step, chance.randint(3, 5))[1:]
        if all(3 <= x <= 9 and 1 <= y < HEIGHT - 1 and (x, y) not in half for x, y in leg):
            half += leg
        elif chance.random() < 0.05:
            half = half[:1]
    return [*half, *((WIDTH - 2 - x, y) for x, y in half)]


SHAPES: dict[str, Callable[[Random], list[Tile]]] = {
    "Row": _row,
    "Column": _column,
    "Diagonal": _diagonal,
    "Spaced row": _spaced_row,
    "L": _corner,
    "Alternating row": _row,
    "Checkerboard": _checkerboard,
    "Ring": _ring,
    "Mirror image": _mirror,
    "A wall and half of its image": partial(_mirror, side=2 * NEXT),
}


def begun(shape: str, pieces: dict[Tile, str]) -> int:
    return len(pieces) * 3 // 4 if shape.endswith("its image") else len(pieces) // 2


def level_of(shape: str, seed: int, order: str, stays: bool) -> Source:
    """The architect knows only the part that it builds, and there is gold for the rest."""
    pieces = drawn(shape, seed)
    tiles = sorted(pieces)
    if order == "mixed":
        Random(seed).shuffle(tiles)
    part = {tile: pieces[tile] for tile in tiles[: begun(shape, pieces)]}
    plan = ["".join(part.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT)]
    lines = [
        "player: architect",
        f"gold: {sum(map(PRICES.__getitem__, pieces.values())) + 100}",
        "waves: {first_after: 900}",
        "arrivals: {first: 5, every: 5, after: first_wave}",
        "" if stays else "player_dies_after: 0",
        "map: |",
        *(f"  {row}" for row in MAP),
        "blueprint:",
        f"  order: {order}",
        "  map: |",
        *(f"    {row}" for row in plan),
    ]
    return Source("blueprint.yaml", "\n".join([*lines, ""]).encode())


def drawn(shape: str, seed: int) -> dict[Tile, str]:
    kinds = {
        "Alternating row": "wt",
        "Checkerboard": "wt"[seed % 2],
        "Ring": "w",
    }
    usual = "w" if "image" in shape else KINDS[seed % len(KINDS)]
    letters = itertools.cycle(kinds.get(shape, usual))
    return dict(zip(SHAPES[shape](Random(f"{shape} {seed}")), letters, strict=False))


def next_buildings(level: Source, seed: int, without: tuple[str, ...]) -> list[Tile]:
    built: dict[int, Tile] = {}
    with Match(Setup(load("towers"), level, seed=seed, without=without), headless=True) as match:
        while not match.over and len(built) < NEXT:
            match.step()
            standing = match.world.buildings.values()
            built |= {each.id: each.tile for each in standing if each.builder != "player"}
    return list(built.values())[:NEXT]


def outcome(
    shape: str, seed: int, order: str, stays: bool = False, without: tuple[str, ...] = ()
) -> tuple[float, int]:
    """The share of the next ten buildings that are on the plan, where one that is never built
    counts as a miss; and how many are in its gaps, with pieces of it on both sides."""
    pieces = drawn(shape, seed)
    built = next_buildings(level_of(shape, seed, order, stays), seed, without)

    def is_gap(tile: Tile, axis: int) -> bool:
        line = [each[axis] for each in pieces if each[1 - axis] == tile[1 - axis]]
        return tile not in pieces and min(line, default=WIDTH) < tile[axis] < max(line, default=0)

    gaps = sum(is_gap(tile, 0) or is_gap(tile, 1) for tile in built)
    return sum(tile in pieces for tile in built) / NEXT, gaps


def _rows(given: Options, stays: bool) -> Rows:
    seeds = given.seeds(first=6000)
    yield "Blueprint", "Possible", "Begun from one end", "In gaps", "In random order", "In gaps"
    for shape in given.size(list(SHAPES), ["Row"]):
        plans = [drawn(shape, seed) for seed in seeds]
        left = (len(pieces) - begun(shape, pieces) for pieces in plans)
        row = [shape, f"{mean(min(1, count / NEXT) for count in left):.0%}"]
        for order in ("from_left", "mixed"):
            jobs = (delayed(outcome)(shape, seed, order, stays) for seed in seeds)
            shares, gaps = zip(*Parallel(given.jobs)(jobs), strict=True)
            row += [f"{mean(shares):.0%}", f"{mean(gaps):.1f}"]
        yield row


@table
def beside_you(given: Options) -> Rows:
    return _rows(given, stays=True)


@table
def without_you(given: Options) -> Rows:
    return _rows(given, stays=False)
