"""How long the window takes over a frame at the very end of a match, when it is busiest.

    python benchmarks/frames.py [TREE] [--level NAME] [--seed N]

A frame is all that the window does sixty times a second: events, any ticks that are due, drawing
and showing. The peer is a bare pygame loop that only clears and shows the same window. With no
display, set SDL_VIDEODRIVER=dummy.
"""

import argparse
import statistics
import time
from collections.abc import Callable

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.setup import USUAL_BOT
from pardner.games.kit.window import Window, display

# isort: split
import pygame

FRAME_SECONDS = 1 / display.FRAMES_PER_SECOND
LATE_SECONDS = 20
CASES = (((1280, 720), 1), ((1920, 1080), 1), ((1280, 720), 16))


def time_frames(name: str, frame: Callable[[], None], over: Callable[[], bool]) -> None:
    """Frames are paced as in play, so that training has the time between them."""
    clock = pygame.time.Clock()
    wall, cpu = [], []
    while not over():
        clock.tick(display.FRAMES_PER_SECOND)
        wall_before, cpu_before = time.perf_counter(), time.thread_time()
        frame()
        wall.append(time.perf_counter() - wall_before)
        cpu.append(time.thread_time() - cpu_before)
    print(f"| {name} | {len(wall)} | {summary(cpu)} | {summary(wall)} |", flush=True)


def summary(seconds: list[float]) -> str:
    inside = sum(each <= FRAME_SECONDS for each in seconds) / len(seconds)
    return f"{1000 * statistics.median(seconds):.1f} | {1000 * max(seconds):.1f} | {inside:.1%}"


def time_window(setup: Setup, last_tick: int, size: tuple[int, int], speed: int) -> None:
    with Match(setup) as match:
        while match.ticks < last_tick - LATE_SECONDS * speed * match.game.ticks_per_second:
            match.step([])
        window = Window(pygame.display.set_mode(size), lambda: match)
        # The first frame paints the ground and the HUD, which a match does once, at its start.
        window.frame(0)
        window.pace.speed = speed
        name = f"{size[0]} × {size[1]}, speed {speed}×"
        with display.without_long_pauses():
            time_frames(name, lambda: window.frame(FRAME_SECONDS), lambda: match.over)


def time_bare_loop(size: tuple[int, int]) -> None:
    surface = pygame.display.set_mode(size)
    ends = time.monotonic() + 3

    def frame() -> None:
        pygame.event.get()
        surface.fill("black")
        pygame.display.flip()

    time_frames(f"{size[0]} × {size[1]}, bare pygame", frame, lambda: time.monotonic() > ends)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the window's frames in late play.")
    parser.add_argument("tree", nargs="?", default="towers")
    parser.add_argument("--level")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    setup = Setup(tree=load(given.tree), level=given.level, player=USUAL_BOT, seed=given.seed)
    with Match(setup, headless=True) as match:
        match.run()
    with display.opened("Frames"):
        print(f"Video driver: {pygame.display.get_driver()}. Times are in milliseconds.\n")
        print("| Window | Frames | CPU median | worst | in time | Wall median | worst | in time |")
        print("|---" * 8 + "|")
        for size, speed in CASES:
            time_window(setup, match.ticks, size, speed)
        for size in dict(CASES):
            time_bare_loop(size)


if __name__ == "__main__":
    main()
