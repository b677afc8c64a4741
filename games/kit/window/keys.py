"""The keys that walk in every game."""

import pygame

WALKING = {
    **dict.fromkeys((pygame.K_a, pygame.K_LEFT), (-1, 0)),
    **dict.fromkeys((pygame.K_d, pygame.K_RIGHT), (1, 0)),
    **dict.fromkeys((pygame.K_w, pygame.K_UP), (0, -1)),
    **dict.fromkeys((pygame.K_s, pygame.K_DOWN), (0, 1)),
}


class Keys:
    """A key that is in `tapped` counts as held for the next tick, so a quick tap is not lost."""

    def __init__(self, held: set[int]) -> None:
        self._held = held
        self.tapped: set[int] = set()

    def take(self) -> tuple[set[int], tuple[int, int]]:
        """This tick's keys, and the way that they point."""
        keys, self.tapped = self._held | self.tapped, set()
        ways = {WALKING[key] for key in keys if key in WALKING}
        return keys, (sum(x for x, _ in ways), sum(y for _, y in ways))
