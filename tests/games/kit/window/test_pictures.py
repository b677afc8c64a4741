import io
import itertools
import os
import random
import subprocess
import sys

import pygame
import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Look
from pardner.games.kit.window.hud.plates import free_place
from pardner.games.kit.window.pictures import screenshot, sprite_sheet
from pardner.games.kit.window.sounds import COMMON, Speaker, synthesise
from pardner.games.towers import GAME
from pardner.games.towers.screen.game_screen import TowersScreen

ART = TowersScreen.art
ENEMIES = ("zombie", "golem", "fire_spirit", "skeleton", "archer", "vampire", "wizard")
LOOKALIKES = {
    "enemies": [(kind, Look("walking")) for kind in ENEMIES],
    "towers": [("tower", Look(state)) for state in ("plain", "damage", "range", "slow", "area")],
    "people": [("player", Look()), *(("companion", Look(companion=n)) for n in range(3))],
}


def silhouette(kind, look):
    image, left, top = ART.picture(kind, look, 40)
    mask = pygame.mask.from_surface(image)
    pixels = itertools.product(*map(range, image.get_size()))
    return {(left + x, top + y) for x, y in pixels if mask.get_at((x, y))}


@pytest.mark.parametrize("group", LOOKALIKES)
def test_things_of_a_kind_differ_in_outline_and_not_only_in_colour(group):
    outlines = {each: silhouette(*each) for each in LOOKALIKES[group]}
    for (one, first), (other, second) in itertools.combinations(outlines.items(), 2):
        assert len(first & second) / len(first | second) < 0.9, (one, other)


@pytest.mark.parametrize("kind", ART.sprites)
def test_no_sprite_is_cut_off_by_the_edge_of_its_paper(kind):
    size, reach = 40, ART.sprites[kind].reach
    paper = pygame.Rect(0, 0, 0, 0).inflate(2 * reach * size - 2, 2 * reach * size - 2)
    for state in ("", "range", "mining", "down", "north west"):
        image, left, top = ART.picture(kind, Look(state, 0.25, companion=1), size)
        assert paper.contains(image.get_rect(topleft=(left, top))), state


def test_all_that_a_whole_match_shows_has_art_and_can_be_drawn(open_window):
    watcher = open_window(player="typical", companions=0)
    match, view, seen = watcher.match, watcher.window.view, set()
    while not match.over:
        match.step([])
        scene = match.scene
        assert {sprite.kind for sprite in scene.sprites} <= set(ART.sprites)
        assert {marker.kind for marker in scene.markers} <= set(ART.markers)
        if kinds := {effect.kind for effect in scene.effects} - seen:
            seen |= kinds
            view.take(scene)
            for _ in range(3):
                watcher.window.draw(pygame.display.get_surface(), 0.09)
    assert {"shot", "death", "leak"} <= seen <= set(ART.effects)
    assert set(match.scene.legend.values()) <= set(ART.tiles)


def test_the_sheet_holds_each_picture_where_its_index_says():
    sprites = {
        "golem": ("golem", Look("walking")),
        "second": ("companion", Look("idle", companion=1)),
        "plain": ("unknown", Look()),
    }
    png, index = sprite_sheet(GAME, ["grass"], sprites)
    sheet = pygame.image.load(io.BytesIO(png))
    assert list(index["pictures"]) == [*sprites, "grass/tile"]
    for entry in index["pictures"].values():
        box = pygame.Rect(entry["x"], entry["y"], entry["width"], entry["height"])
        assert sheet.subsurface(box).get_bounding_rect().size == box.size
        assert sheet.get_at((box.x - entry["left"], box.y - entry["top"])).a > 250


def test_a_screenshot_needs_no_display_and_leaves_the_match_alone(tmp_path):
    with Match(Setup(tree=load("towers/idle"), player="typical", ticks=50)) as match:
        match.run()
        before = match.result()
        screenshot(match, tmp_path / "last.png")
        assert match.result() == before
    assert not pygame.display.get_init()
    picture = pygame.image.load(tmp_path / "last.png")
    red, green, blue, _ = pygame.transform.average_color(picture, (300, 150, 400, 300))
    assert green > red > blue


def test_plates_never_overlap_while_there_is_room():
    area = pygame.Rect(0, 0, 900, 500)
    for seed in range(100):
        chance, taken = random.Random(seed), []
        x, y = chance.randint(-50, 950), chance.randint(-50, 550)
        for _ in range(8):
            wanted = pygame.Rect(x + chance.randint(-40, 40), y, chance.randint(60, 190), 32)
            place = free_place(wanted, wanted.move(0, 40), taken, area, None)
            assert area.contains(place)
            assert place.collidelist(taken) < 0
            taken.append(place)


def test_every_sound_is_audible_and_undistorted():
    for name, notes in {**COMMON, **TowersScreen.sounds}.items():
        loudest = max(map(abs, memoryview(synthesise(notes)).cast("h")))
        assert 500 < loudest < 16383, name


def test_mute_silences_the_speaker(open_window):
    person = open_window()
    speaker = person.window.speaker
    speaker.open({})
    person.press(pygame.K_m)
    speaker.play("ended")
    assert not pygame.mixer.get_busy()
    person.press(pygame.K_m)
    speaker.play("ended")
    assert pygame.mixer.get_busy()
    speaker.close()


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.open({})
    speaker.play("click")
    assert pygame.mixer.get_init() is None


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize(
    ("driver", "answer"), [({}, "False"), ({"SDL_VIDEODRIVER": "dummy"}, "True")]
)
def test_can_open_is_all_that_is_printed(driver, answer):
    code = "from pardner.games.kit.window.display import can_open; print(can_open())"
    bare = {"PATH": os.environ["PATH"], "PYTHONPATH": os.environ.get("PYTHONPATH", ""), **driver}
    done = subprocess.run(
        [sys.executable, "-P", "-c", code], env=bare, capture_output=True, text=True
    )
    assert done.stdout.split() == [answer]
