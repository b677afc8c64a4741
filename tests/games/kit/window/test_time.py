import sys
import time

import pygame
import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Window
from pardner.games.kit.window.pace import TICK_BUDGET_SECONDS, Pace
from pardner.games.kit.window.playing import play


def headless_digest(**setup):
    with Match(Setup(tree=load("towers"), player="typical", seed=0, **setup)) as match:
        match.run()
        return match.result()["digest"]


def test_a_match_in_the_window_has_the_digest_of_the_same_match_headless(open_window):
    watcher = open_window("towers", player="typical", ticks=700)
    watcher.press(pygame.K_p, pygame.K_PERIOD, pygame.K_p)
    watcher.press(pygame.K_1)
    watcher.hover((6, 5))
    watcher.click("16×")
    watcher.ticks(300)
    watcher.resize((700, 500))
    watcher.until(lambda: watcher.match.over)
    assert watcher.match.party.companions[0].actions
    assert watcher.match.result()["digest"] == headless_digest(ticks=700)


def test_pause_step_and_help_hold_the_clock(open_window):
    person = open_window()
    person.press(pygame.K_p)
    start = person.match.ticks
    person.frame(0.1)
    person.press(pygame.K_PERIOD)
    person.frame(0.1)
    assert person.match.ticks == start + 1
    person.press(pygame.K_p, pygame.K_F1)
    held = person.match.ticks
    for _ in range(3):
        person.frame(0.1)
    assert person.match.ticks == held
    person.press(pygame.K_ESCAPE)
    person.frame(0.1)
    assert person.match.ticks > held


def test_the_speed_keys_stop_at_each_end(open_window):
    person = open_window()
    person.press(*[pygame.K_EQUALS] * 6)
    assert person.window.pace.speed == 16
    person.press(*[pygame.K_MINUS] * 6)
    assert person.window.pace.speed == 1


@pytest.mark.parametrize("speed", [1, 4, 16])
@pytest.mark.parametrize("ticks_per_second", [10, 30])
def test_a_second_of_frames_runs_a_second_of_ticks_times_the_speed(
    monkeypatch, speed, ticks_per_second
):
    monkeypatch.setattr(time, "perf_counter", lambda: 0)
    pace, ticks = Pace(ticks_per_second), []
    pace.speed, pace.between = speed, 0.5
    for _ in range(60):
        pace.run(1 / 60, lambda: True, lambda: ticks.append(1))
    assert len(ticks) == speed * ticks_per_second


def test_slow_ticks_are_not_made_up_for_later(monkeypatch):
    ticks = []
    monkeypatch.setattr(time, "perf_counter", lambda: len(ticks) * 2 * TICK_BUDGET_SECONDS)
    pace = Pace(10)
    pace.speed = 16
    for _ in range(50):
        pace.run(0.1, lambda: True, lambda: ticks.append(1))
    assert len(ticks) == 50
    monkeypatch.setattr(time, "perf_counter", lambda: 0)
    pace.run(0, lambda: True, lambda: ticks.append(1))
    assert len(ticks) == 51


def test_game_time_waits_for_a_late_model(open_window, monkeypatch):
    person = open_window()
    start = person.match.ticks
    with monkeypatch.context() as patched:
        patched.setattr(Match, "ready", False)
        for _ in range(6):
            person.frame(0.1)
    assert person.match.ticks == start
    person.frame(0)
    assert person.match.ticks == start + 1


def test_a_walker_is_drawn_between_its_last_two_ticks(open_window):
    person = open_window()
    person.hold(pygame.K_d)
    person.ticks(2)
    person.frame(0.05)
    figure = person.window.view.figures.by_id["player"]
    assert figure.before.x < figure.sprite.x
    assert figure.x == pytest.approx((figure.before.x + figure.sprite.x) / 2)


def test_the_end_screen_offers_a_new_match(open_window):
    person = open_window(ticks=3)
    first = person.match
    person.until(lambda: person.shows("Play again"))
    person.click("Play again")
    assert person.match is not first
    assert not person.shows("Play again")


def test_a_mistake_found_on_restarting_is_shown_until_it_is_mended(drive, tmp_path):
    file = tmp_path / "pal.yaml"
    file.write_text("game: towers\ntree: {do: mine}\n")
    person = drive(lambda surface: Window(surface, lambda: Match(Setup(load(file), player=None))))
    file.write_text("game: towers\ntree: {do: mime}\n")
    person.press(pygame.K_F2)
    stopped = person.match.ticks
    person.frame(0.1)
    assert [problem.line for problem in person.window.problems] == [2]
    assert person.match.ticks == stopped
    file.write_text("game: towers\ntree: {do: heal}\n")
    person.click("Try again")
    person.ticks(2)
    assert not person.shows("Try again")
    person.match.close()


def test_play_returns_a_timed_match_when_it_is_over_and_restores_the_interpreter(no_devices):
    interval, during = sys.getswitchinterval(), []

    def new_match():
        during.append(sys.getswitchinterval())
        return Match(Setup(tree=load("towers/idle"), player="typical", ticks=2))

    with play(new_match) as match:
        assert match.ticks == 2
    assert during[0] < interval == sys.getswitchinterval()


def test_the_menu_button_is_there_only_with_a_menu_to_go_to(drive):
    chosen = []
    with Match(Setup(load("towers/idle"))) as match:
        alone = drive(lambda surface: Window(surface, lambda: match))
        alone.press(pygame.K_F1)
        assert not alone.shows("Menu")
        person = drive(lambda surface: Window(surface, lambda: match, (), lambda: chosen.append(1)))
        person.press(pygame.K_F1)
        person.click("Menu")
    assert chosen
    assert not person.window.open
