"""The keys that walk in every game."""

import pygame

from ....engine.contract import Input

WALKING = {
    **dict.fromkeys((pygame.K_a, pygame.K_LEFT), (-1, 0)),
    **dict.fromkeys((pygame.K_d, pygame.K_RIGHT), (1, 0)),
    **dict.fromkeys((pygame.K_w, pygame.K_UP), (0, -1)),
    **dict.fromkeys((pygame.K_s, pygame.K_DOWN), (0, 1)),
}


class Keys:
    """A key that is in `tapped` counts as held for the next tick, so a quick tap is not lost.

    Only a new match `is_at_rest`: one that is loaded may have a key held down.
    """

    def __init__(self, held: set[int], is_at_rest: bool = False) -> None:
        self._held, self._way = held, (0, 0) if is_at_rest else None
        self.tapped: set[int] = set()

    def take(self) -> tuple[set[int], list[Input]]:
        """This tick's keys, and a `walk` input if they point another way than before."""
        keys, self.tapped = self._held | self.tapped, set()
        ways = {WALKING[key] for key in keys if key in WALKING}
        old, self._way = self._way, (dx := sum(x for x, _ in ways), dy := sum(y for _, y in ways))
        return keys, [] if old == self._way else [{"kind": "walk", "dx": dx, "dy": dy}]
