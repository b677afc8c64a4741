"""The tiles: meadow, road and the forest all round."""

from __future__ import annotations

from ....kit.window import Pen, Tile
from ....kit.window.palette import (
    BLUE,
    BRICK,
    EARTH,
    GOLD,
    GRASS,
    INK,
    LEAF,
    PINK,
    PLUM,
    SAND,
    SLATE,
    STONE,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from .registry import ART

ROAD = mix(SAND, GRASS, 0.12)
COBBLES = mix(STONE, SAND, 0.45)
BLIGHT = mix(PLUM, EARTH, 0.45)
UNDERGROWTH = darker(LEAF, 0.5)
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
GREEN_KINDS = ("grass", "rock")
_GROUNDS = dict.fromkeys(GREEN_KINDS, GRASS) | {
    "road": ROAD,
    "spring": ROAD,
    "quarry": ROAD,
    "gate": BLIGHT,
}


def _meadow(pen: Pen, tile: Tile) -> None:
    pen.fill(GRASS if tile.variant % 2 else darker(GRASS, 0.045))


def _shade_from_forest(pen: Pen, tile: Tile) -> None:
    if tile.beside(0, -1) == "forest":
        pen.box(INK, -0.6, -0.6, 0.6, -0.38, alpha=0.14)


@ART.tile("grass", variants=48, joins=True)
def grass(pen: Pen, tile: Tile) -> None:
    _meadow(pen, tile)
    chance = tile.random()
    if tile.variant % 7 == 0:
        patch = chance.choice((mix(GRASS, SAND, 0.1), mix(GRASS, LEAF, 0.17)))
        for _ in range(5):
            pen.oval(patch, chance.uniform(-0.25, 0.25), chance.uniform(-0.2, 0.2), 0.2, 0.13)
    for _ in range(chance.choice((0, 1, 1, 2))):
        x, y = chance.uniform(-0.35, 0.35), chance.uniform(-0.25, 0.38)
        shade = chance.choice((mix(GRASS, LEAF, 0.4), lighter(GRASS, 0.16)))
        for lean in (-0.06, 0, 0.06):
            pen.line(shade, 0.03, (x + lean / 2, y), (x + lean * 1.2, y - 0.11 + abs(lean) / 2))
    if tile.variant in (3, 16, 33):
        petals = mix(WHITE if tile.variant % 2 else PINK, GRASS, 0.25)
        for _ in range(3):
            pen.disc(petals, chance.uniform(-0.3, 0.3), chance.uniform(-0.3, 0.3), 0.035)
    _shade_from_forest(pen, tile)


def _fringe(pen: Pen, tile: Tile, right: int, down: int, colour: Colour, depth: float = 1) -> None:
    """A neighbour's ground, spilling raggedly over the edge that they share."""
    chance = tile.random()
    for step in range(-3, 4):
        x, y = right * 0.52 + down * step / 6, down * 0.52 + right * step / 6
        pen.disc(colour, x, y, depth * (0.11 if abs(step) == 3 else chance.uniform(0.08, 0.14)))


def _verges(pen: Pen, tile: Tile) -> None:
    for right, down in SIDES:
        if tile.beside(right, down) in GREEN_KINDS:
            _fringe(pen, tile, right, down, darker(GRASS, 0.02))


def _pebbles(pen: Pen, tile: Tile, ground: Colour) -> None:
    pen.fill(ground)
    chance = tile.random()
    for _ in range(4):
        shade = chance.choice((darker(ground, 0.13), lighter(ground, 0.16)))
        pen.oval(shade, chance.uniform(-0.4, 0.4), chance.uniform(-0.4, 0.4), 0.06, 0.04)


@ART.tile("road", variants=6, joins=True)
def road(pen: Pen, tile: Tile) -> None:
    _pebbles(pen, tile, ROAD)
    _verges(pen, tile)
    _shade_from_forest(pen, tile)


@ART.tile("gate", variants=6, joins=True)
def gate(pen: Pen, tile: Tile) -> None:
    _pebbles(pen, tile, BLIGHT)
    if tile.beside(-1, 0) == "road":
        _fringe(pen, tile, -1, 0, mix(ROAD, BLIGHT, 0.55), 2.6)
        _fringe(pen, tile, -1, 0, ROAD)
    _verges(pen, tile)


def _cobbles(pen: Pen) -> None:
    pen.fill(darker(COBBLES, 0.16))
    for row in range(4):
        for column in range(-1, 4):
            x, y = -0.5 + (column + row % 2 / 2) / 3, -0.5 + row / 4
            shade = lighter(COBBLES, 0.06 * ((row + column) % 3))
            pen.box(shade, x + 0.02, y + 0.02, x + 0.31, y + 0.23, 0.06)


@ART.tile("town")
def town(pen: Pen, tile: Tile) -> None:
    # The emblems on these tiles lie under the scenery, and stand for it where only tiles show.
    _cobbles(pen)
    pen.box(WHITE, -0.4, -0.05, -0.06, 0.22)
    pen.shape(BRICK, (-0.46, -0.03), (-0.23, -0.28), (0, -0.03))


@ART.tile("quarry", joins=True)
def quarry(pen: Pen, tile: Tile) -> None:
    road(pen, tile)
    pen.disc(SLATE, -0.15, 0, 0.24)
    pen.disc(GOLD, -0.15, 0, 0.09)


@ART.tile("spring", joins=True)
def spring(pen: Pen, tile: Tile) -> None:
    road(pen, tile)
    pen.oval(lighter(BLUE), 0, 0.1, 0.4, 0.28)


@ART.tile("rock", variants=4)
def rock(pen: Pen, tile: Tile) -> None:
    _meadow(pen, tile)
    pen.oval(INK, 0, 0.28, 0.46, 0.17, alpha=0.25)
    peak = tile.random().uniform(-0.12, 0.08)
    outline = (-0.42, 0.3), (-0.36, -0.1), (peak, -0.38), (0.3, -0.2), (0.43, 0.28), (0, 0.37)
    pen.line(INK, 0.06, *outline, outline[0])
    pen.shape(mix(SLATE, STONE, 0.35), *outline)
    pen.shape(STONE, (-0.36, -0.1), (peak, -0.38), (0.3, -0.2), (0.08, 0.02), (-0.2, 0.06))
    pen.shape(SLATE, (0.3, -0.2), (0.43, 0.28), (0, 0.37), (0.08, 0.02))
    pen.oval(mix(GRASS, LEAF, 0.5), -0.24, 0.28, 0.15, 0.07)


def _fir(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.box(darker(EARTH, 0.35), x - 0.05, y + 0.3, x + 0.05, y + 0.47)
    for tier, (half, foot) in enumerate(((0.42, 0.36), (0.33, 0.1), (0.23, -0.14))):
        tip, shade = (x, y + foot - 0.48 + tier * 0.07), lighter(colour, 0.04 * tier)
        pen.shape(darker(shade, 0.2), tip, (x + half, y + foot), (x - half, y + foot))
        pen.shape(shade, tip, (x + half * 0.15, y + foot - 0.03), (x - half, y + foot - 0.02))


def _oak(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.box(darker(EARTH, 0.3), x - 0.06, y + 0.2, x + 0.06, y + 0.46)
    for shade, lift, shrink in ((darker(colour, 0.25), 0, 0), (colour, 0.04, 0.04)):
        for right, down, radius in ((-0.19, 0.06, 0.24), (0.19, 0.06, 0.24), (0, -0.16, 0.28)):
            pen.disc(shade, x + right - lift / 2, y + down - lift, radius - shrink)
    pen.disc(lighter(colour, 0.1), x - 0.08, y - 0.24, 0.11)


@ART.tile("forest", variants=14, joins=True)
def forest(pen: Pen, tile: Tile) -> None:
    """The town's paving runs on into it for a tile."""
    if "town" in (tile.beside(1, 0), tile.beside(-1, 0)):
        _cobbles(pen)
        return
    pen.fill(UNDERGROWTH)
    chance = tile.random()
    for right, down in SIDES:
        if ground := _GROUNDS.get(tile.beside(right, down)):
            _fringe(pen, tile, right, down, darker(ground, 0.3), 2.6)
            _fringe(pen, tile, right, down, darker(ground, 0.14 if down > 0 else 0.04), 1.2)
    _corner_trees(pen, tile, -1)
    tree = _oak if chance.random() < 0.35 else _fir
    tree(pen, chance.uniform(-0.06, 0.06), 0, mix(LEAF, GRASS, chance.uniform(0, 0.35)))
    _corner_trees(pen, tile, 1)


def _corner_trees(pen: Pen, tile: Tile, down: int) -> None:
    """Four tiles each draw their quarter of the tree that stands where they meet."""
    for right in (-1, 1):
        sharing = tile.beside(right, 0), tile.beside(0, down), tile.beside(right, down)
        if all(kind == "forest" for kind in sharing):
            _fir(pen, right / 2, down / 2, darker(LEAF, 0.2))
