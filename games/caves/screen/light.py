"""The fog of war as light: torchlight where the party sees, dusk where it remembers, else black."""

from collections.abc import Iterable

import numpy as np
import pygame

from ...kit.window import Canvas
from ..world.chart import UNSEEN, Chart

_REMEMBERED = np.array([0.29, 0.33, 0.5])
_EDGE_OF_SIGHT = np.array([0.58, 0.56, 0.64])
_BLOOD = np.array([0.95, 0.15, 0.2])
_TORCH = np.array([1.0, 0.97, 0.9])
# The share of a change in the fog that is still to come after a second.
_LAG = 0.0002
_LONGEST_FADE = 0.5

# A light's place, and how far it shines.
Lamp = tuple[float, float, float]


class Light:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        # One tile of darkness all round, so that every tile has neighbours to blend with.
        shape = (2, chart.grid.width + 2, chart.grid.height + 2)
        self._wanted, self._shown = np.zeros(shape), np.zeros(shape)
        self._lit: frozenset[tuple[int, int]] | None = None
        self._clock = -_LONGEST_FADE
        self._sheet = pygame.Surface((1, 1))

    def draw(self, canvas: Canvas, lamps: Iterable[Lamp], danger: float) -> None:
        """One colour for each tile in view, stretched smoothly and multiplied into the picture."""
        camera = canvas.camera
        self._fade(canvas.clock)
        left, top = camera.to_tile(camera.area.topleft)
        right, bottom = camera.to_tile(camera.area.bottomright)
        columns, rows = np.arange(left - 1, right + 2), np.arange(top - 1, bottom + 2)
        seen, lit = self._shown.take(columns + 1, 1, mode="clip").take(rows + 1, 2, mode="clip")
        glow = np.zeros_like(lit)
        for x, y, reach in lamps:
            if max(columns[0] - x, x - columns[-1], rows[0] - y, y - rows[-1]) >= reach:
                continue
            share = ((columns[:, None] - x) ** 2 + (rows[None, :] - y) ** 2) / reach**2
            glow = np.maximum(glow, 1 - share)
        edge = _EDGE_OF_SIGHT + (_BLOOD - _EDGE_OF_SIGHT) * danger
        in_sight = edge + (_TORCH - edge) * glow[..., None]
        colours = (seen - lit)[..., None] * _REMEMBERED + lit[..., None] * in_sight
        small = pygame.Surface(lit.shape, 0, 32)
        pygame.surfarray.blit_array(small, (255 * colours.clip(0, 1)).astype(np.uint8))
        size = (len(columns) - 1) * camera.tile_size, (len(rows) - 1) * camera.tile_size
        if self._sheet.get_size() != size:
            self._sheet = pygame.Surface(size, 0, small)
        pygame.transform.smoothscale(small, size, self._sheet)
        corner = camera.to_pixel(left - 1, top - 1)
        canvas.surface.blit(self._sheet, corner, special_flags=pygame.BLEND_RGB_MULT)

    def _fade(self, clock: float) -> None:
        chart, (seen, lit) = self._chart, self._wanted
        if chart.lit is not self._lit:
            self._lit = chart.lit
            letters = np.frombuffer("".join(chart.rows).encode(), dtype="S1")
            seen[1:-1, 1:-1] = (letters != UNSEEN.encode()).reshape(len(chart.rows), -1).T
            lit[:] = 0
            for x, y in chart.lit:
                lit[x + 1, y + 1] = 1
        seconds, self._clock = clock - self._clock, clock
        left = 0 if seconds >= _LONGEST_FADE else _LAG**seconds
        self._shown = self._wanted + (self._shown - self._wanted) * left
