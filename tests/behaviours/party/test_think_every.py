import json

import pytest

from pardner.behaviours.party.party import runtime_of
from pardner.engine.trace import Trace
from pardner.studio.why import Story

COUNTING = """
    think_every: 0.5s
    variables: {thoughts: 0, bites: 0}
    orders: {hold: {}}
    events: [{event: bitten, if: event.foe == me.name, set: {bites: bites + 1}}]
    background: [set: {thoughts: thoughts + 1}]
    tree:
"""


def thinking(game, ticks):
    """For each tick, the initials of those who thought."""
    found = []
    for _ in range(ticks):
        before = [each.variables["thoughts"] for each in game.party.companions]
        game.tick()
        pairs = zip(game.party.companions, before, strict=True)
        found.append("".join(pal.name[0] for pal, was in pairs if pal.variables["thoughts"] > was))
    return found


def test_companions_think_as_they_join_and_then_take_turns(farm):
    game = farm(f"{COUNTING}      wait: 60", companions=3)
    assert thinking(game, 8) == ["ABC", "B", "C", "", "", "A", "B", "C"]


def test_an_order_or_an_event_that_it_takes_wakes_it_for_two_ticks(farm):
    game = farm(f"{COUNTING}      selector: [on_event: dawn, wait: 60]", companions=2)
    game.tick(2)
    game.party.event("bitten", foe="Bo")
    assert thinking(game, 5) == ["B", "B", "", "A", "B"]
    game.party.order("hold", to="Ada")
    assert thinking(game, 5) == ["A", "A", "", "A", "B"]
    game.party.event("dawn")
    assert thinking(game, 3) == ["AB", "AB", ""]
    assert [note["cause"] for note in game.notes("woke")] == ["bitten", "an order", "dawn", "dawn"]


def test_jobs_follow_each_other_as_closely_as_ever_and_go_on_between_thoughts(farm):
    tree = "tree: {sequence: [do: rest, do: shout]}"
    slow, usual = farm(f"think_every: 5s\n{tree}"), farm(tree)
    for _ in range(20):
        assert slow.tick() == usual.tick()
        assert (slow.ada.action, slow.hand.actions) == (usual.ada.action, usual.hand.actions)
    assert len(slow.hand.actions) == 8


def test_an_answer_wakes_the_one_who_asked(farm):
    game = farm("think_every: 5s\ntree: {sequence: [propose: rest, ask_player, perform]}")
    game.tick(3)
    game.party.answer(game.party.requests[0].id, "yes")
    game.tick()
    assert game.hand.actions == ["rest"]


@pytest.mark.parametrize("seed", range(12))
def test_a_load_at_any_tick_goes_on_as_the_unbroken_run(farm, random_tree, seed):
    text = json.dumps(json.loads(random_tree(seed)) | {"think_every": "0.4s"})
    whole, loaded = farm(text, companions=2, seed=seed), farm(text, companions=2, seed=seed)
    for tick in range(30):
        if tick % 9 == 4:
            for game in (whole, loaded):
                game.party.event("dawn")
        # The farm's jobs start again on a load, so one is made only when there are none.
        if not any(job.running for hand in whole.hands.values() for job in hand.jobs):
            loaded.party.restore(json.loads(json.dumps(loaded.party.save())))
        for game in (whole, loaded):
            game.tick()
        seen = [
            [(each.variables, each.rng.getstate()) for each in runtime_of(game.party).agents]
            for game in (whole, loaded)
        ]
        assert seen[0] == seen[1] and whole.hand.actions == loaded.hand.actions


def test_why_says_that_a_tick_shows_an_earlier_thought(farm):
    game = farm(f"{COUNTING}      wait: 60", companions=2)
    game.tick(2)
    game.party.order("hold", to="Bo")
    game.tick(3)
    game.party.close()
    with Trace(game.path) as trace:
        told = ["\n".join(Story(trace).explain(tick, "Bo").sentences()) for tick in (3, 4)]
    assert "It was woken: an order.  [tick 2]" in told[0]
    assert "Its turns are ticks 1, 6, 11 and so on." in told[1] and "woken" not in told[1]


@pytest.mark.parametrize("written", ["300ms", "0.3", "0.3 s", "0.25s"])
def test_it_is_rounded_up_to_whole_ticks(tree, written):
    assert tree(f"Think Every: {written}\ntree: {{wait: 1}}").thinking_ticks == 3


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("time", "this must be a fixed time"),
        ("-1", "this must be from 0 to 60, not -1"),
        ("30%", "'%' is not a unit for this value"),
        ("", "this is empty, but needs a number"),
    ],
)
def test_a_wrong_time_is_refused_with_its_line(problems, written, message):
    [problem] = problems(f"tree: {{wait: 1}}\nthink_every: {written}")
    assert (problem.line, problem.message) == (2, message)
