import random

import pygame
import pytest

from pardner.games.towers import GAME
from pardner.games.towers.screen.pointer import tip_at_pointer
from pardner.games.towers.screen.tools import TOOLS
from pardner.games.towers.world.people import Task

SITE = (4, 5)


@pytest.fixture
def person(open_window):
    return open_window(companions=0)


def finish_orders(person):
    world = person.match.world
    person.ticks(1)
    person.window.pace.speed = 4
    person.until(lambda: not world.player.task and not world.orders)
    person.window.pace.speed = 1


def tip(person):
    screen = person.window.screen
    return tip_at_pointer(person.window, screen.world, screen.devices)


@pytest.mark.parametrize("size", [(800, 600), (1600, 700)])
def test_a_click_builds_on_the_tile_under_the_mouse_at_any_size(person, size):
    person.resize(size)
    person.click("Tower")
    person.click(SITE)
    finish_orders(person)
    assert {tile: each.kind for tile, each in person.match.world.buildings.items()} == {
        SITE: "tower"
    }


def test_build_repair_and_upgrade_can_be_ordered_in_a_row_while_paused(person):
    person.press(pygame.K_p, pygame.K_1)
    person.click(SITE)
    person.click(SITE)
    person.press(pygame.K_6)
    person.click(SITE)
    person.press(pygame.K_p)
    finish_orders(person)
    tower = person.match.world.buildings[SITE]
    assert (tower.share, tower.speciality) == (1, "slow")


def test_a_quick_drag_lays_a_wall_with_no_gaps(person):
    person.press(pygame.K_2)
    person.drag((5, 3), (5, 7))
    finish_orders(person)
    assert set(person.match.world.buildings) == {(5, y) for y in range(3, 8)}


def test_a_right_click_cancels_an_order_and_then_puts_the_tool_down(person):
    world = person.match.world
    gold = world.gold
    person.press(pygame.K_1)
    person.click((18, 2))
    person.ticks(1)
    assert world.gold < gold
    person.click((18, 2), pygame.BUTTON_RIGHT)
    person.ticks(1)
    assert world.gold == gold
    assert person.window.screen.devices.tool
    person.click((18, 2), pygame.BUTTON_RIGHT)
    assert person.window.screen.devices.tool is None


def test_a_refused_tile_says_why_before_the_click_and_orders_nothing(person):
    road = (22, 5)
    person.press(pygame.K_1)
    person.hover(road)
    assert tip(person).warning == person.match.world.why_not("build_tower", road)
    person.click(road)
    assert person.window.pending == []


def test_an_upgrade_shows_what_it_would_change(person):
    person.press(pygame.K_1)
    person.click(SITE)
    finish_orders(person)
    person.press(pygame.K_5)
    world = person.match.world
    before, after = world.buildings[SITE].gun, world.gun_after("range_upgrade", SITE)
    assert f"Range from {before.range:g} to {round(after.range, 1):g}" in tip(person).text


def test_a_click_on_a_panel_never_reaches_the_map(person):
    person.press(pygame.K_1, pygame.K_F1)
    person.click(SITE)
    assert person.window.pending == []


def test_the_avatar_walks_while_a_key_is_held_and_stops_when_focus_is_lost(person):
    player = person.match.world.player
    start = player.x
    person.hold(pygame.K_d)
    person.ticks(8)
    person.post(pygame.WINDOWFOCUSLOST)
    person.ticks(5)
    stopped = player.x
    person.ticks(5)
    assert player.x == stopped > start + 1


def test_space_starts_the_waves(person):
    person.press(pygame.K_SPACE)
    person.ticks(2)
    assert person.match.world.waves.started


def test_the_hints_follow_what_the_player_has_done(person):
    hints = person.window.screen.hints
    assert "Press 1" in hints.hint.text
    person.press(pygame.K_1)
    site = hints.hint.tile
    person.click(site)
    finish_orders(person)
    assert "repair" in hints.hint.text
    assert hints.hint.tile == site
    person.click(site)
    finish_orders(person)
    assert "repair" not in hints.hint.text
    person.click("Hide hints")
    assert hints.hint is None


def test_a_watcher_gives_no_orders(open_window):
    watcher = open_window(player="typical", companions=0)
    watcher.press(pygame.K_q, pygame.K_SPACE)
    watcher.click("Mine")
    watcher.click(SITE)
    assert watcher.window.pending == []


def test_every_action_of_the_game_is_within_a_persons_reach():
    by_plain_click = {"move", "repair_wall", "repair_trench"}
    assert {tool.action for tool in TOOLS} | by_plain_click | {"wait"} == set(GAME.actions)
    assert len({tool.key for tool in TOOLS}) == len(TOOLS)
    assert not {tool.key for tool in TOOLS} & set("HPMYNBLK" + "WASDC")


@pytest.mark.parametrize("size", [(40, 30), (320, 900), (1500, 200), (900, 525)])
def test_a_person_who_presses_anything_breaks_nothing(open_window, size, monkeypatch):
    tasks, refunds, make = [], [], Task.__init__
    monkeypatch.setattr(Task, "__init__", lambda *given: tasks.append(given[0]) or make(*given))
    person, chance = open_window("towers/mimic"), random.Random(size[0])
    person.resize(size)
    person.window.pace.speed = 8
    world, show = person.match.world, person.match.world.show

    def note_refund(kind, at, to=None, text=""):
        if world.effects and world.effects[-1].kind == "demolished":
            refunds.append(int(text))
        show(kind, at, to, text)

    world.show = note_refund
    person.window.send({"kind": "order", "action": "build_tower", "x": SITE[0], "y": SITE[1]})
    person.until(lambda: SITE in world.buildings)
    keys = [*map(ord, "123456789rxqecwasdynblk. "), pygame.K_p, pygame.K_p, pygame.K_TAB]
    for _ in range(120):
        pixel = chance.randrange(-5, size[0] + 5), chance.randrange(-5, size[1] + 5)
        mouse = chance.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION))
        pygame.event.post(pygame.event.Event(mouse, pos=pixel, button=chance.choice((1, 1, 2, 3))))
        key = chance.choice((pygame.KEYDOWN, pygame.KEYUP))
        pygame.event.post(pygame.event.Event(key, key=chance.choice(keys)))
        person.frame(0.1)
    assert person.match.ticks > 0
    # No gold is made or lost by an order that is cancelled, refused or given twice.
    held = [*world.pending(), *(each.task for each in world.companions if each.task)]
    spent = sum(task.price for task in tasks if task in held or task.status == "success")
    assert spent > 0
    assert world.gold == world.level.gold + world.purse.earned + sum(refunds) - spent
