"""Panels take turns to be drawn, and a person must never be able to tell."""

import pygame
import pytest

from pardner.games.kit.window import display

FRAME = 1 / 60


def outside_the_map(window):
    picture = display.current().copy()
    picture.fill("black", window.ui.pixels(window.hud.map_area))
    return pygame.image.tobytes(picture, "RGB"), [each[:2] for each in window.ui.controls]


def is_up_to_date(person):
    shown = outside_the_map(person.window)
    person.window.draw(display.current())
    return shown == outside_the_map(person.window)


def post(kind, **fields):
    pygame.event.post(pygame.event.Event(kind, fields))


@pytest.fixture
def person(open_window):
    person = open_window()
    person.window.pace.paused = True
    for _ in range(5):
        person.frame(FRAME)
    return person


def test_a_change_shows_within_a_tenth_of_a_second(person):
    person.match.world.lives -= 1
    for _ in range(6):
        person.frame(FRAME)
    assert is_up_to_date(person)


@pytest.mark.parametrize("speed", [1, 2, 4, 16])
def test_the_dock_is_drawn_about_ten_times_a_second_and_its_kept_controls_stay(person, speed):
    window, calls = person.window, []
    draw_dock = window.screen.draw_dock
    window.screen.draw_dock = lambda ui, area: calls.append(draw_dock(ui, area))
    window.pace.paused, window.pace.speed = False, speed
    for _ in range(60):
        person.frame(FRAME)
        assert person.shows("Tower")
    assert 10 <= len(calls) <= 20


@pytest.mark.parametrize("key", [pygame.K_1, pygame.K_m, pygame.K_l])
def test_a_key_shows_in_the_same_frame(person, key):
    before = outside_the_map(person.window)
    post(pygame.KEYDOWN, key=key)
    person.frame(FRAME)
    assert outside_the_map(person.window) != before
    assert is_up_to_date(person)


def test_a_highlight_follows_the_mouse_from_frame_to_frame(person):
    for target in ("Help", "Wall", "Accept all", (5, 5)):
        post(pygame.MOUSEMOTION, pos=person.pixel(target))
        person.frame(FRAME)
        assert is_up_to_date(person)


def test_a_new_size_shows_in_the_same_frame(person):
    pygame.display.set_mode((1000, 700), pygame.RESIZABLE)
    person.frame(FRAME)
    assert is_up_to_date(person)


def test_after_a_restart_the_buttons_belong_to_the_new_match(person):
    person.window.restart()
    person.frame(FRAME)
    person.click("4×")
    assert person.window.pace.speed == 4
