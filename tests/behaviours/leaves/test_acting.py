"""Intents, jobs, channels, plans and claims."""

import pytest

from pardner import Place


def test_do_runs_until_the_job_ends(farm):
    game = farm("tree: {do: sow, at: well}")
    assert game.tick(2) == "rr"
    assert (game.ada.action, game.ada.place) == ("sow", (9, 9))
    assert game.tick() == "s"
    assert (game.ada.action, game.ada.actions) == (None, {"sow": 1})


def test_a_refusal_and_a_failed_job_give_the_games_reason(farm):
    game = farm("tree: {do: rest}")
    game.hand.refuses["rest"] = "too noisy"
    assert game.tick(2) == "rf"
    assert game.reason("do") == "too noisy"
    game = farm("tree: {do: rest}")
    game.tick()
    game.hand.jobs[0].fail("woken")
    assert (game.tick(), game.reason("do"), game.ada.actions) == ("f", "woken", {})


def test_an_entity_is_followed_and_a_place_stays_fixed(farm):
    followed, fixed = farm("tree: {do: chase, at: foe}"), farm("tree: {do: chase, at: foe.place}")
    for game in (followed, fixed):
        assert game.tick() == "f"
        game.hand.facts.foe = foe = farm.Foe(Place(1, 1))
        game.tick()
        foe.place = Place(2, 2)
    assert (followed.ada.place, fixed.ada.place) == ((2, 2), (1, 1))
    assert followed.reason("do") == "'foe' is absent"


def test_with_no_place_the_game_picks_one(farm):
    game = farm("tree: {do: drink}")
    game.tick(3)
    assert game.hand.started == [("drink", (9, 9))]
    game.hand.impossible.add("drink")
    assert (game.tick(), game.reason("do")) == ("f", "there is nowhere to drink")


def test_parameters_take_their_defaults(farm):
    game = farm("""
        tree:
          sequence:
            - do: shout
            - {do: shout, with: {volume: gold / 10}}
            - {do: name, with: {word: Rex}}
    """)
    game.tick(5)
    params = [job.intent.params for job in game.hand.jobs]
    assert params == [{"volume": 1}, {"volume": 10}, {"word": "Rex"}]


def test_an_interrupted_job_is_cancelled_before_the_new_one_starts(farm):
    game = farm("tree: {selector: [{do: sow, if: time > 0}, {do: rest}]}")
    game.tick(2)
    assert game.hand.log[-1] == ("start", "sow", ["cancelled"])
    assert game.tick(2) == "rs"


def test_an_intent_that_is_interrupted_in_its_own_tick_never_reaches_the_body(farm):
    game = farm("tree: {sequence: [{parallel: [{do: rest}, {say: hi}], succeed: any}, {do: sow}]}")
    assert (game.tick(), game.hand.actions) == ("r", ["sow"])


def test_channels_run_together_and_the_first_node_keeps_one(farm):
    game = farm("tree: {parallel: [{do: sow}, {do: shout}]}\nbackground: [{do: rest}]")
    assert (game.tick(2), game.hand.actions) == ("rr", ["sow", "shout"])
    assert game.reason("do") == "'do: sow' has the body channel"


def test_the_tree_takes_a_channel_from_the_background(farm):
    game = farm("tree: {do: sow, if: time > 0}\nbackground: [{do: rest}]")
    game.tick(2)
    assert [job.status for job in game.hand.jobs] == ["cancelled", "running"]


@pytest.mark.parametrize(
    ("between", "performed"),
    [
        ("{wait: 0.2}", "sow"),
        ("{propose: rest}", "rest"),
        ("{selector: [{sequence: [{propose: rest}, {wait: 0.1}]}]}", "rest"),
        ("{sequence: [{propose: rest}, {stub: failure}], result: success}", "sow"),
        ("{selector: [{propose: rest, result: failure}, {wait: 0.2}]}", "sow"),
        ("{sequence: [{propose: rest}, {wait: 9}], until: time > 0}", "sow"),
        ("{parallel: [{propose: rest}, {check: plan.action == sow}, {wait: 0.1}]}", "rest"),
        ("{sequence: [{check: plan.action == sow}, {propose: rest}], repeat: 3}", "rest"),
    ],
)
def test_a_plan_is_handed_on_only_by_success(farm, between, performed):
    game = farm(f"tree: {{sequence: [{{propose: sow}}, {between}, perform]}}")
    game.tick(4)
    assert game.hand.actions[0] == performed


def test_a_higher_branch_that_fails_each_tick_leaves_the_running_plan_alone(farm):
    game = farm("""
        tree:
          selector:
            - sequence: [{propose: rest}, claim, {check: false}]
            - sequence:
                - {propose: sow, at: "place(2, 3)"}
                - wait: 0.2
                - say: "{plan.action} at {plan.place}, by {plan.source}"
                - perform
    """)
    game.tick(3)
    assert game.hand.started == [("sow", (2, 3))]
    assert game.ada.speech == "sow at (2, 3), by proposal"


def test_perform_fills_in_only_what_the_plan_lacks(farm):
    game = farm("""
        subtrees:
          go: {tree: {perform: , at: well, with: {volume: 7}}}
        tree:
          sequence:
            - {propose: sow, at: me.place}
            - subtree: go
            - propose: sow
            - subtree: go
            - {propose: shout, with: {volume: 2}}
            - subtree: go
            - propose: shout
            - subtree: go
    """)
    game.tick(7)
    assert [(job.intent.place, job.intent.params) for job in game.hand.jobs] == [
        ((0, 0), {}),
        ((9, 9), {}),
        (None, {"volume": 2}),
        (None, {"volume": 7}),
    ]


def test_with_no_plan_at_run_time_a_node_fails(farm):
    game = farm("tree: {sequence: [{propose: sow, if: raining, result: success}, perform]}")
    assert (game.tick(), game.reason("perform")) == ("f", "there is no plan")


def test_a_claim_sends_others_to_another_place(farm):
    game = farm(
        "learners: {spots: {min_size: 2}}\n"
        "tree: {sequence: [{propose: sow}, {pick_location: spots}, claim, perform]}",
        companions=3,
    )
    game.show("sow", (5, 5))
    game.show("rest")
    game.tick()
    places = [companion.place for companion in game.party.companions]
    assert places[0] == (5, 5)
    assert len(set(places)) == 3


@pytest.mark.parametrize(
    ("rest", "bo"),
    [
        ("perform, {wait: 9}], name: spent", "ffrr"),
        ("{wait: 9}], timeout: 0.3", "fffr"),
        ("{stub: [running, failure]}], name: failed", "fr"),
        ("{propose: sow}, {wait: 9}], name: replaced", "r"),
        ("claim, {wait: 9}], reactive: true", "ffff"),
    ],
)
def test_a_claim_ends_with_its_plan_or_its_perform(farm, rest, bo):
    game = farm(f"tree: {{sequence: [{{propose: rest}}, claim, {rest}}}", companions=2)
    second = game.party.companions[1]
    assert "".join(game.tick() and second.root.status.name[0].lower() for _ in bo) == bo


def test_a_claim_ends_when_its_companion_leaves(farm):
    game = farm("tree: {sequence: [{propose: rest}, claim, {wait: 9}]}", companions=2)
    game.tick()
    game.party.leave("Ada")
    assert game.tick() == "r"
    assert game.reason("claim", "Bo") == "Ada has claimed rest"
