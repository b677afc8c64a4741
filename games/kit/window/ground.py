"""Paints a scene's tiles in square patches, and repaints only those whose tiles change."""

from __future__ import annotations

import pygame

from ....engine.contract import Scene
from .art import Art
from .camera import Camera
from .looks import Tile
from .palette import NIGHT

PATCH = 6


class Ground:
    """`surround` is the kind of tile that lies beyond the map's edges."""

    def __init__(self, art: Art, surround: str = "") -> None:
        self._art = art
        self._surround = surround
        self._patches: dict[tuple[int, int], tuple[tuple[int, list[str]], pygame.Surface]] = {}
        # The patches in view, and all that they were last worked out from.
        self._view: object = None

    def draw(self, surface: pygame.Surface, camera: Camera, scene: Scene) -> None:
        size, (x, y) = camera.tile_size, camera.origin
        first = [part - part % PATCH for part in camera.to_tile(camera.area.topleft)]
        last = [part - part % PATCH for part in camera.to_tile(camera.area.bottomright)]
        if (view := (size, first, last, tuple(scene.tiles))) != self._view:
            self._view = view
            self._repaint(scene, size, first, last)
        patches = self._patches.items()
        blits = [(patch, (x + left * size, y + top * size)) for (left, top), (_, patch) in patches]
        surface.blits(blits, doreturn=False)

    def _repaint(self, scene: Scene, size: int, first: list[int], last: list[int]) -> None:
        in_view = {}
        for top in range(first[1], last[1] + 1, PATCH):
            rows = scene.tiles[max(top - 1, 0) : max(top + PATCH + 1, 0)]
            for left in range(first[0], last[0] + 1, PATCH):
                columns = slice(max(left - 1, 0), max(left + PATCH + 1, 0))
                content = size, [row[columns] for row in rows]
                patch = self._patches.get((left, top))
                if patch is None or patch[0] != content:
                    patch = content, self._paint(scene, left, top, size)
                in_view[left, top] = patch
        self._patches = in_view

    def _paint(self, scene: Scene, left: int, top: int, size: int) -> pygame.Surface:
        patch = pygame.Surface((PATCH * size, PATCH * size))
        patch.fill(NIGHT)
        with_border = range(-1, PATCH + 1)
        kinds = [
            tuple(self._kind(scene, left + x, top + y) for x in with_border) for y in with_border
        ]
        for down in range(PATCH):
            above, level, below = kinds[down : down + 3]
            for right in range(PATCH):
                near = slice(right, right + 3)
                tile = self._tile(left + right, top + down, above[near] + level[near] + below[near])
                patch.blit(self._art.tile_picture(tile, size), (right * size, down * size))
        return patch

    def _kind(self, scene: Scene, x: int, y: int) -> str:
        if 0 <= y < len(scene.tiles) and 0 <= x < len(scene.tiles[y]):
            letter = scene.tiles[y][x]
            return scene.legend.get(letter, letter)
        return self._surround

    def _tile(self, x: int, y: int, around: tuple[str, ...]) -> Tile:
        kind = around[len(around) // 2]
        style = self._art.tiles.get(kind)
        if style is None:
            return Tile(kind)
        variant = (2 * (hash((x, y)) >> 8) + (x + y) % 2) % style.variants
        return Tile(kind, variant, around if style.joins else ())
