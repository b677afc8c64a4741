"""Opens the window, and runs its frames until it is closed."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pygame

from ..match import Match
from . import display
from .palette import GOLD, NIGHT
from .ui import Ui
from .window import Overlay, Window


def _has_run_its_time(match: Match) -> bool:
    return match.over and match.setup.ticks is not None


def _show_loading(surface: pygame.Surface) -> None:
    """The first match takes a second or two to make, while the learners load."""
    ui = Ui(surface)
    pygame.event.pump()
    surface.fill(NIGHT)
    ui.text("Saddling up…", ui.area.centerx, ui.area.centery, 24, GOLD, "centre")
    pygame.display.flip()


def ask_to_quit() -> None:
    """As if the window's own close button had been clicked."""
    if pygame.display.get_init():
        pygame.event.post(pygame.event.Event(pygame.QUIT))


def play(
    new_match: Callable[..., Match],
    overlays: Sequence[Overlay] = (),
    to_menu: Callable[[], None] | None = None,
) -> Match:
    """Show matches until the window is closed, and give the last one, not yet closed.

    A match that was set up to last a number of ticks closes the window when it is over. With
    `to_menu` there is a Menu button, which calls it and closes the window.
    """
    with display.opened("Pardner") as surface:
        _show_loading(surface)
        window = Window(surface, new_match, overlays, to_menu)
        pygame.display.set_caption(f"{window.screen.title or window.match.game.name} - Pardner")
        window.speaker.open(window.screen.sounds)
        clock = pygame.time.Clock()
        try:
            with display.without_long_pauses():
                while window.open and not _has_run_its_time(window.match):
                    window.frame(clock.tick(display.FRAMES_PER_SECOND) / 1000)
        except BaseException:
            window.match.close()
            raise
        finally:
            window.speaker.close()
        return window.match
