import time

import pygame
import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.window import Window
from pardner.learners import Profiles

TREE = """
game: towers
learners: {habits: {classifier: knn, retrain_every: 1}, spots: {placer: auto}}
tree:
  selector:
    - sequence: [ask_learned_classifier: habits, pick_location: spots, perform]
    - wait: 0.5
"""
LEVEL = """
game: towers
gold: 5000
arrivals: {first: 0, every: 0.1}
companions: [{name: Ann}]
map: |
  H...........,E
  T..P........,E
  Q...........,E
  ............,E
  ............,E
"""


@pytest.fixture
def taught(drive, write, tmp_path):
    """A person who has built six walls, with the page open."""
    level = str(write("level.yaml", LEVEL))
    setup = Setup(load(write("pal.yaml", TREE)), level=level, player=None, profile="kit")
    with Match(setup, tmp_path / "run.trace") as match:
        person = drive(lambda surface: Window(surface, lambda: match))
        person.press(pygame.K_2)
        for x in range(3, 9):
            person.click((x, 0))
        person.ticks(1)
        while match.party.history.counts().get("build_wall", 0) < 6 and match.ticks < 400:
            match.step()
        play(match, 30)
        assert match.party.companions[0].action == "build_wall"
        person.press(pygame.K_j)
        settle(person)
        yield person


def play(match, ticks):
    for _ in range(ticks):
        match.step()


def settle(person):
    deadline = time.monotonic() + 60
    while not person.shows("Forget this") and time.monotonic() < deadline:
        time.sleep(0.02)
        person.frame(0.1)


def forget_walls(person):
    count = person.match.party.history.counts()["build_wall"]
    [first, *_] = (each for each in person.window.ui.controls if each.name == "Forget this")
    person.post(pygame.MOUSEBUTTONDOWN, pos=first.area.center, button=pygame.BUTTON_LEFT)
    person.click(f"Forget {count} moves")
    person.until(lambda: not person.window.pending)


def test_the_match_waits_and_a_double_click_forgets_nothing(taught):
    ticks, count = taught.match.ticks, len(taught.match.party.history)
    pixel = taught.pixel("Forget this")
    for _ in range(2):
        taught.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
    taught.frame(0.1)
    assert (taught.match.ticks, len(taught.match.party.history)) == (ticks, count)


def test_what_is_forgotten_is_not_done_saved_or_lost_to_a_replay(taught, pardner, tmp_path):
    match = taught.match
    forget_walls(taught)
    forgot = match.ticks
    taught.press(pygame.K_ESCAPE)
    play(match, 80)
    match.close()
    assert "build_wall" not in Profiles().load("kit").history("towers").counts()
    again = tmp_path / "again.trace"
    assert pardner("replay", tmp_path / "run.trace", "--trace", again, "--json").json["same"]
    told = pardner("trace", again, "--from", forgot - 1).out
    assert "Demonstrations are forgotten" in told and "Ann starts build_wall" not in told


def test_forgetting_after_the_end_reaches_the_profile(taught):
    taught.match.stop()
    forget_walls(taught)
    taught.match.close()
    assert "build_wall" not in Profiles().load("kit").history("towers").counts()


def test_a_job_is_stopped_by_a_key_and_that_is_taken_back_on_the_page(taught, pardner, tmp_path):
    match, party = taught.match, taught.match.party
    place = party.companions[0].place
    taught.press(pygame.K_ESCAPE)
    taught.press(pygame.K_BACKSPACE)
    taught.until(lambda: party.corrections)
    assert [(each.who, each.how, each.place) for each in party.corrections] == [
        ("Ann", "stopped", place)
    ]
    taught.press(pygame.K_j)
    settle(taught)
    taught.click("Take it back")
    taught.until(lambda: not party.corrections)
    settle(taught)
    taught.click("Building a wall")
    taught.until(lambda: party.banned == ("build_wall",))
    match.close()
    assert Profiles().load("kit").bans("towers") == ("build_wall",)
    assert pardner("replay", tmp_path / "run.trace", "--json").json["same"]


def test_a_rewind_takes_a_correction_and_a_ban_out_of_the_profile(taught):
    match, window = taught.match, taught.window
    taught.press(pygame.K_ESCAPE)
    ticks = match.ticks
    window.send({"kind": "correct", "companion": "Ann"})
    window.send({"kind": "never", "action": "mine"})
    taught.until(lambda: match.party.corrections)
    match.save()
    assert len(Profiles().load("kit").corrections("towers")) == 1
    window.rewind(ticks)
    match.close()
    profile = Profiles().load("kit")
    assert (profile.corrections("towers"), profile.bans("towers")) == ([], ())
    assert len(profile.history("towers")) == len(match.party.history)
