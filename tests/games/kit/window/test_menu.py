import pygame
import pytest

from pardner import load
from pardner.engine.contract import Game
from pardner.games.kit.window import catalogue
from pardner.games.kit.window.menu import Choice, Menu, choose
from pardner.games.towers import GAME


@pytest.fixture
def menu(drive):
    return drive(lambda surface: Menu(surface, [Game("only_declared", object), GAME]))


def test_enter_plays_the_first_level_with_the_companion_tree(menu):
    menu.press(pygame.K_RETURN)
    assert menu.window.choice == Choice(GAME, "quick", "towers/companion", None)


def test_each_list_is_picked_with_the_mouse(menu):
    for name in ("classic", "mimic", "waller", "Watch"):
        menu.click(name)
    assert menu.window.choice == Choice(GAME, "classic", "towers/mimic", "waller")


def test_a_watcher_gets_the_bot_that_a_level_was_made_for(menu):
    for name in ("typical", "split-wall", "Watch"):
        menu.click(name)
    assert menu.window.choice.player == "architect"


@pytest.mark.parametrize("name", ["towers", "caves", "turret"])
def test_the_trees_on_offer_are_those_that_can_be_played(name):
    offered = {option.label for option in catalogue.trees(load(name).game)}
    assert offered - {"complement", "mimic"} == {"companion", "idle", "random"}


def test_closing_the_menu_chooses_nothing(menu):
    menu.post(pygame.QUIT)
    assert not menu.window.open
    assert menu.window.choice is None


def test_with_no_demo_there_is_nothing_to_choose(no_devices):
    assert choose([]) is None


def test_the_menu_opens_on_towers(pardner, monkeypatch):
    shown = []
    monkeypatch.setattr("pardner.games.kit.window.menu.choose", shown.extend)
    assert pardner("play").code == 0
    assert [game.name for game in shown] == ["towers", "caves", "turret"]
