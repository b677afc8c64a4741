"""`resume` on a sequence."""

import pytest

ERRAND = """
    tree:
      selector:
        - {wait: 9, while: raining}
        - parallel:
            - name: errand
              %s
              sequence: [check: gold > 0, do: rest, check: season == spring, do: sow, do: water]
"""
CLAIMED = """
    tree:
      selector:
        - {wait: 9, while: raining}
        - resume: true
          sequence: [{propose: chase, at: foe}, claim, do: rest, perform]
        - wait: 9
"""


def pause(game, ticks, hand=None, **meanwhile):
    facts = (hand or game.hand).facts
    facts.raining = True
    game.tick(ticks)
    vars(facts).update(meanwhile, raining=False)
    game.tick()


def told(game):
    return [note["reason"] or "resumed" for note in game.notes("resume")]


@pytest.mark.parametrize(
    ("keys", "away", "action", "notes"),
    [
        ("resume: true", 50, "sow", ["resumed"]),
        ("resume: 2s", 20, "sow", ["resumed"]),
        ("resume: 2s", 21, "rest", ["it was away for longer than 2s"]),
        ("resume: no", 1, "rest", []),
    ],
)
def test_it_goes_on_from_the_child_that_was_cut_short(farm, keys, away, action, notes):
    game = farm(ERRAND % keys)
    game.tick(3)
    pause(game, away)
    assert game.hand.actions == ["rest", "sow", action]
    assert told(game) == notes


def test_its_opening_guards_are_tested_again(farm):
    game = farm(ERRAND % "resume: true")
    game.tick(3)
    pause(game, 1, season="winter")
    pause(game, 1, season="spring", gold=0)
    game.hand.facts.gold = 1
    game.tick()
    assert game.hand.actions == ["rest", "sow", "sow", "rest"]
    assert told(game) == ["resumed", "'check: gold > 0' no longer holds"]


def test_success_starts_it_afresh(farm):
    game = farm(ERRAND % "resume: true")
    game.tick(3)
    pause(game, 1)
    game.tick(5)
    assert game.hand.actions == ["rest", "sow", "sow", "water", "rest"]


@pytest.mark.parametrize(
    ("modifier", "action"), [("while: not raining", "sow"), ("until: raining", "rest")]
)
def test_its_own_while_pauses_it_but_until_ends_it(farm, modifier, action):
    game = farm(f"tree: {{sequence: [do: rest, do: sow], resume: true, {modifier}}}")
    game.tick(3)
    pause(game, 2)
    assert game.hand.actions[-1] == action


def test_starting_over_starts_those_inside_it_over(farm):
    inner = "{sequence: [do: rest, do: sow], resume: true}"
    game = farm(f"tree: {{sequence: [{inner}], resume: 1s, while: not raining}}")
    game.tick(3)
    pause(game, 5)
    pause(game, 15)
    assert game.hand.actions == ["rest", "sow", "sow", "rest"]


@pytest.mark.parametrize("is_taken", [False, True])
def test_the_plan_and_its_claim_are_taken_up_again_if_they_are_free(farm, is_taken):
    game, foe = farm(CLAIMED), farm.Foe((3, 3))
    game.hand.facts.foe = foe
    game.tick(3)
    game.hand.facts.raining = True
    game.tick()
    game.hand.facts.raining, game.hand.facts.foe = is_taken, None
    game.join("Bo")
    game.hands["Bo"].facts.foe = foe
    game.tick()
    game.hand.facts.raining = False
    game.tick()
    assert (game.hand.actions.count("chase"), game.hands["Bo"].actions) == (
        (1, ["rest"]) if is_taken else (2, [])
    )
    assert told(game) == ["Bo has claimed chase meanwhile" if is_taken else "resumed"]


def test_a_reactive_sequence_cannot_resume(problems):
    [problem] = problems("tree: {sequence: [wait: 1], reactive: true, resume: true}")
    assert "can't resume" in problem.message
