"""Scripted builders, whose plans are drawn from a small grammar: a motif, thinned, then repeated
or mirrored, and laid in one of several orders. They teach what a log of blocks has few of."""

import math
from itertools import product
from random import Random

Cell = tuple[int, ...]
AXES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def plan(seed: int, dimensions: int) -> list[Cell]:
    """The cells in the order in which they are laid. Some plans have two parts, and some strays."""
    chance = Random(f"{seed}/{dimensions}")
    cells = _part(chance)
    if dimensions == 3:
        return _raised(cells, chance)
    while chance.random() < 0.2:
        dx, dy = chance.randint(-10, 10), chance.randint(-8, 8)
        other = _part(chance) if chance.random() < 0.6 else _ordered(_scatter(chance), chance)
        other = [(x + dx, y + dy) for x, y in other]
        if chance.random() < 0.6:
            cells = other + cells
        else:
            turns = [0] * len(cells) + [1] * len(other)
            chance.shuffle(turns)
            parts = iter(cells), iter(other)
            cells = [next(parts[turn]) for turn in turns]
    return list(dict.fromkeys(cells))[:90]


def _part(chance: Random) -> list[Cell]:
    while True:
        make = chance.choices([_path, _area, _copies, _scatter], [9, 12, 10, 1])[0]
        cells = list(dict.fromkeys(make(chance)))
        if 5 <= len(cells) <= 56:
            flip, swap = chance.choice(DIAGONALS), chance.choice([1, -1])
            return [(x * flip[0], y * flip[1])[::swap] for x, y in cells]


def _walk(steps: list[Cell]) -> list[Cell]:
    cells = [(0, 0)]
    for dx, dy in steps:
        cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
    return cells


def _path(chance: Random) -> list[Cell]:
    def leg(step: Cell, least: int = 2, most: int = 9) -> list[Cell]:
        return [step] * chance.randint(least, most)

    side, rise = leg((1, 0), 1, 5), leg((0, 1), 1, 3)
    back, fall = [(-1, 0)] * len(side), [(0, -1)] * len(rise)
    beat = chance.choice([side + rise, side + rise + back + rise, side + rise + side + fall])
    beat = chance.choice([beat, beat, leg((1, 1), 1, 3), [*leg((1, 0), 1, 3), (2, 0)]])
    beat += [(1, -1)] * len(beat) * (beat[0] == (1, 1))
    step = chance.choice([(1, 0), (1, 0), (1, 0), (1, 1), (2, 0), (2, 1)])
    row = [step] * round(4 * 11 ** chance.random())  # as likely to double at any length
    bent = [step for at in range(chance.randint(2, 4)) for step in leg(AXES[at], 3, 12 - 2 * at)]
    sides = [chance.randint(3, 9), chance.randint(3, 7)] * 2
    ring = [step for step, length in zip(AXES, sides, strict=True) for _ in range(length)][:-1]
    [steps] = chance.choices([row, bent, ring, beat * chance.randint(3, 7)], [3.5, 2, 1, 1])
    cells = _walk(steps)
    if chance.random() < 0.15:  # a gateway
        del cells[len(cells) // 2]
    return cells if chance.random() < 0.7 else _ordered(cells, chance)


def _area(chance: Random) -> list[Cell]:
    """A box, an oval, a diamond or a wedge: whole, hollow or thinned."""
    width = chance.randint(3, 14)
    height = width if chance.random() < 0.25 else chance.randint(2, 9)
    power = chance.choice([0, 0, 0, 0, 0, 2, 1, 1, None])
    if power:
        height = width = width | (power == 1)

    def is_inside(x: int, y: int) -> bool:
        if power is None:
            return y <= min(x, width - 1 - x if height % 2 else x)
        offsets = abs(x - (width - 1) / 2) ** power + abs(y - (height - 1) / 2) ** power
        return not power or offsets ** (1 / power) <= width / 2 - 0.05

    whole = {cell for cell in product(range(width), range(height)) if is_inside(*cell)}
    around, period = AXES + DIAGONALS * (chance.random() < 0.2), chance.choice([2, 2, 2, 3])

    def is_edge(x: int, y: int) -> bool:
        return any((x + dx, y + dy) not in whole for dx, dy in around)

    tests = [
        lambda x, y: True,
        is_edge,
        lambda x, y: (x + y) % period == 0,
        lambda x, y: y % period == 0,
        lambda x, y: y % period == 0 or x == 0,
        lambda x, y: x == width // 2 or y == height // 2,
        lambda x, y: is_edge(x, y) and (x + y) % 2 == 0,
    ]
    [test] = chance.choices(
        tests, [4, 8, 0.5, 0, 0, 0, 0] if power != 0 else [5, 10, 6, 2, 1, 1, 1]
    )
    return _ordered(sorted(cell for cell in whole if test(*cell)), chance)


def _scatter(chance: Random) -> list[Cell]:
    box = list(product(range(chance.randint(4, 12)), range(chance.randint(4, 10))))
    return chance.sample(box, chance.randint(3, min(24, len(box) // 2)))


def _copies(chance: Random) -> list[Cell]:
    """A motif of no particular shape, and its mirror images or repeats."""
    is_shifted, steps = chance.random() < 0.22, []
    for _ in range(chance.randint(1, 2) if is_shifted else chance.randint(2, 5)):
        steps += [chance.choice(AXES * 2 + DIAGONALS)] * chance.randint(1, 3 if is_shifted else 5)
    if not is_shifted and chance.random() < 0.3:  # in two pieces
        steps[chance.randrange(len(steps))] = (chance.randint(-3, 3), chance.randint(2, 4))
    motif = _walk(steps) if chance.random() < 0.8 else _scatter(chance)[:14]
    right, top = (max(axis) for axis in zip(*motif, strict=True))
    across, up = (
        2 * edge + chance.choice([0, 1, 2, 2, 3, 4, 4, 6, 8, 12]) for edge in (right, top)
    )
    mirrored = [(across - x, y) for x, y in motif]
    copies = [motif, mirrored]
    if is_shifted:
        step = right - min(motif)[0] + chance.randint(1, 3)
        copies = [[(x + at * step, y) for x, y in motif] for at in range(chance.randint(2, 6))]
    elif (draw := chance.random()) < 0.15:
        copies += [[(x, up - y) for x, y in each] for each in copies]
    elif draw < 0.22:
        copies[1] = [(x, up - y) for x, y in mirrored]
    in_turn = [cell for each in copies for cell in each]
    together = [cell for each in zip(*copies, strict=True) for cell in each]
    each_alone = [cell for each in copies for cell in _ordered(each, chance)]
    orders = [in_turn, together, each_alone, _ordered(in_turn, chance)]
    return chance.choices(orders, [3, 1, 1, 6])[0]


def _ordered(cells: list[Cell], chance: Random) -> list[Cell]:
    cells, way = list(dict.fromkeys(cells)), chance.choice("xxxxyyyzrrrwwwa")
    if way == "r":
        return chance.sample(cells, len(cells))
    if way == "w":
        return _wandering(cells, chance)
    middle = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
    keys = {
        "x": lambda cell: cell,
        "y": lambda cell: cell[::-1],
        "z": lambda cell: (cell[1], cell[0] * (-1) ** cell[1]),
        "a": lambda cell: math.atan2(cell[1] - middle[1], cell[0] - middle[0]),
    }
    return sorted(cells, key=keys[way])


def _wandering(cells: list[Cell], chance: Random) -> list[Cell]:
    """To the nearest each time, and straight on where it can."""
    left, done = sorted(cells), []
    done.append(left.pop(chance.choice([0, chance.randrange(len(left))])))
    while left:
        ahead = [2 * b - a for a, b in zip(done[-2:][0], done[-1], strict=True)]
        gaps = [math.dist(each, done[-1]) + math.dist(each, ahead) / 9 for each in left]
        done.append(left.pop(gaps.index(min(gaps))))
    return done


def _raised(cells: list[Cell], chance: Random) -> list[Cell]:
    """Stood on its edge, or built up in layers or in columns."""
    if chance.random() < 0.35:
        floor = min(y for _, y in cells)
        return [(x, 0, y - floor) for x, y in cells]
    layers = range(chance.randint(1, max(1, min(4, 48 // len(cells)))))
    if chance.random() < 0.6:
        return [(*cell, z) for z in layers for cell in cells]
    return [(*cell, z) for cell in cells for z in layers]
