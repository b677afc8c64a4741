"""With `asks_per_tick`, idle companions queue to ask their learners."""

import pytest

from pardner import LoadError

TREE = """
    asks_per_tick: %s
    learners: {habits: {classifier: knn}, spots: {placer: auto}}
    tree:
      selector:
        - name: sowing
          if: raining
          sequence:
            - {ask_learned_classifier: habits, min_examples: 1}
            - {pick_location: spots, where: it.wanted > 0.1, score: it.likeness}
            - claim
            - perform
        - {name: dozing, wait: %s}
"""


@pytest.fixture
def shown(farm):
    """It starts to rain as the companions' doze ends."""

    def shown(most, doze="2s", companions=3):
        game = farm(TREE % (most, doze), companions=companions)
        for x in range(4):
            game.show("sow", (x, 3))
        game.party.retrain()
        game.tick(21)
        rain(game)
        return game

    return shown


def rain(game):
    for hand in game.hands.values():
        hand.facts.raining = True


def first_jobs(game, ticks=30):
    """For each companion, how many ticks it took to start one, and where that was."""
    found = {}
    for tick in range(ticks):
        game.tick()
        for name, hand in game.hands.items():
            if hand.started:
                found.setdefault(name, (tick, hand.started[0][1]))
    return found


def test_all_get_their_answers_but_not_in_one_tick(shown):
    jobs = first_jobs(shown(1))
    ticks, places = zip(*jobs.values(), strict=True)
    assert list(jobs) == ["Ada", "Bo", "Cy"] and len(set(ticks)) == 3 and min(ticks) > 0
    assert sorted(places) == [(4, 3), (5, 3), (6, 3)]


def test_with_room_for_all_its_questions_nobody_waits(shown):
    assert first_jobs(shown(3, companions=1))["Ada"] == (0, (4, 3))
    assert first_jobs(shown(2, companions=1))["Ada"] == (1, (4, 3))


def test_one_who_would_interrupt_something_by_waiting_asks_at_once(shown):
    assert [tick for tick, _ in first_jobs(shown(1, doze="9s")).values()] == [0, 0, 0]


def test_a_player_who_never_pauses_holds_nobody_up_for_long(shown):
    game = shown(1, companions=1)
    for tick in range(30):
        game.show("water", (tick % 10, 9))
        game.tick()
    assert game.hand.started


def test_the_player_sees_no_blink_and_why_says_what_it_waits_for(shown, pardner):
    game = shown(1)
    game.tick()
    assert [(each.branch, each.purpose) for each in game.party.companions] == [
        ("sowing", "dozing")
    ] * 3
    game.party.close()
    said = pardner("why", game.path, "--tick", "21", "--agent", "Cy").out
    assert "it waits to ask until tick 24" in said


@pytest.mark.parametrize("ticks", range(1, 9))
@pytest.mark.parametrize("is_reload", [False, True])
def test_a_save_or_a_reload_keeps_the_queue(shown, farm, tree, ticks, is_reload):
    first, second = shown(1), shown(1)
    first.tick(ticks), second.tick(ticks)
    if is_reload:
        second.party.reload(tree(TREE % (1, "3s"), farm.game))
    else:
        second.party.restore(second.party.save())
    first.tick(20), second.tick(20)
    for name, hand in first.hands.items():
        assert set(hand.started) == set(second.hands[name].started)


@pytest.mark.parametrize("value", ["0", "1.5", "gold", "2s"])
def test_it_must_be_a_fixed_count(tree, value):
    with pytest.raises(LoadError, match=":1:16: error"):
        tree(f"asks_per_tick: {value}\ntree: {{wait: 1}}")


@pytest.mark.parametrize(("least", "passes"), [(3, True), (0, False)])
def test_to_a_tree_test_waiting_to_ask_is_not_running(pardner, write, least, passes):
    tree = """
        game: towers
        asks_per_tick: 1
        learners: {spots: {placer: auto}}
        tree:
          selector:
            - name: building
              interrupts: false
              sequence:
                - propose: build_wall
                - {pick_location: spots, where: it.wanted + it.likeness >= %s}
                - perform
            - wait: 1
    """
    write("pal.yaml", tree % least)
    tests = """
        tests:
          - name: nothing will do
            steps:
              - {player_does: build_wall, at: [3, 3]}
              - {never: {runs: building}, for: 3s}
    """
    assert (pardner("test", write("pal.test.yaml", tests)).code == 0) == passes
