import pygame

from pardner import Scene
from pardner.games.kit.window import Art
from pardner.games.kit.window.camera import Camera
from pardner.games.kit.window.ground import PATCH, REPAINTS_PER_FRAME, Ground


def test_a_ground_that_changes_everywhere_catches_up_over_a_few_frames():
    surface, camera, side = pygame.Surface((360, 360)), Camera(), 3 * PATCH
    camera.fit(surface.get_rect(), pygame.Rect(0, 0, side, side), 0)
    before, after = (Scene([letter * side] * side) for letter in "ab")

    def picture(ground, scene, is_still):
        ground.draw(surface, camera, scene, is_still)
        return pygame.image.tobytes(surface, "RGB")

    ground, wanted = Ground(Art()), picture(Ground(Art()), after, True)
    picture(ground, before, False)
    frames = [picture(ground, after, False) for _ in range(25 // REPAINTS_PER_FRAME + 1)]
    assert frames[0] != wanted == frames[-1]
    assert picture(ground, before, True) == picture(Ground(Art()), before, True)
