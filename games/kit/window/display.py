"""Opens and closes the one window."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from threadpoolctl import threadpool_limits

FRAMES_PER_SECOND = 60
USUAL_SIZE = (1280, 720)
_SHARE_OF_DESKTOP = 0.88
_LARGEST_ZOOM = 1.5
# Training runs on another thread, and must hand the interpreter back well within a frame.
_SWITCH_SECONDS = 0.0005


def can_open() -> bool:
    """Whether there is a display. SDL's own fallback to one that nobody sees does not count."""
    was_open = pygame.display.get_init()
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if not was_open:
        pygame.display.quit()
    return driver not in ("dummy", "offscreen") or driver == os.environ.get("SDL_VIDEODRIVER")


@contextmanager
def opened(title: str) -> Iterator[pygame.Surface]:
    pygame.display.init()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        pygame.display.set_caption(title)
        yield pygame.display.set_mode(_first_size(), pygame.RESIZABLE)
    finally:
        sys.setswitchinterval(interval)
        pygame.display.quit()


@contextmanager
def without_long_pauses() -> Iterator[None]:
    """Hide all that is loaded by now from the garbage collector: a sweep of it takes six frames.

    And hold numpy to one core, or a training's idle helper threads spin on the window's.
    """
    gc.freeze()
    try:
        with threadpool_limits(1):
            yield
    finally:
        gc.unfreeze()


def _first_size() -> tuple[int, int]:
    width, height = USUAL_SIZE
    desktop = pygame.display.get_desktop_sizes()[0]
    zoom = min(_SHARE_OF_DESKTOP * min(desktop[0] / width, desktop[1] / height), _LARGEST_ZOOM)
    return round(width * zoom), round(height * zoom)


def current() -> pygame.Surface:
    """The window's surface, which changes when it is resized."""
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface
