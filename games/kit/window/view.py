"""The map with all that is on it, layer by layer."""

import math

import pygame

from ....engine.contract import Scene
from ....learners.places.regions import Box
from .appearance import Appearance
from .camera import Camera
from .canvas import Canvas
from .effects import Effects, plain_marker
from .figures import Figure, Figures
from .ground import Ground
from .pace import Pace

# Any faster, and a shot would be over before it is seen.
_FASTEST_EFFECTS = 2


class View:
    def __init__(self, screen: Appearance, bounds: Box) -> None:
        self._screen = screen
        left, top = map(math.floor, bounds.low[:2])
        right, bottom = map(math.ceil, bounds.high[:2])
        self._level = pygame.Rect(left, top, right - left, bottom - top)
        self.scene: Scene | None = None
        self._is_new = self._is_busy = False
        self._ground_scene: Scene | None = None
        """The last scene, unless its frame was too busy to repaint tiles."""
        self.camera = Camera()
        self.figures = Figures(screen.art)
        self.effects = Effects(screen.art)
        self._ground = Ground(screen.art, screen.surround)

    def take(self, scene: Scene) -> None:
        self.scene, self._is_new = scene, True
        self.effects.start(scene.effects)

    def advance(self, seconds: float, pace: Pace) -> None:
        # Of several ticks in one frame, only the last one's sprites are ever seen.
        if self.scene is not None and self._is_new:
            self._is_new = False
            self.figures.take(self._screen.sprites(self.scene))
        self._is_busy = pace.is_busy
        if not pace.is_busy:
            self._ground_scene = self.scene
        self.figures.advance(0 if pace.paused else seconds, pace.between)
        self.effects.advance(seconds * min(pace.speed, _FASTEST_EFFECTS))

    def labelled(self) -> dict[str, Figure]:
        figures = self.figures.by_id.values()
        return {figure.sprite.label: figure for figure in figures if figure.sprite.label}

    def enemies(self) -> list[Figure]:
        kinds, figures = self._screen.enemy_kinds, self.figures.by_id.values()
        if kinds is None:
            return [each for each in figures if each.sprite.health and not each.sprite.label]
        return [each for each in figures if each.sprite.kind in kinds]

    def aim(self, area: pygame.Rect, seconds: float) -> None:
        screen = self._screen
        tiles = pygame.Rect((0, 0), size_of(self.scene))
        # A scene's tiles start at 0, so only the level can say that there is more before them.
        if min(self._level.topleft) < 0:
            tiles = self._level.union(tiles) if self.scene and self.scene.tiles else self._level
        if screen.tiles_down is None:
            self.camera.fit(area, tiles, screen.margin)
            return
        figure = None if screen.focus is None else self.figures.by_id.get(screen.focus)
        focus = (figure.x, figure.y) if figure else None
        self.camera.follow(area, tiles, screen.tiles_down, focus, seconds)

    def draw_ground(self, canvas: Canvas, companions: dict[str, int]) -> None:
        if self.scene is None:
            return
        self._ground.draw(canvas.surface, self.camera, self._ground_scene or self.scene)
        self.figures.draw(canvas, companions, flat=True, is_busy=self._is_busy)
        for marker in self.scene.markers:
            self._screen.art.markers.get(marker.kind, plain_marker)(canvas, marker)
        self._screen.draw_under(canvas)

    def draw_figures(self, canvas: Canvas, companions: dict[str, int]) -> None:
        self.figures.draw(canvas, companions, flat=False, is_busy=self._is_busy)
        self.figures.draw_health(canvas)
        self.effects.draw(canvas)
        self._screen.draw_over(canvas)


def size_of(scene: Scene | None) -> tuple[int, int]:
    """Columns and rows. A scene with no tiles is as large as its sprites need."""
    if scene is None:
        return 1, 1
    if scene.tiles:
        return max(len(row) for row in scene.tiles) or 1, len(scene.tiles)
    step = 8  # It grows in steps, so that the view does not swell and shrink with each move.
    right = max([0, *(sprite.x for sprite in scene.sprites)])
    bottom = max([0, *(sprite.y for sprite in scene.sprites)])
    return (int(right + 1) // step + 1) * step, (int(bottom + 1) // step + 1) * step
