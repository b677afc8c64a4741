"""What the viewer costs, for a ten-minute Towers run and for one ten times as long.

It needs playwright and a Chromium on PATH. No town stands for 100 minutes, so here it never
loses a life, and its waves begin again every ten minutes. What has been built stays.
"""

from __future__ import annotations

import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright
from tables import Options, Rows, table

from pardner import load
from pardner.engine.trace import Trace
from pardner.games.kit.match import Match, Setup
from pardner.games.towers import GAME
from pardner.studio.viewer import export, page

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OPENINGS = 3
ROUND_SECONDS = 600
# Drags the playhead across the whole run, one step a frame, and gives each frame's length.
SCRUB = """async () => {
    const { store } = await import("viewer/main.js");
    const frames = [];
    for (let step = 0; step < 300; step++) {
        const start = performance.now();
        store.goTo((store.run.ticks * step) / 300);
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - start);
    }
    return frames;
}"""


def record(minutes: float, path: Path) -> None:
    ticks = round(minutes * 60 * GAME.ticks_per_second)
    setup = Setup(load("towers"), level="quick", companions=3, ticks=ticks)
    with Match(setup, path, headless=True) as match:
        world: Any = match.world
        while not match.over:
            match.step()
            world.lives = world.max_lives
            if match.ticks % (ROUND_SECONDS * GAME.ticks_per_second) == 0:
                world.waves.number, world.waves.first_at = 0, match.ticks


def in_browser(browser: Browser, file: Path) -> dict[str, str]:
    openings = []
    for _ in range(OPENINGS):
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        tab.goto(file.as_uri())
        tab.wait_for_selector('.world canvas:not([data-tick=""])[data-tick]')
        openings.append(tab.evaluate("performance.now()") / 1000)
        if len(openings) < OPENINGS:
            tab.close()
    frames = tab.evaluate(SCRUB)
    tab.close()
    middle, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    return {
        "Opening it": f"{statistics.median(openings):.2f} s",
        "A frame of scrubbing: median, and 95th percentile": f"{middle:.0f} ms, {slow:.0f} ms",
    }


def measure(minutes: float, folder: Path, browser: Browser) -> dict[str, str]:
    path, file = folder / "run.trace", folder / "run.html"
    record(minutes, path)
    start = time.process_time()
    with Trace(path) as trace:
        file.write_text(page(export(trace, {GAME.name: GAME})), "utf-8")
    return {
        "Trace": f"{path.stat().st_size / 1e6:.2g} MB",
        "Page": f"{file.stat().st_size / 1e6:.2g} MB",
        "Making the page, CPU": f"{time.process_time() - start:.1f} s",
        **in_browser(browser, file),
    }


@table
def cost(given: Options) -> Rows:
    lengths = given.size((10, 100), (1,))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        columns = [measure(minutes, Path(folder), browser) for minutes in lengths]
    yield "", *(f"{minutes} minutes" for minutes in lengths)
    for name in columns[0]:
        yield name, *(column[name] for column in columns)
