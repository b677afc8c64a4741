from pathlib import Path

import pygame
import pytest

from pardner import load
from pardner.engine.contract import Game
from pardner.games import Playable
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import catalogue, display
from pardner.games.kit.window.menu import Choice, Menu, choose
from pardner.games.towers import GAME


@pytest.fixture
def menu(drive):
    return drive(lambda surface: Menu(surface, [Game("only_declared", object), GAME]))


def test_enter_plays_the_first_level_with_the_companion_tree(menu):
    menu.press(pygame.K_RETURN)
    assert menu.window.choice == Choice(GAME, "quick", "towers/companion", None)


def test_continue_is_offered_for_a_game_that_has_a_save(drive, menu):
    assert not menu.shows("Continue")
    save = Match(Setup(load("towers/idle"))).save()
    menu = drive(lambda surface: Menu(surface, [GAME], saves={"towers": save}))
    menu.click("Continue")
    assert menu.window.choice == Choice(GAME, None, "towers/idle", None, save)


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
    assert offered - {"mimic"} == {"companion", "idle", "random", "script"}


def test_closing_the_menu_chooses_nothing(menu):
    menu.post(pygame.QUIT)
    assert not menu.window.open
    assert menu.window.choice is None


def test_with_no_demo_there_is_nothing_to_choose(no_devices):
    assert choose([]) is None


def test_the_menu_opens_on_towers(pardner, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "pardner.games.kit.window.menu.choose", lambda games, *_: shown.extend(games)
    )
    assert pardner("play").code == 0
    assert [game.name for game in shown] == ["towers", "caves", "turret"]


def test_a_plug_ins_game_comes_first_and_is_played_with_the_tree_beside_it(pardner, monkeypatch):
    def press_enter_once(*given):
        monkeypatch.setattr("pardner.games.kit.window.menu.choose", lambda *_: None)
        with display.opened("test") as surface:
            menu = Menu(surface, *given)
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
            menu.frame(0)
        return menu.choice

    monkeypatch.setattr("pardner.games.kit.window.menu.choose", press_enter_once)
    duel = Path(__file__).parents[4] / "examples" / "duel" / "duel.py"
    played = pardner("play", "--plugin", duel, "--ticks", 1, "--json")
    assert played.json["game"] == "duel"


def test_a_game_is_listed_with_no_tree_and_starts_once_it_has_one(drive, write, monkeypatch):
    game = Game("mine", object, playable=lambda: Playable(print))
    monkeypatch.chdir(write("other.yaml", "game: towers\ntree: {wait: 1}").parent)
    write("broken.yaml", "game: [mine")
    write("pal.test.yaml", "game: mine\ntree: pal.yaml\ntests: []")
    menu = drive(lambda surface: Menu(surface, [game]))
    menu.press(pygame.K_RETURN)
    assert menu.shows("mine") and menu.window.open and not menu.shows("Play")

    write("trees/pal.YML", "Game: Mine\ntree: {wait: 1}")
    menu = drive(lambda surface: Menu(surface, [game]))
    menu.click("Play")
    assert menu.window.choice == Choice(game, None, str(Path("trees/pal.YML")), None)
