import time
from types import SimpleNamespace

import pytest

from pardner import Party, SimpleBody, load
from pardner.engine.trace import Trace
from pardner.studio.viewer import export
from pardner.studio.watch.following import _End, _Past
from pardner.studio.why import Story

TREE = """
variables: {laps: 0}
tree:
  sequence: [{set: {laps: laps + 1}}, {name: long errand, do: sow, at: "place(3, 4)"}]
"""


def until(is_so):
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def ticks_in(path):
    with Trace(path) as trace:
        return trace.ticks


def test_a_paused_games_last_tick_is_in_its_trace(farm, pardner):
    made = farm(TREE)
    for ticks in (91, 20):
        made.tick(ticks)
        until(lambda: ticks_in(made.path) == made.party.ticks)
        assert "sow at (3, 4)" in pardner("why", made.path, "--tick", made.party.ticks - 1).out
    assert len(made.steps()) == 111 and len(made.notes("intent")) == len(made.hand.jobs)


def test_the_end_of_a_long_run_still_knows_of_a_job_that_began_before_it(farm):
    made, past = farm(TREE), _Past()
    for _ in range(2):
        for _ in range(330):
            made.party.tick()
        until(lambda: ticks_in(made.path) == made.party.ticks)
        with Trace(made.path) as whole, _End(made.path, past) as end:
            assert 100 < end.ticks - end.first_tick <= 200 and export(end, {})
            ours, theirs = (Story(each).explain(end.ticks - 1, "Ada") for each in (end, whole))
            assert ours.sentences()[:2] == theirs.sentences()[:2]


def test_the_page_keeps_up_with_a_game_unless_the_past_is_being_looked_at(
    watch, page, tree, farm, tmp_path
):
    def shows(tick):
        page.wait_for_selector(f"body[data-tick='{tick}']", state="attached")

    def play(party, ticks):
        for _ in range(ticks):
            party.tick()
        page.get_by_text(f"at tick {party.ticks - 1}.").wait_for()

    path = tmp_path / "game.trace"
    page.goto(watch(path, "--follow", command="view").address)
    page.get_by_text("Waiting for the game").wait_for()
    with Party(tree(TREE, farm.game), (9, 9), trace=path) as party:
        party.join("Ada", SimpleBody(farm.Facts()))
        play(party, 30)
        shows(29)
        play(party, 90)
        shows(119)
        page.keyboard.press("Home")
        shows(0)
        play(party, 5)
        shows(0)
        page.keyboard.press("End")
        play(party, 5)
        shows(129)
    with Party(tree(TREE, farm.game), (9, 9), trace=path) as party:
        party.join("Ada", SimpleBody(farm.Facts()))
        play(party, 7)
        shows(6)


SHED = "game: shed\nfacts: {gold: number, dust: number}\nactions: {buy: {}}"
BUYER = "game: shed\ntree: {selector: [{do: buy, if: gold > %s}, wait: 0.1]}"


@pytest.mark.parametrize("command", ["watch", "edit"])
def test_each_save_is_run_against_a_recording(watch, write, tmp_path, command):
    write("shed.game.yaml", SHED)
    file, path, facts = write("pal.yaml", BUYER % 20), tmp_path / "a.trace", SimpleNamespace()
    with Party(load(file), (9, 9), trace=path) as party:
        party.join("Pip", SimpleBody(facts))
        for facts.gold in range(30):
            party.tick()
    watcher = watch(file, "--recording", path, command=command)
    assert watcher.next_news()["difference"]["text"] == "Every decision is as before."
    write("pal.yaml", BUYER % 10)
    found = watcher.next_news()["difference"]
    assert (found["tick"], found["now"]) == (11, "starts buy") and "gone otherwise" in found["text"]
    write("pal.yaml", BUYER % "dust")
    assert "reads 'dust', which" in watcher.next_news()["problems"][0]["text"]


def test_with_no_match_and_no_recording_edit_still_edits(watch, write, page):
    write("shed.game.yaml", SHED)
    watcher = watch(write("pal.yaml", BUYER % 20), command="edit")
    assert "add --recording TRACE" in watcher.next_news()["status"]
    page.goto(watcher.address)
    page.get_by_text("gold > 20").locator("visible=true").first.wait_for()
