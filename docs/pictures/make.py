"""Makes the manual's pictures from the product: `python docs/pictures/make.py [NAME...]`.

The viewer and the editor need `chromium` on the path. Godot's two need `godot` and an X display of
1600 x 1000, as under `xvfb-run -s "-screen 0 1600x1000x24"`.
"""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from PIL import Image, ImageGrab
from playwright.sync_api import Page, sync_playwright

from pardner import load
from pardner.engine.trace import Trace
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window.display import USUAL_SIZE
from pardner.games.kit.window.window import Overlay, Window
from pardner.studio.overlay import Inspector

HERE = Path(__file__).resolve().parent
ROOT, IMAGES = HERE.parents[1], HERE.parent / "images"
Test = Callable[[Window], bool]
PARDNER = [sys.executable, "-m", "pardner"]
YARD = """
game: towers
gold: 900
waves: {first_after: 300}
arrivals: {first: 0}
map: |
  H..............,E
  ,..............,E
  ,..............,E
  T..............,E
  T.P............,E
  T..............,E
  ,..............,E
  ,..............,E
  Q..............,E
"""
HINT = 60  # the pixels at the foot of the map in which a beginner's hint shows
BEGUN_RING = [(5, 6), *((4, y) for y in range(6, 2, -1)), *((x, 2) for x in range(4, 11)), (10, 3)]


def keep(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        IMAGES / f"{name}.png", optimize=True
    )


def readmes_tree() -> Path:
    text = re.findall(
        r"(?s)```yaml\n# mate.yaml\n(.*?)```", (ROOT / "README.md").read_text("utf-8")
    )
    Path("mate.yaml").write_text(text[0], encoding="utf-8")
    return Path("mate.yaml")


def window_on(match: Match, *overlays: Overlay) -> Window:
    return Window(pygame.Surface(USUAL_SIZE), lambda: match, overlays)


def advance(window: Window) -> None:
    """One tick, however long its training takes. Only a breakpoint leaves the window paused."""
    assert not window.match.over, "the match ended before the moment that was wanted"
    window.pace.paused = False
    window._tick()


def drawn(window: Window, ticks: int = 1) -> Image.Image:
    surface = pygame.Surface(USUAL_SIZE)
    window.draw(surface, ticks / window.match.game.ticks_per_second)
    return Image.frombytes("RGB", USUAL_SIZE, pygame.image.tobytes(surface, "RGB"))


def still(name: str, setup: Setup, seconds: int, is_apt: Test, *overlays: Overlay) -> None:
    """The first moment after `seconds` at which `is_apt(window)`."""
    with Match(setup, Path("still.trace")) as match:  # a heat map needs the trace
        rate, window = match.game.ticks_per_second, window_on(match, *overlays)
        while match.ticks < seconds * rate or not is_apt(window):
            advance(window)
            if match.ticks % rate == 0:
                drawn(window, rate)  # notices fade only as frames are drawn
        drawn(window)
        keep(drawn(window), name)


def doing(*actions: str) -> Test:
    return lambda window: any(each.action in actions for each in window.match.party.companions)


def towers() -> None:
    still("towers", Setup(load("towers"), seed=1), 240, doing("build_tower"))


def caves() -> None:
    still("caves", Setup(load("caves"), seed=1), 120, doing("attack"))


def turret() -> None:
    still("turret", Setup(load("turret"), "siege"), 20, doing("fire"))


def live_tree() -> None:
    setup = Setup(load("lessons/9-places"), player="waller")
    still(
        "live-tree", setup, 45, lambda window: window.pace.paused, Inspector(["stand by/do: move"])
    )


def pattern() -> None:
    """The player's clicks are scripted, and the companion is the README's."""
    Path("yard.yaml").write_text(YARD, encoding="utf-8")
    frames, step = [], 4
    with Match(Setup(load(readmes_tree()), "yard.yaml", player=None, companions=1)) as match:
        window = window_on(match)
        for x, y in BEGUN_RING:
            window.send({"kind": "order", "action": "build_wall", "x": x, "y": y})
        while match.ticks < 290:
            for _ in range(step):
                advance(window)
            left, top, width, height = window.ui.pixels(window.hud.map_area)
            frames.append(drawn(window, step).crop((left, top, left + width, top + height - HINT)))
    frames = [
        each.resize((832, each.height * 832 // each.width), Image.Resampling.LANCZOS)
        for each in frames
    ]
    colours = frames[len(frames) // 2].quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=colours, dither=Image.Dither.NONE) for each in frames)
    first.save(IMAGES / "pattern.gif", save_all=True, append_images=rest, duration=100, loop=0)


@contextlib.contextmanager
def browsing(address: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(address)
        page.wait_for_selector('.world canvas:not([data-tick=""])[data-tick]')
        yield page
        page.wait_for_timeout(1500)  # for the tree to glide into place
        page.screenshot(path="page.png")


def viewer() -> None:
    """The run in debugging.md, as a companion last builds what the classifier chose."""
    for command in ("run towers --seconds 120 --trace town.trace", "view town.trace --out t.html"):
        subprocess.run([*PARDNER, *command.split()], check=True, capture_output=True)
    with Trace("town.trace") as trace:
        intents = [note for note in trace.notes() if note["kind"] == "intent"]
    built = [each for each in intents if "build" in each["action"] and not each.get("refused")]
    last = [each for each in built if each.get("plan", {}).get("source") == "classifier"][-1]
    with browsing(f"{Path('t.html').resolve().as_uri()}#tick={last['tick']}&agent={last['agent']}"):
        pass
    keep(Image.open("page.png"), "viewer")


def editor() -> None:
    command = [*PARDNER, "edit", readmes_tree(), "--player=waller", "--seconds=90", "--no-browser"]
    branch = ".canvas .node:has(.name:text-is('finishing your pattern'))"
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            with browsing(re.findall(r"http://\S+", server.stderr.readline())[0]) as page:
                page.wait_for_selector(".news:has-text('Score')")
                page.click(branch)
                page.fill(".form textarea[aria-label='if']", "gold > 200 and not told_off")
                page.click(".brand")
                page.wait_for_selector(".news:has-text('Run 2'):has-text('Score')")
                page.click(".difference")
                page.click(branch)
        finally:
            server.terminate()
    keep(Image.open("page.png"), "editor")


def meadow_command() -> list[str]:
    """Runs a copy of Meadow, with a scripted player."""
    project = shutil.copytree(ROOT / "integrations/godot", "meadow", dirs_exist_ok=True)
    posing = shutil.copytree(HERE, "meadow/addons/posing", dirs_exist_ok=True)
    settings = Path(project, "project.godot")
    text = settings.read_text("utf-8").replace(
        'party.tscn"', 'party.tscn"\nBot="*res://addons/posing/gardening.gd"'
    )
    settings.write_text(
        text.replace('plugin.cfg"', 'plugin.cfg", "res://addons/posing/plugin.cfg"'), "utf-8"
    )
    keys = "".join(f'{key}=""\n' for key in ("name", "description", "author", "version"))
    Path(posing, "plugin.cfg").write_text(f'[plugin]\n{keys}script="debugging.gd"', "utf-8")
    command = ["godot", "--path", project, "--audio-driver", "Dummy"]
    subprocess.run([*command, "--headless", "--import"], check=True, capture_output=True)
    return [*command, "--position", "0,0"]


@contextlib.contextmanager
def running(*command: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that waits until the program prints a line."""

    def wait_for(word: str) -> None:
        assert program.stdout and any(line.strip() == word for line in program.stdout)

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            yield wait_for
        finally:
            program.terminate()


def meadow() -> None:
    with running(*meadow_command(), "--", "pose") as wait_for:
        wait_for("POSED")
        keep(ImageGrab.grab((0, 0, 960, 624)), "meadow")


def godot_debugger() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"tcp://127.0.0.1:{free.getsockname()[1]}"
    godot, editing = meadow_command(), ["--editor", "--resolution", "1600x1000"]
    with running(*godot, *editing, "--debug-server", address) as wait_for:
        wait_for("READY")
        over_the_scene = ["--position", "470,110", "--resolution", "680x442"]
        with running(*godot, *over_the_scene, "--remote-debug", address):
            wait_for("POSED")
            keep(ImageGrab.grab(), "godot-debugger")


PICTURES = (pattern, towers, caves, turret, live_tree, viewer, editor, meadow, godot_debugger)

if __name__ == "__main__":
    by_name = {make.__name__.replace("_", "-"): make for make in PICTURES}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        homes = ("PARDNER_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
        os.environ |= dict.fromkeys(homes, folder)
        os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        for name in sys.argv[1:] or by_name:
            by_name[name]()
