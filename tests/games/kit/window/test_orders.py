import string

import pygame
import pytest

from pardner import load
from pardner.behaviours.sections.orders import key_owner
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Window

TREE = """
game: {game}
orders:
  hold: {{key: h, at: place, reply: Holding.}}
  follow: {{key: f}}
  wave: {{key: w}}
tree:
  selector:
    - {{while: order.name == hold, sequence: [{{do: move, at: order.place}}, wait: 60]}}
    - {{while: known(order.name), wait: 60}}
    - wait: 1
"""
LEVEL = """
game: towers
arrivals: {first: 0, every: 0.1}
companions: [{name: Ann}, {name: Ben}]
map: |
  H.......,E
  T..P....,E
  Q.......,E
"""


@pytest.fixture
def person(drive, write, tmp_path):
    tree, level = write("pal.yaml", TREE.format(game="towers")), write("level.yaml", LEVEL)
    setup = Setup(load(tree), level=str(level), player=None)
    with Match(setup, tmp_path / "run.trace") as match:
        person = drive(lambda surface: Window(surface, lambda: match))
        person.until(lambda: len(match.party.companions) == 2)
        yield person


def orders(person):
    person.ticks(1)
    return [each.order for each in person.match.party.companions]


def test_a_key_tells_everyone_and_one_of_them_answers(person):
    person.press(pygame.K_f)
    assert orders(person) == ["follow", "follow"]
    assert "OK." in [each.speech for each in person.match.party.companions]
    assert person.window.hud.orders.labels == {"Ann": "Follow", "Ben": "Follow"}


def test_the_click_that_places_an_order_does_nothing_else(person):
    person.press(pygame.K_p, pygame.K_h)
    assert not person.window.hud.helping
    person.post(pygame.MOUSEBUTTONDOWN, pos=person.pixel((6, 2)), button=pygame.BUTTON_LEFT)
    order = {"kind": "companion_order", "order": "hold", "to": None, "at": [6, 2]}
    assert person.window.pending == [order] and not person.window.buttons


def test_a_place_off_the_map_is_not_taken_and_escape_cancels(person):
    person.press(pygame.K_h)
    person.click((3, -1))
    assert person.window.hud.orders.picking
    person.press(pygame.K_ESCAPE)
    assert orders(person) == [None, None] and not person.window.hud.helping


def test_the_menu_tells_one_companion_and_calls_an_order_off(person):
    person.click("Ben's card")
    person.click("Follow")
    assert orders(person) == [None, "follow"]
    person.hover((6, 2))
    person.press(pygame.K_o, pygame.K_1, pygame.K_h, pygame.K_h)
    assert orders(person) == ["hold", "follow"]
    person.press(pygame.K_o, pygame.K_2, pygame.K_BACKSPACE)
    assert orders(person) == ["hold", None]


def test_a_key_of_the_game_s_gives_its_order_only_in_the_menu(person, pardner, tmp_path):
    person.press(pygame.K_w)
    assert orders(person) == [None, None]
    person.press(pygame.K_o, pygame.K_w)
    assert orders(person) == ["wave", "wave"]
    [warning] = pardner("check", tmp_path / "pal.yaml", "--json").json
    assert (warning["code"], warning["line"]) == ("key-taken", 5)


def test_a_replay_keeps_the_orders(person, pardner, tmp_path):
    person.press(pygame.K_h)
    person.click((6, 2))
    person.ticks(10)
    person.click("Orders")
    person.click("As you were")
    person.ticks(3)
    person.match.close()
    again = tmp_path / "again.trace"
    assert pardner("replay", tmp_path / "run.trace", "--trace", again, "--json").json["same"]
    told = pardner("trace", again).out
    assert "Ben is given the order hold at (6, 2)" in told and "Ben starts move at (6, 2)" in told
    assert "Ann is let off the order hold" in told


@pytest.mark.parametrize("game", ["towers", "caves", "turret"])
def test_a_key_that_is_said_to_be_free_does_nothing_in_the_game(open_window, game):
    person = open_window(f"{game}/idle")
    window, keys = person.window, string.ascii_lowercase.replace("h", "") + string.digits
    window.screen.inputs()
    for key in (each for each in keys if not key_owner(each, person.match.game)):
        event = pygame.event.Event(pygame.KEYDOWN, key=ord(key))
        assert not (window.hud.handle(event, True) or window.screen.handle(event)), key
        assert not (window.pending or window.screen.inputs()), key
