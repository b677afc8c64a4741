"""A plug-in's own kind of note, read back with no plug-in."""

import sys

import pytest
from playwright.sync_api import expect

from pardner import Note

PLUGIN = """
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from pardner import Note, Place, Plugin

class Dropped(Note, group="Circus", mark="flag", lane="Mishaps"):
    says = "{agent} drops {balls} <b>balls</b>{at}"
    balls: int
    place: Place

class Juggle(Behaviour):
    def __init__(self, name, companion):
        super().__init__(name)
        self.companion = companion
    def update(self):
        if self.companion.time in (0.3, 0.8):
            self.companion.note(Dropped(round(self.companion.time * 10), Place(1, 2)))
        return Status.FAILURE if self.companion.time == 0.8 else Status.RUNNING

PLUGIN = Plugin(leaves=[Juggle])
"""
SAID = "drops 3 <b>balls</b> at (1, 2)"


@pytest.fixture
def trace(record, write, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    plugin = write("circus.py", PLUGIN)
    trace = record("tree: {name: act, juggle: }", "--plugin", plugin, "--seconds", "2")
    plugin.unlink()
    return trace


def test_it_is_told_by_trace_and_by_why_while_its_leaf_runs(trace, pardner):
    assert f"tick 3 (0.3 s)  Ada {SAID}" in pardner("trace", trace).out
    told = {tick: pardner("why", trace, "--tick", tick).out for tick in (2, 5, 8, 9)}
    assert SAID in told[5] and "drops 8" in told[8]
    assert "drops" not in told[2] + told[9]
    assert SAID in pardner("why", trace, "--tick", 5, "--node", "act").out


def test_it_is_in_the_log_and_on_the_timeline(trace, view):
    page = view(trace)
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".names")).to_contain_text("Mishaps")
    page.get_by_label("Kind of entry").select_option("Circus")
    expect(page.locator(".entry")).to_have_count(2)
    page.locator(".entry", has_text=SAID).click()
    expect(page.locator("body")).to_have_attribute("data-tick", "3")
    expect(page.locator(".why")).to_contain_text(SAID)


@pytest.mark.parametrize(
    ("members", "options", "message"),
    [
        ({"says": "{agent} drops {balls}"}, {}, "says {balls}, which is no field"),
        ({"says": "{agent} drops {"}, {}, "names in braces"),
        ({"__annotations__": {"tick": int}}, {}, "can't be called 'tick'"),
        ({}, {"mark": "star"}, "one of dot, gem"),
    ],
)
def test_a_mistake_is_refused_as_the_kind_is_declared(members, options, message):
    with pytest.raises(TypeError, match=message):
        type("Dropped", (Note,), members, **options)


def test_a_kind_with_no_sentence_lists_its_fields(farm, pardner):
    class Hunch(Note):
        gold: int

    run = farm("tree: {wait: 1}")
    run.ada.note(Hunch(7))
    run.tick()
    run.party.close()
    assert "Ada notes Hunch: gold = 7" in pardner("trace", run.path).out
