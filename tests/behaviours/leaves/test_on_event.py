"""`on_event`."""

import pytest

HANDLER = """
    tree:
      selector:
        - {wait: 9, while: raining}
        - reactive: %s
          sequence:
            - {on_event: bitten, if: event.health < 1, within: 0.2s}
            - wait: 0.5
            - {do: name, with: {word: event.foe}}
        - wait: 9
"""


def named(game):
    return [job.intent.params["word"] for job in game.hand.jobs]


def bite(game, foe, health=0.5):
    game.party.event("bitten", foe=foe, health=health)


def test_each_event_is_handled_once_in_order_and_none_is_lost_to_a_busy_handler(farm):
    game = farm(HANDLER % "false", companions=2)
    bite(game, "rat")
    bite(game, "flea", health=1)
    game.tick(2)
    bite(game, "bat")
    bite(game, "cat")
    game.tick(40)
    assert named(game) == ["rat", "bat", "cat"]
    assert game.hands["Bo"].actions == ["name"] * 3


@pytest.mark.parametrize(("away", "handled"), [(2, ["rat"]), (3, [])])
def test_an_event_waits_only_so_long_while_another_branch_runs(farm, away, handled):
    game = farm(HANDLER % "false")
    game.hand.facts.raining = True
    bite(game, "rat")
    game.tick(away)
    game.hand.facts.raining = False
    game.tick(10)
    assert named(game) == handled
    assert len(game.notes("event_dropped")) == 1 - len(handled)


def test_a_reactive_sequence_keeps_its_event(farm):
    game = farm(HANDLER.replace("- wait: 0.5", "- check: gold > 0") % "true")
    bite(game, "rat")
    bite(game, "bat")
    game.tick(8)
    assert [job.status for job in game.hand.jobs] == ["success"] * 2
    assert named(game) == ["rat", "bat"]


def test_the_event_can_be_read_only_after_it(problems, farm):
    text = "tree: {sequence: [check: event.health > 0, on_event: dawn, check: event.health > 0]}"
    assert [each.column for each in problems(text, farm.game)] == [26, 67]
