"""The window, driven through pygame's own events with no display."""

import pytest

from pardner.games.kit.window import Window, display

# isort: split
import pygame

MAP = """
    ##############################
    #......T######################
    #.P..H..######################
    #...........................S#
    #......M######################
    ##############################
"""


class Seat:
    def __init__(self, play, surface):
        self.play, self.window = play, Window(surface, lambda: play.match)
        self.frames(1)

    def frames(self, count):
        """Each is one tick."""
        for _ in range(count):
            self.window.frame(0.1)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def tap(self, key):
        self.post(pygame.KEYDOWN, key=key)
        self.post(pygame.KEYUP, key=key)
        self.frames(1)

    def click(self, pixel):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=pixel, button=pygame.BUTTON_LEFT)
        self.frames(1)

    def pixel(self, *place):
        return self.window.view.camera.to_pixel(*place)

    def control(self, name):
        return next(each.area for each in self.window.ui.controls if each.name == name)

    def brightness(self, *place):
        return sum(display.current().get_at(self.pixel(*place))[:3])


@pytest.fixture
def seat(cave):
    with display.opened("test"):
        play = cave(MAP, "gold: 200\nwood: 60", companions=1)
        yield Seat(play, pygame.display.set_mode((720, 420)))


def test_a_tap_between_two_ticks_still_counts(seat):
    seat.tap(pygame.K_d)
    seat.tap(pygame.K_SPACE)
    seat.frames(3)
    assert seat.play.player.at == pytest.approx((2.45, 2)) and seat.play.player.struck_at


def test_a_click_knocks_and_e_works_on_what_is_at_hand(seat):
    seat.click(seat.pixel(5, 2))
    seat.frames(15)
    assert [each.name for each in seat.play.match.party.companions] == ["Ada"]
    seat.click(seat.pixel(6, 4))
    seat.frames(10)
    seat.tap(pygame.K_e)
    assert seat.play.player.action == "mine_gold"


def test_the_wall_tool_stays_in_hand_and_the_tower_tool_does_not(seat):
    seat.tap(pygame.K_2)
    seat.click(seat.pixel(3, 3))
    seat.frames(10)
    assert seat.window.screen.devices.tool == "build_wall"
    seat.click(seat.control("Tower").center)
    seat.click(seat.pixel(3, 1))
    seat.frames(22)
    assert seat.window.screen.devices.tool is None
    assert seat.play.demonstrated == ["build_wall", "build_tower"]


def test_a_click_on_the_dark_of_the_minimap_explores(seat):
    minimap = seat.control("Map")
    seat.click((minimap.right - 3, minimap.centery))
    assert seat.play.player.action == "explore"


def test_seen_ground_is_lit_remembered_ground_is_dim_and_the_rest_is_black(seat):
    lit = seat.brightness(3, 4)
    assert seat.brightness(15, 3) == 0
    seat.play.order("move", (9, 3))
    seat.play.order("move", (14, 3))
    seat.frames(10)
    assert 0 < seat.brightness(6, 1) < lit / 2 < seat.brightness(16, 3)


def test_the_hint_moves_off_a_name_plate(seat):
    seat.play.order("knock", (5, 2))
    seat.frames(1)
    hints, window = seat.window.screen.hints, seat.window
    before = hints.banner.copy()
    x, y = window.view.camera.to_place([each * window.ui.scale for each in before.center])
    seat.play.expedition.companions[0].at = x, y + 1
    seat.frames(3)
    plate = window.hud.plates.places["Ada"]
    assert before.colliderect(plate) and not hints.banner.colliderect(plate)
