"""Drives a real window, with no display, through pygame's own event queue."""

from contextlib import ExitStack

import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Window, display

# isort: split
import pygame

SMALL = (900, 525)


class Driver:
    """Plays a `Window`, or a menu, as a person would."""

    def __init__(self, window):
        self.window = window
        self.frame()

    @property
    def match(self):
        return self.window.match

    def frame(self, seconds=0.0):
        self.window.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))
        self.frame()

    def ticks(self, count):
        """Let game time pass, as many frames as that takes."""
        goal = self.match.ticks + count
        self.until(lambda: self.match.ticks >= goal)

    def until(self, happened, most_frames=3000):
        for _ in range(most_frames):
            if happened():
                return
            self.frame(0.1)
        pytest.fail("it never happened")

    def hold(self, key):
        self.post(pygame.KEYDOWN, key=key)

    def release(self, key):
        self.post(pygame.KEYUP, key=key)

    def press(self, *keys):
        for key in keys:
            self.hold(key)
            self.release(key)

    def pixel(self, target):
        """Of a control, given its name, or of a place on the map."""
        if isinstance(target, str):
            return [each for each in self.window.ui.controls if each.name == target][-1].area.center
        return self.window.view.camera.to_pixel(*target)

    def shows(self, name):
        return any(each.name == name for each in self.window.ui.controls)

    def hover(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target))

    def click(self, target, button=pygame.BUTTON_LEFT):
        pixel = self.pixel(target)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=pygame.BUTTON_LEFT)
        self.hover(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=pygame.BUTTON_LEFT)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.frame()

    def colour_at(self, target):
        return display.current().get_at(self.pixel(target))[:3]


@pytest.fixture
def no_devices(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def drive(no_devices):
    """`drive(make)` opens the display, and drives what `make(surface)` gives."""
    with display.opened("test"):
        yield lambda make: Driver(make(pygame.display.set_mode(SMALL, pygame.RESIZABLE)))


@pytest.fixture
def open_window(drive):
    """`open_window(tree, **setup)` gives a `Driver` for a match with a person as the player."""
    with ExitStack() as matches:

        def open_window(tree="towers/idle", overlays=(), **setup):
            loaded = load(tree) if isinstance(tree, str) else tree

            def new_match(seed=0):
                settings = {"player": None, **setup}
                return matches.enter_context(Match(Setup(tree=loaded, seed=seed, **settings)))

            return drive(lambda surface: Window(surface, new_match, overlays))

        yield open_window
