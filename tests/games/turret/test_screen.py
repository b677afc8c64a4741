import pygame
import pytest

SCRIPT = """
script:
  - {ask: leader, seconds: 0.5}
  - {ask: tactics, seconds: 0.5}
  - {win: yes}
map: |
  fffffff
  fcfffff
  ffftfff
  fffffff
  pffffff
"""


@pytest.fixture
def lesson(open_window, write):
    driver = open_window("turret/companion", level=str(write("lesson.yaml", SCRIPT)))
    await_question(driver, "I will")
    return driver


def await_question(driver, answer):
    ui = driver.window.ui
    driver.until(lambda: any(each.name == answer and each.click for each in ui.controls))


def test_keys_and_buttons_move_crouch_fire_and_flag(open_window):
    driver = open_window("turret/idle")
    player = driver.match.world.player
    driver.hold(pygame.K_d)
    driver.ticks(20)
    driver.release(pygame.K_d)
    assert player.x > 4
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel((11, 11)), button=pygame.BUTTON_RIGHT)
    driver.ticks(1)
    assert player.crouched
    driver.click((20, 21))
    driver.ticks(30)
    assert (player.tally.shots, player.crouched) == (1, True)
    assert player.angle == pytest.approx(0, abs=0.05)
    driver.press(pygame.K_e)
    driver.ticks(1)
    assert player.mark == (20, 21)


def test_a_question_holds_time_until_a_button_answers_it(lesson):
    lesson.frame(1)
    assert lesson.match.ticks == 0
    lesson.click("My companion")
    lesson.ticks(1)
    assert lesson.match.party.opinion("leader") == 1.1
    assert lesson.match.world.player.fired_at < 0


def test_the_slider_moves_an_opinion_as_far_as_it_says(lesson):
    track = next(each.area for each in lesson.window.ui.controls if each.name == "slider")
    quarter = track.left + track.width // 4, track.centery
    lesson.post(pygame.MOUSEBUTTONDOWN, pos=quarter, button=pygame.BUTTON_LEFT)
    lesson.post(pygame.MOUSEBUTTONUP, pos=quarter, button=pygame.BUTTON_LEFT)
    lesson.click("Set it to 0.50")
    lesson.ticks(1)
    assert lesson.match.party.opinion("leader") == 0.5


def test_rewind_undoes_the_answers_from_that_question_on(lesson):
    def taught():
        return lesson.match.party.opinion("leader"), lesson.match.party.opinion("tactics")

    lesson.press(pygame.K_2)
    await_question(lesson, "Near me")
    asked_at, ada_at = lesson.match.ticks, lesson.match.world.companions[0].at
    lesson.press(pygame.K_1)
    lesson.ticks(30)
    assert taught() == (1.1, 0.9)
    lesson.press(pygame.K_BACKSPACE)
    await_question(lesson, "Near me")
    assert (lesson.match.ticks, lesson.match.world.companions[0].at) == (asked_at, ada_at)
    assert taught() == (1.1, 1)
    lesson.click("Leader")
    await_question(lesson, "I will")
    assert taught() == (1, 1)
