"""Expecting the player, filling their gaps, keeping out of their way, and hearing of them late."""

import json

import pytest

from pardner import LoadError, Place

EXPECTS = """
    learners: {habits: {classifier: tree}}
    variables: {next: {type: number}, share: {type: number}, last: {type: number}}
    tree:
      set:
        next: player_next(habits, sow)
        share: player_share(sow)
        last: player_last(sow)
"""
FILLS = """
    learners: {habits: {classifier: tree}}
    tree:
      sequence:
        - {ask_learned_classifier: habits, role: complement, among: [%s]}
        - perform
"""
CLAIMS = "tree: {sequence: [{propose: %s, at: 'place(%s)'}, claim]}"


def teach(game):
    """The player sows in the rain, and otherwise waters."""
    for _ in range(15):
        game.show("sow", (1, 1), raining=True)
        game.show("water", (1, 1), raining=False)
    game.party.retrain()


def stand(game, farm, *place):
    game.party.player = farm.Facts()
    game.party.player.me.place = Place(*place)


def reloaded(game, farm, tree, **options):
    other = farm(tree, **options)
    assert other.party.restore(json.loads(json.dumps(game.party.save()))) == []
    return other


def test_the_next_action_follows_the_players_facts_and_not_the_companions(farm):
    game = farm(EXPECTS, background_training=False)
    game.tick()
    assert game.ada.variables == {"next": None, "share": 0, "last": None}
    teach(game)
    game.tick(21)
    for raining in (True, False, True):
        game.party.player = farm.Facts(raining=raining)
        game.hand.facts.raining = not raining
        game.tick()
        assert game.ada.variables["next"] == pytest.approx(float(raining), abs=0.2)


def test_an_action_that_is_banned_is_still_expected_of_the_player(farm):
    asks = "    background: [{sequence: [{propose: sow}, ask_player]}]\n"
    game = farm(EXPECTS + asks, background_training=False)
    teach(game)
    game.tick(12)
    game.party.answer(game.party.requests[0].id, "never")
    game.tick(25)
    assert game.ada.variables["next"] >= 0.5


@pytest.mark.parametrize("without", [(), ("learning",)])
def test_share_and_last_are_of_recent_actions_and_go_on_after_a_load(farm, without):
    game = farm(EXPECTS, without=without)
    for action in ["sow"] * 30 + ["rest"] * 15:
        game.show(action)
    game.tick(21)
    assert (game.ada.variables["share"], game.ada.variables["last"]) == (0.25, 2)
    loaded = reloaded(game, farm, EXPECTS, without=without)
    loaded.tick(10)
    assert (loaded.ada.variables["share"], loaded.ada.variables["last"]) == (0.25, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("player_next(habits, sew)", "did you mean 'sow'"),
        ("player_next(habit, sow)", "did you mean 'habits'"),
        ("player_next(combos, sow)", "'combos' is not a classifier"),
        ("player_next(sow)", "player_next(classifier, action)"),
        ("player_share(3)", "text"),
        ("player_last()", "player_last(action)"),
    ],
)
def test_a_wrong_call_is_refused_at_load(farm, call, message):
    with pytest.raises(LoadError) as refused:
        learners = "learners: {habits: {classifier: tree}, combos: {ngram: 2}}"
        farm(f"{learners}\ntree: {{check: '{call} > 0'}}".replace("'", '"'))
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("among", "raining", "impossible", "chosen"),
    [
        ("sow, water", True, None, "water"),
        ("sow, water", False, None, "sow"),
        ("sow, water, chase", True, None, "chase"),
        ("sow, water, chase", True, "chase", "water"),
    ],
)
def test_a_complement_does_what_the_player_would_not(
    farm, pardner, among, raining, impossible, chosen
):
    game = farm(FILLS % among, background_training=False)
    game.party.wait_a_bit()
    game.hand.impossible = {impossible}
    teach(game)
    game.party.player = farm.Facts(raining=raining)
    game.tick(101)
    assert game.hand.actions[0] == chosen
    game.party.close()
    why = pardner("why", game.path, "--tick", 100).out
    assert "What the player would leave undone, from 30 examples" in why
    assert ("chase (not possible now)" in why) == bool(impossible)


def test_a_plan_that_falls_back_is_explained_by_its_own_leaf(farm, pardner):
    tree = """
        learners: {habits: {classifier: tree}, spots: {placer: auto}}
        tree:
          selector:
            - sequence:
                - {ask_learned_classifier: habits, role: complement, among: [sow]}
                - check: raining
            - sequence:
                - ask_learned_classifier: habits
                - {name: placing, pick_location: spots, where: plan.action == sow}
                - claim
    """
    game = farm(tree, background_training=False)
    teach(game)
    game.tick(40)
    game.party.close()
    for node in ("placing", "claim"):
        why = pardner("why", game.path, "--tick", 39, "--node", node).out
        assert "What the player would do, from 30 examples" in why and "→ sow" in why, why


def test_a_complement_helps_an_idle_player_and_gets_past_what_the_game_refuses(farm):
    game = farm(FILLS % "rest, sow")
    game.hand.refuses = {"rest": "not tired"}
    game.tick(4)
    assert game.hand.actions == ["sow"]


@pytest.mark.parametrize(("action", "started"), [("sow", [("sow", (0, 1))]), ("drink", [])])
def test_a_claim_with_no_place_yet_still_leaves_the_player_theirs(farm, action, started):
    game = farm(f"tree: {{sequence: [{{propose: {action}}}, claim, perform]}}")
    game.show(action, next(iter(game.hand.places(action, None))))
    game.tick()
    assert game.hand.started == started


def test_a_claim_leaves_the_players_goal_until_they_give_it_up(farm, pardner):
    tree = CLAIMS % ("water", "8, 8")
    game = farm(tree)
    game.show("sow", (8, 8))
    for step in range(50):
        stand(game, farm, step / 10, 0)
        assert game.tick() == "f"
    game = reloaded(game, farm, tree)
    stand(game, farm, 4.9, 0)
    assert game.tick(32) == "f" * 30 + "ss"
    game.party.close()
    assert "leaves water at (8, 8), as the player is on the way" in pardner("trace", game.path).out


@pytest.mark.parametrize(("action", "beside"), [("sow", "f"), ("water", "s")])
def test_at_the_goal_only_the_players_own_action_is_taken(farm, action, beside):
    game = farm(CLAIMS % (action, "5, 5"))
    game.show("sow", (5, 5))
    stand(game, farm, 4, 5)
    assert game.tick(100) == beside * 100
    game.show("rest")
    stand(game, farm, 4, 5)
    assert game.tick() == "s"


@pytest.mark.parametrize(
    ("place", "status"), [("6, 0", "f"), ("2, 0", "f"), ("2, 4", "s"), ("0, 0", "s"), ("9, 0", "s")]
)
def test_with_no_goal_a_claim_goes_by_where_the_player_walks(farm, place, status):
    game = farm(CLAIMS % ("sow", place))
    for step in range(11):
        stand(game, farm, step / 5, 0)
        last = game.tick()
    assert last == status


def test_a_claim_follows_the_entity_that_the_player_is_after(farm):
    game = farm("tree: {sequence: [{propose: chase, at: foe}, claim]}")
    game.hand.facts.foe = rat = farm.Foe(Place(5, 5))
    game.show("chase", rat)
    rat.place = Place(8, 2)
    assert game.tick() == "f"
    game.hand.facts.foe = farm.Foe(Place(5, 5))
    assert game.tick() == "s"


def test_a_late_action_is_learned_from_the_facts_as_they_were(farm, pardner):
    game = farm(EXPECTS)
    stand(game, farm, 0, 0)
    for tick in range(400):
        game.party.player.gold, game.party.player.me.place = tick, Place(tick / 100, 0)
        game.tick()
    game = reloaded(game, farm, EXPECTS)
    game.party.player = now = farm.Facts(gold=999)
    game.party.saw(now, "sow", (4, 0), ago=2.5)
    game.tick()
    [seen] = game.party.history
    assert (seen.state.unpack()["gold"], seen.origin, seen.time) == (375, (3.75, 0), 37.5)
    assert game.ada.variables["last"] == 2.5
    for ago in (-1, 31, float("nan")):
        with pytest.raises(ValueError, match="ago must be from 0 to 30 seconds"):
            game.party.saw(now, "sow", ago=ago)
    assert len(game.party.history) == 1
    game.party.close()
    assert "The player started sow at (4, 0), 2.5 s ago" in pardner("trace", game.path).out


def test_ago_says_when_it_has_no_earlier_facts(farm, caplog):
    farm(EXPECTS).party.saw(farm.Facts(), "rest", ago=1)
    assert "set party.player" in caplog.text


def test_a_tree_test_can_have_the_player_at_work_or_late(pardner, write):
    tree = """
        game: towers
        tree:
          selector:
            - {if: player_last(mine) >= 2, do: mine}
            - sequence: [{propose: build_wall, at: "place(8, 3)"}, claim, perform]
    """
    tests = """
        tree: pal.yaml
        tests:
          - name: keeps off the player's tile
            steps:
              - {player_does: build_wall, at: [8, 3], for: 5s}
              - {never: {does: build_wall}, for: 5s}
              - {expect: {does: build_wall}}
              - {player_does: mine, ago: 2s}
              - {expect: {does: mine}}
    """
    write("pal.yaml", tree)
    outcome = pardner("test", write("pal.test.yaml", tests))
    assert outcome.code == 0, outcome.out + outcome.err
