"""The player's slider, and the words that they read of a companion."""

import pygame
import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup

TREE = """
game: towers
variables: {independence: 0.4}
tree:
  selector:
    - name: aggression
      selector:
        - {name: on my own, if: independence > 0.5, sequence: [{do: mine}]}
        - {name: waiting for you, wait: 0.2}
"""


@pytest.fixture
def person(open_window, write):
    return open_window(load(write("pal.yaml", TREE)))


def values(match):
    return [each.variables["independence"] for each in match.party.companions]


def test_the_slider_holds_for_companions_who_join_later_and_in_a_save(person):
    person.press(pygame.K_RIGHTBRACKET, pygame.K_RIGHTBRACKET)
    person.ticks(2)
    saved = Setup(person.match.setup.tree, player=None, save=person.match.save())
    with Match(saved, headless=True) as again:
        while not again.party.companions:
            again.step()
        assert values(again) == [0.6]


def test_a_change_shows_in_what_they_say_they_are_doing(person):
    person.until(lambda: person.match.party.companions)
    [ada] = person.match.party.companions
    person.ticks(1)
    assert ada.purpose == "waiting for you"
    person.press(pygame.K_p)
    person.click("Independence")
    assert person.window.pending == [{"kind": "independence", "value": 0.5}]
    person.press(pygame.K_RIGHTBRACKET, pygame.K_p)
    person.ticks(3)
    assert (ada.branch, ada.purpose, ada.action) == ("aggression", "on my own", "mine")


def test_a_tree_without_the_variable_has_no_slider(open_window):
    person = open_window()
    person.press(pygame.K_RIGHTBRACKET)
    assert not person.shows("Independence") and not person.window.pending
    with pytest.raises(ValueError, match="no tree has"):
        person.match.party.independence = 1


def test_what_they_say_does_not_blink_between_two_jobs(person):
    person.until(lambda: person.match.party.companions)
    [ada] = person.match.party.companions
    said = set()
    for _ in range(20):
        person.match.step()
        said.add(ada.purpose)
    assert said == {"waiting for you"}


def test_a_plate_does_not_say_idle_while_they_wait_their_turn_to_ask(open_window, write):
    tree = """
        game: towers
        asks_per_tick: 1
        learners: {habits: {classifier: knn}}
        tree:
          selector:
            - sequence: [%s, check: false]
            - {name: for us all, do: mine}
          reactive: false
    """
    asks = ", ".join(["{ask_learned_classifier: habits, result: success}"] * 7)
    person = open_window(load(write("pal.yaml", tree % asks)))
    person.until(lambda: person.match.party.companions)
    [ada] = person.match.party.companions
    person.until(lambda: ada.action)
    seen = set()
    for _ in range(250):
        person.ticks(1)
        seen.add((ada.action, person.window.hud.doing(ada)))
    assert seen == {("mine", "mining gold"), (None, "mining gold")}
