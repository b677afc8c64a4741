import pygame
import pytest

from pardner import load

ASKER = """
game: towers
tree:
  sequence:
    - propose: build_wall
      at: place(8, 2 + me.index)
    - ask_player:
      patience: 60
    - perform
"""
TILE = (8, 2)


@pytest.fixture
def asked(open_window, tmp_path):
    """A person whom two companions have just asked."""
    (tmp_path / "asker.yaml").write_text(ASKER)
    level = (load("towers").game.playable().levels["quick"]).read_text()
    kept = [line for line in level.splitlines() if not line.startswith("arrivals")]
    (tmp_path / "soon.yaml").write_text("\n".join(["arrivals: {first: 0, every: 0.1}", *kept]))
    person = open_window(
        load(tmp_path / "asker.yaml"), level=str(tmp_path / "soon.yaml"), companions=2
    )
    person.until(lambda: len(person.match.party.requests) == 2)
    return person


def test_the_tile_asked_about_is_blue(asked):
    red, green, blue = asked.colour_at((TILE[0] - 0.42, TILE[1]))
    assert blue > green > red


def test_yes_builds_it(asked):
    asked.click("Yes")
    asked.until(lambda: TILE in asked.match.world.buildings)


def test_two_answers_in_one_tick_go_to_two_requests(asked):
    waiting = [request.id for request in asked.match.party.requests]
    asked.press(pygame.K_p, pygame.K_y, pygame.K_n, pygame.K_y)
    sent = [(each["request"], each["answer"]) for each in asked.window.pending]
    assert sent == list(zip(waiting, ["yes", "not_now"], strict=True))


def test_never_bans_until_the_ban_is_lifted(asked):
    party = asked.match.party
    asked.click("Never")
    asked.ticks(2)
    assert list(party.banned) == ["build_wall"]
    asked.click("Lift")
    asked.ticks(1)
    assert not party.banned
    assert not asked.shows("Lift")


def test_accept_all_switches_on_and_off(asked):
    party = asked.match.party
    asked.click("Accept all")
    asked.ticks(2)
    assert party.accept_all
    assert not party.requests
    asked.press(pygame.K_l)
    asked.ticks(1)
    assert not party.accept_all


def test_wait_a_bit_counts_down_on_its_button(asked):
    asked.click("Wait a bit")
    asked.ticks(1)
    assert asked.shows("Waiting 10")


def test_plates_of_companions_on_one_tile_do_not_overlap(asked):
    first, second, third = asked.window.hud.plates.places.values()
    assert first.collidelist([second, third]) < 0
    assert not second.colliderect(third)


def test_a_plate_says_idle_only_after_a_real_pause(asked):
    hud, first = asked.window.hud, asked.match.party.companions[0]
    asked.click("Yes")
    asked.until(lambda: first.action)
    working = hud.doing(first)
    asked.click("Wait a bit")
    asked.until(lambda: not first.action)
    assert hud.doing(first) == working
    asked.ticks(5)
    assert hud.doing(first) == "idle"
