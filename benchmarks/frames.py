"""The window's frames at their busiest.

"Most CPU" is the most that a frame's own thread worked: a worst frame far above it was kept
waiting, by training or by another program. With no display, set SDL_VIDEODRIVER=dummy.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from histories import filled
from tables import Options, Rows, table

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Window, display
from pardner.studio.overlay import Inspector

# isort: split
import pygame

GAMES = ("towers", "caves", "turret")
FRAME_SECONDS = 1 / display.FRAMES_PER_SECOND
LATE_SECONDS, RETRAIN_SECONDS = 50, 5


def timed(frame: Callable[[], None], over: Callable[[], bool]) -> list[str]:
    """Frames are paced as in play, so that training has the time between them."""
    clock, times, own_times = pygame.time.Clock(), [], []
    while not over():
        clock.tick(display.FRAMES_PER_SECOND)
        began, own_began = time.perf_counter(), time.thread_time()
        frame()
        times.append(time.perf_counter() - began)
        own_times.append(time.thread_time() - own_began)
    inside = sum(each <= FRAME_SECONDS for each in times) / len(times)
    figures = statistics.median(times), max(times), max(own_times)
    return [f"{len(times):,}", *(f"{1000 * each:.1f} ms" for each in figures), f"{inside:.2%}"]


def late_play(tree: str, surface: pygame.Surface, ticks: int | None) -> list[str]:
    setup = Setup(load(tree), ticks=ticks)
    rate = setup.tree.game.ticks_per_second
    with Match(setup, headless=True) as rehearsal:
        last_tick = rehearsal.run().ticks
    with tempfile.TemporaryDirectory() as folder, Match(setup, Path(folder, "t.trace")) as match:
        while match.ticks < last_tick - LATE_SECONDS * rate:
            match.step()
        match.party.history.extend(filled(rehearsal.party.history))
        window = Window(surface, lambda: match, [Inspector()])
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F3))
        # The first frames paint the ground and the panels, which a match does once.
        for _ in range(3):
            window.frame(0)
        retrain_at = [match.ticks]

        def frame() -> None:
            if match.ticks >= retrain_at[-1]:
                retrain_at.append(match.ticks + RETRAIN_SECONDS * rate)
                match.party.history.extend(list(match.party.history)[:1])
                match.party.retrain()
            window.frame(FRAME_SECONDS)

        with display.without_long_pauses():
            return timed(frame, lambda: match.over or match.ticks >= last_tick)


def bare_loop(surface: pygame.Surface) -> list[str]:
    ends = time.monotonic() + 5

    def frame() -> None:
        pygame.event.get()
        surface.fill("black")
        pygame.display.flip()

    return timed(frame, lambda: time.monotonic() > ends)


@table
def busiest(given: Options) -> Rows:
    with display.opened("Frames"):
        surface = pygame.display.set_mode(display.USUAL_SIZE)
        window = f"Window ({pygame.display.get_driver()} driver)"
        yield window, "Frames", "Median", "Worst", "Most CPU", "Within 16.7 ms"
        for game in GAMES:
            yield f"`{game}`", *late_play(game, surface, given.size(None, 90))
        yield "A bare pygame loop", *bare_loop(surface)
