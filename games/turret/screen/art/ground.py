"""The yard. Each ring has a ground of its own, so the eye can tell them apart."""

from __future__ import annotations

import math

from ....kit.window import Pen, Tile
from ....kit.window.palette import (
    BONE,
    EARTH,
    GOLD,
    GRASS,
    INK,
    LEAF,
    SAND,
    SLATE,
    STONE,
    Colour,
    darker,
    lighter,
    mix,
)
from .registry import ART

TURF = darker(mix(GRASS, LEAF, 0.55), 0.08)
DUST = darker(mix(SAND, EARTH, 0.42), 0.08)
PAVING = darker(mix(STONE, EARTH, 0.25), 0.3)
BAGS = mix(SAND, BONE, 0.35)
_WALL_TOP = mix(SLATE, STONE, 0.25)
_QUARTER = math.pi / 2
_COVERS = ("cover", "close_cover")


def _shade(pen: Pen, tile: Tile) -> None:
    if tile.beside(0, -1) == "wall":
        pen.box(INK, -0.5, -0.5, 0.5, -0.28, alpha=0.3)
    if tile.beside(-1, 0) == "wall":
        pen.box(INK, -0.5, -0.5, -0.38, 0.5, alpha=0.2)


def _specks(pen: Pen, tile: Tile, colour: Colour) -> None:
    chance = tile.random()
    for _ in range(3):
        x, y = chance.uniform(-0.4, 0.4), chance.uniform(-0.4, 0.4)
        pen.oval(chance.choice((darker(colour, 0.12), lighter(colour, 0.1))), x, y, 0.06, 0.04)


def _turf(pen: Pen, tile: Tile) -> None:
    pen.fill(TURF)
    chance = tile.random()
    for _ in range(2):
        x, y = chance.uniform(-0.33, 0.33), chance.uniform(-0.2, 0.4)
        blades = (x - 0.09, y - 0.13), (x, y), (x + 0.02, y - 0.2), (x, y), (x + 0.11, y - 0.1)
        pen.line(chance.choice((darker(TURF, 0.16), lighter(TURF, 0.09))), 0.045, *blades)


def _paving(pen: Pen, tile: Tile) -> None:
    pen.fill(darker(PAVING, 0.14))
    pen.box(lighter(PAVING, 0.02 * (tile.variant % 3)), -0.47, -0.47, 0.47, 0.47, 0.05)


@ART.tile("stealth", "unreached", variants=6, joins=True)
def stealth(pen: Pen, tile: Tile) -> None:
    _turf(pen, tile)
    _shade(pen, tile)


@ART.tile("action", variants=6, joins=True)
def action(pen: Pen, tile: Tile) -> None:
    pen.fill(DUST)
    _specks(pen, tile, DUST)
    # The grass next door frays over the edge.
    chance = tile.random()
    for right, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if tile.beside(right, down) == "stealth":
            for along in (-0.33, 0, 0.33):
                x, y = right * 0.55 + down * along, down * 0.55 + right * along
                pen.disc(TURF, x, y, chance.uniform(0.15, 0.22))
    _shade(pen, tile)


@ART.tile("gap", joins=True)
def gap(pen: Pen, tile: Tile) -> None:
    pen.fill(darker(DUST, 0.2))
    line = ("gap", "wall", *_COVERS)
    runs_across = tile.beside(-1, 0) in line and tile.beside(1, 0) in line
    with pen.moved(turn=0 if runs_across else _QUARTER):
        pen.box(darker(DUST, 0.55), -0.5, -0.16, 0.5, 0.16)
        for left in (-0.5, 0):
            stripe = (left, 0.16), (left + 0.22, -0.16), (left + 0.47, -0.16), (left + 0.25, 0.16)
            pen.shape(darker(GOLD, 0.25), *stripe)
    _shade(pen, tile)


@ART.tile("close", variants=3)
def close(pen: Pen, tile: Tile) -> None:
    _paving(pen, tile)


@ART.tile(*_COVERS, joins=True)
def sandbags(pen: Pen, tile: Tile) -> None:
    (_turf if tile.kind == "cover" else _paving)(pen, tile)
    upright = any(tile.beside(0, down) in _COVERS for down in (-1, 1))
    pen.box(INK, -0.42, -0.36, 0.5, 0.5, 0.14, alpha=0.3)
    with pen.moved(turn=_QUARTER if upright else 0):
        for y, middles, light in ((0.2, (-0.25, 0.25), 0.2), (-0.2, (-0.25, 0.25), 0.14)):
            for x in middles:
                _bag(pen, x, y, darker(BAGS, light))
        for x in (-0.5, 0, 0.5):
            _bag(pen, x, 0, BAGS)


def _bag(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.box(darker(EARTH, 0.45), x - 0.27, y - 0.21, x + 0.27, y + 0.21, 0.14)
    pen.box(colour, x - 0.23, y - 0.17, x + 0.23, y + 0.17, 0.12)
    pen.line(lighter(colour, 0.35), 0.05, (x - 0.1, y - 0.06), (x + 0.1, y - 0.06))


@ART.tile("wall", joins=True)
def wall(pen: Pen, tile: Tile) -> None:
    pen.fill(_WALL_TOP)
    pen.box(lighter(_WALL_TOP, 0.07), -0.42, -0.42, 0.42, 0.42, 0.05)
    if tile.beside(0, 1) != "wall":
        pen.box(darker(SLATE, 0.35), -0.5, 0.16, 0.5, 0.5)
        pen.box(lighter(_WALL_TOP, 0.3), -0.5, 0.12, 0.5, 0.17)
        pen.box(darker(SLATE, 0.55), -0.02, 0.17, 0.02, 0.5)
    edges = {(0, -1): (-0.5, -0.5, 0.5, -0.44), (-1, 0): (-0.5, -0.5, -0.44, 0.5)}
    edges[1, 0] = (0.44, -0.5, 0.5, 0.5)
    for side, edge in edges.items():
        if tile.beside(*side) != "wall":
            pen.box(darker(SLATE, 0.55), *edge)
