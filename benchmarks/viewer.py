"""What the viewer costs, for a ten-minute Towers run and for one ten times as long.

    python benchmarks/viewer.py [--minutes 10 100]

It needs playwright and a Chromium on PATH. No town stands for 100 minutes, so here it never
loses a life, and its waves begin again every ten minutes. What has been built stays.
"""

from __future__ import annotations

import argparse
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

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


def in_browser(browser: Browser, file: Path) -> dict[str, float]:
    openings = []
    for _ in range(OPENINGS):
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        tab.goto(file.as_uri())
        tab.wait_for_selector('.world canvas:not([data-tick=""])[data-tick]')
        openings.append(tab.evaluate("performance.now()") / 1000)
        if len(openings) < OPENINGS:
            tab.close()
    tools = tab.context.new_cdp_session(tab)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def metric(name: str) -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == name)

    opening, before = metric("ProcessTime"), metric("TaskDuration")
    frames = tab.evaluate(SCRUB)
    work = (metric("TaskDuration") - before) / len(frames)
    tab.close()
    return {
        "opens in (s)": statistics.median(openings),
        "opening, CPU (s)": opening,
        "scrubbing, CPU a frame (ms)": work * 1000,
        "scrubbing, median frame (ms)": statistics.median(frames),
        "scrubbing, 95th percentile (ms)": statistics.quantiles(frames, n=20)[-1],
    }


def measure(minutes: float, folder: Path, browser: Browser) -> dict[str, float]:
    path, file = folder / "run.trace", folder / "run.html"
    record(minutes, path)
    start = time.process_time()
    with Trace(path) as trace:
        file.write_text(page(export(trace, {GAME.name: GAME})), "utf-8")
        played = trace.ticks / trace.ticks_per_second / 60
    return {
        "minutes played": played,
        "trace (MB)": path.stat().st_size / 1e6,
        "page (MB)": file.stat().st_size / 1e6,
        "making the page (CPU s)": time.process_time() - start,
        **in_browser(browser, file),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, nargs="+", default=[10, 100])
    lengths = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        columns = [measure(minutes, Path(folder), browser) for minutes in lengths]
    for name in columns[0]:
        print(f"{name:34}", *(f"{column[name]:9.2f}" for column in columns))
    if hasattr(os, "getloadavg"):
        print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
