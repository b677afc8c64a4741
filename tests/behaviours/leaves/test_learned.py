"""The leaves that learn from the player, and the player's answers to them."""

import pytest

from pardner.learners import CLASSIFIERS

COPY = """
    learners:
      habits: {classifier: %s}
      spots: {locate_by: [raining]}
    tree:
      sequence:
        - {ask_learned_classifier: habits, %s}
        - pick_location: spots
        - claim
        - {ask_player: , patience: 1}
        - perform
"""


@pytest.fixture
def taught(farm):
    """The player sows in the rain, at one end of the farm, and otherwise waters at the other."""

    def taught(classifier="tree", options="", companions=1, **party):
        game = farm(COPY % (classifier, options), companions=0, **party)
        for _ in range(20):
            game.show("sow", (1, 1), raining=True)
            game.show("water", (8, 8))
        game.show("rest")
        for name in ("Ada", "Bo")[:companions]:
            game.join(name)
        game.tick(10)
        return game

    return taught


def asked(game):
    return [(request.action, request.place) for request in game.party.requests]


def answer(game, word):
    game.party.answer(game.party.requests[0].id, word)
    return game.tick()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    ("raining", "copied"), [(True, ("sow", (1, 1))), (False, ("water", (8, 8)))]
)
def test_it_does_what_the_player_would_where_they_would(taught, classifier, raining, copied):
    game = taught(classifier)
    game.hand.facts.raining = raining
    game.party.accept_all = True
    game.tick()
    assert game.hand.started == [copied]
    [intent] = game.notes("intent")
    assert intent["plan"]["evidence"]["demonstrations"]
    assert intent["plan"]["located"]["demonstrations"]
    assert len(game.party.history) == 41


def test_a_companion_does_not_wait_for_ever_to_do_what_the_player_does_next(farm):
    game = farm(COPY % ("auto", "min_confidence: 30%, except: [water]"), companions=0)
    for _ in range(30):
        game.show("sow", (1, 1))
        game.show("water", (8, 8))
    game.party.accept_all = True
    game.join("Ada")
    starts = []
    for tick in range(100):
        game.tick()
        for job in (job for job in game.hand.jobs if job.running):
            starts.append(tick)
            job.succeed()
    assert len(starts) >= 2
    assert 30 < starts[1] - starts[0] < 40


def test_a_model_takes_over_one_second_after_the_history_was_copied(taught):
    game = taught()
    assert game.tick() == "r"
    assert game.steps()[9][0]["reason"] == "habits has learned from 0 of 5 examples"
    assert [(note["started"], note["tick"]) for note in game.notes("training")] == [(0, 10)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("min_examples: 50", "41 of 50 examples"),
        ("min_confidence: 100%", "too unsure: water"),
        ("among: [chase]", "water is not in 'among'"),
        ("except: [sow, water, rest]", "water is in 'except'"),
    ],
)
def test_the_classifier_fails_with_a_reason(taught, options, reason):
    game = taught(options=options)
    assert game.tick() == "f"
    assert reason in game.reason("ask_learned_classifier")


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("rows", [0, 1, 6])
def test_nothing_breaks_on_little_or_odd_data(farm, classifier, rows):
    game = farm(COPY % (classifier, "min_examples: 2"), companions=0)
    for _ in range(rows):
        game.show("rest", well=None)
    game.join("Ada")
    game.hand.facts.season, game.hand.facts.foe = "unheard of", farm.Foe(None, "bat")
    assert game.tick(11)[-1] == ("r" if rows > 1 else "f")
    assert "examples" in game.reason("ask_learned_classifier")
    assert not game.party.faults


def test_a_full_region_widens_and_an_impossible_action_gives_way(taught):
    game = taught()
    game.hand.blocked = {(x, y) for x in range(5, 10) for y in range(4, 10)}
    game.tick()
    assert asked(game) == [("water", (4, 8))]
    game = taught()
    game.hand.impossible = {"water"}
    game.tick()
    assert asked(game)[0][0] != "water"


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ("near: well", (8, 8)),
        ("near: me", (1, 1)),
        ("within: 2", (1, 1)),
        ("near: [5, 0], within: 1", (5, 0)),
    ],
)
def test_near_and_within(farm, options, place):
    game = farm(
        "learners: {spots: {min_size: 2}}\n"
        f"tree: {{sequence: [{{propose: sow}}, {{pick_location: spots, {options}}}, perform]}}"
    )
    for at in [(1, 1), (8, 8)] * 3:
        game.show("sow", at)
    game.tick()
    assert game.hand.started == [("sow", place)]


def test_places_can_be_learned_relative_to_the_player(farm):
    game = farm(
        "learners: {spots: {relative_to: player}}\n"
        "tree: {sequence: [{propose: sow}, {pick_location: spots}, perform]}"
    )
    game.show("sow", (2, 0))
    game.party.player.me.place = (5, 5)
    game.tick()
    assert game.hand.started == [("sow", (7, 5))]


def test_yes_goes_ahead_and_so_does_silence(taught):
    game = taught()
    game.tick()
    answer(game, "yes")
    assert (game.hand.actions, asked(game)) == (["water"], [])
    game.tick(12)
    assert game.party.requests[0].patience == 0
    game.tick()
    assert game.hand.actions == ["water", "water"]


def test_not_now_bans_the_action_for_ten_seconds_and_the_tile_for_longer(taught):
    game = taught(options="among: [water]")
    game.tick()
    assert answer(game, "not_now") + game.tick(100) == "f" * 100 + "r"
    [(action, place)] = asked(game)
    assert action == "water" and place != (8, 8)
    assert len(game.notes("training")) == 1


def test_never_bans_and_retrains_until_it_is_lifted(taught):
    game = taught(companions=2)
    game.tick()
    assert [request.companion for request in game.party.requests] == ["Ada", "Bo"]
    answer(game, "never")
    assert (asked(game), game.party.banned) == ([], ("water",))
    game.party.player_gone = True
    game.tick(30)
    assert game.hand.actions and "water" not in game.hand.actions
    game.party.lift("water")
    game.tick(15)
    assert game.hand.actions[-1] == "water"
    assert [note["examples"] for note in game.notes("training")] == [41, 21, 41]


def test_with_everything_banned_the_leaf_fails_and_says_so(taught):
    game = taught()
    for _ in range(3):
        game.tick()
        answer(game, "not_now")
    assert game.tick() == "f"
    assert "the player said not now to water" in game.reason("ask_learned_classifier")


def test_bans_hold_for_propose_but_not_for_do(farm):
    game = farm("tree: {selector: [{sequence: [{propose: rest}, ask_player]}, {do: rest}]}")
    game.tick()
    answer(game, "never")
    game.tick()
    assert game.hand.actions == ["rest"]
    assert game.reason("propose") == "the player said never to rest"


def test_wait_a_bit_lets_a_job_end_and_starts_no_other(farm):
    game = farm("tree: {do: rest}")
    game.tick()
    game.party.wait_a_bit()
    assert game.tick(101) == "rs" + "f" * 98 + "r"


SHORTCUT = """
    learners: {combos: {ngram: 2}}
    tree:
      sequence:
        - selector: [{ngram_shortcut: combos, %s}, {propose: sow, at: well, if: time == 0}]
        - perform
"""


def test_a_shortcut_follows_its_own_action_at_the_players_offset(farm):
    game = farm(SHORTCUT % "max_chain: 3")
    for x in range(3):
        game.show("sow", (x, 5))
        game.show("water", (x, 4))
    game.tick(30)
    assert game.hand.started[:2] == [("sow", (9, 9)), ("water", (9, 8))]
    assert game.hand.actions == ["sow", "water", "sow", "water"]
    assert game.reason("ngram_shortcut") == "it has taken 3 shortcuts in a row"


def test_after_player_finishes_what_the_player_began_once(farm):
    game = farm(SHORTCUT % "after: player")
    for action, at in [("sow", (1, 1)), ("water", (1, 1))] * 2 + [("sow", (4, 4))]:
        game.show(action, at)
    game.tick(10)
    assert game.hand.started == [("water", (4, 4))]


def test_a_shortcut_that_cannot_be_done_does_not_hide_the_next_choice(farm):
    game = farm(SHORTCUT % "")
    for action in ["sow", "water"] * 2:
        game.show(action, (1, 1))
    game.hand.refuses["water"] = "the can is empty"
    assert game.tick(7) == "rrsrfff"


def test_actions_learners_and_lists_can_be_subtree_parameters(farm):
    game = farm("""
        learners: {combos: {ngram: 2}}
        subtrees:
          either:
            params: {learner: , allowed: [sow], otherwise: sow}
            tree:
              selector:
                - {ngram_shortcut: learner, among: allowed, after: player}
                - do: otherwise
        tree: {subtree: either, with: {learner: combos, allowed: [water], otherwise: rest}}
    """)
    game.tick()
    assert game.hand.actions == ["rest"]
    for action in ["sow", "water"] * 2 + ["sow"]:
        game.show(action, (1, 1))
    assert game.tick() == "s"
