"""`resume` on a sequence."""

import json
import random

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


def test_only_what_has_steps_or_rounds_can_resume(problems):
    [problem] = problems("tree: {wait: 1, resume: true}")
    assert "can't resume" in problem.message


def test_a_subtree_keeps_its_fixed_arguments_and_its_outputs(farm):
    game = farm("""
        variables: {got: -1}
        subtrees:
          scout:
            params: {n: 0}
            outputs: {found: 0}
            tree:
              while: not raining
              resume: true
              sequence: [set: {found: 7}, do: rest, set: {found: found + n}]
        tree: {subtree: scout, fixed: {n: gold}, into: {found: got}, if: got < 0}
    """)
    game.tick()
    pause(game, 3, gold=1)
    game.tick(3)
    assert game.ada.variables["got"] == 107


def test_a_guard_on_a_fixed_argument_ends_the_errand(farm):
    game = farm("""
        subtrees:
          hunt:
            params: {prey: }
            tree:
              while: prey.health > 0
              resume: true
              sequence: [do: rest, {do: chase, at: prey}]
        tree: {subtree: hunt, fixed: {prey: foe}}
    """)
    game.hand.facts.foe = first = farm.Foe((1, 1))
    game.tick(3)
    first.health, game.hand.facts.foe = 0, farm.Foe((2, 2))
    game.tick(4)
    assert game.hand.started == [
        ("rest", None),
        ("chase", (1, 1)),
        ("rest", None),
        ("chase", (2, 2)),
    ]


def errand(rng, subtrees, depth=0):
    """Each sequence resumes, and each of its sums depends on all that came before."""
    name = f"s{len(subtrees)}"
    kind = rng.choice(["job", "sum"] if depth > 3 else ["job", "sum", "steps", "steps", "subtree"])
    if kind == "job" and depth:
        node = {"do": "rest"}
    elif kind == "sum" and depth:
        node = {"set": {"out": f"(out * 3 + arg + {rng.randrange(9)}) % 1009"}}
    elif kind == "subtree" and depth:
        subtrees[name] = {"params": {"arg": 0}, "outputs": {"out": 1}}
        subtrees[name]["tree"] = {"resume": True, "sequence": [errand(rng, subtrees, depth + 1)]}
        node = {"subtree": name, "fixed": {"arg": "out + sown"}, "into": {"out": "out"}}
    else:
        steps = [errand(rng, subtrees, depth + 1) for _ in range(rng.randint(2, 3))]
        node = {"resume": True, "sequence": [*steps, {"set": {"sown": "sown + 1"}}]}
    extras = {"repeat": 2, "retry": 2, "result": "success", "timeout": 999, "at_most": 1}
    return node | {key: value for key, value in extras.items() if rng.random() < 0.25}


@pytest.mark.parametrize("seed", range(30))
def test_an_interrupted_errand_ends_with_the_same_variables_as_an_unbroken_one(farm, seed):
    rng = random.Random(seed)
    subtrees = {"top": {"params": {"arg": 0}, "outputs": {"out": 1}}}
    subtrees["top"]["tree"] = errand(rng, subtrees)
    subtrees["top"]["tree"].pop("result", None)  # it would turn a pause into a success
    call = {"subtree": "top", "fixed": {"arg": "sown + 2"}, "into": {"out": "got"}}
    rng.choice([call, subtrees["top"]["tree"]])["while"] = "not known(order.name)"
    branches = [{"wait": 9, "while": "raining"}, call | {"if": "got < 0"}, {"wait": 9}]
    head = {"orders": {"hold": {}}, "variables": {"got": -1, "sown": 0}, "subtrees": subtrees}
    text = json.dumps(head | {"tree": {"selector": branches}})

    def ending(trouble):
        game = farm(text)
        while game.ada.variables["got"] < 0:
            assert game.party.ticks < 5000
            game.hand.facts.raining = rng.random() < trouble
            if game.ada.order or rng.random() < trouble / 2:
                game.party.order(rng.choice([None, None, "hold"]))
            if rng.random() < trouble / 8:
                assert game.party.restore(game.party.save()) == []
            game.tick()
        return game.ada.variables

    assert ending(0.2) == ending(0)
