"""Do companions finish what `architect` leaves half built? Each seed draws a new blueprint."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from random import Random

from tables import Options, Rows, mean, table

from pardner import load
from pardner.engine.reading import Source
from pardner.engine.tree import Tree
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


SHAPES: dict[str, Callable[[Random], list[Tile]]] = {
    "Row": _row,
    "Column": _column,
    "Diagonal": _diagonal,
    "Spaced row": _spaced_row,
    "L": _corner,
}


def level_of(pieces: dict[Tile, str], order: str) -> Source:
    """The architect dies with half of it built, and leaves the gold for the rest."""
    plan = ["".join(pieces.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT)]
    lines = [
        "player: architect",
        f"gold: {sum(map(PRICES.__getitem__, pieces.values())) + 100}",
        "waves: {first_after: 900}",
        "arrivals: {first: 5, every: 5, after: first_wave}",
        "player_dies_after: 0",
        "map: |",
        *(f"  {row}" for row in MAP),
        "blueprint:",
        f"  order: {order}",
        f"  waves_after: {len(pieces) // 2}",
        "  map: |",
        *(f"    {row}" for row in plan),
    ]
    return Source("blueprint.yaml", "\n".join([*lines, ""]).encode())


def drawn(shape: str, seed: int) -> dict[Tile, str]:
    letters = itertools.cycle(KINDS[seed % len(KINDS)])
    return dict(zip(SHAPES[shape](Random(f"{shape} {seed}")), letters, strict=False))


def next_buildings(tree: Tree, level: Source, seed: int, *without: str) -> list[Tile]:
    built: dict[int, Tile] = {}
    with Match(Setup(tree, level, seed=seed, without=without), headless=True) as match:
        while not match.over and len(built) < NEXT:
            match.step()
            standing = match.world.buildings.values()
            built |= {each.id: each.tile for each in standing if each.builder != "player"}
    return list(built.values())[:NEXT]


def share_on(tree: Tree, shape: str, seed: int, order: str = "from_left", *without: str) -> float:
    """A building that is never built counts as a miss."""
    pieces = drawn(shape, seed)
    built = next_buildings(tree, level_of(pieces, order), seed, *without)
    return sum(tile in pieces for tile in built) / NEXT


@table
def finished(given: Options) -> Rows:
    tree, seeds = load("towers/companion"), given.seeds(8, first=1000)
    yield "Blueprint", "Possible", "Begun from one end", "Worst", "In random order", "No learning"
    for shape in given.size(list(SHAPES), ["Row"]):
        left = ((len(drawn(shape, seed)) + 1) // 2 for seed in seeds)
        in_order = [share_on(tree, shape, seed) for seed in seeds]
        shares = (
            mean(min(1, count / NEXT) for count in left),
            mean(in_order),
            min(in_order),
            mean(share_on(tree, shape, seed, "mixed") for seed in seeds),
            mean(share_on(tree, shape, seed, "from_left", "learning") for seed in seeds[:2]),
        )
        yield shape, *(f"{share:.0%}" for share in shares)
