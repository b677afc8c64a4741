import pytest

FIVE = ["leader", "aggression", "tactics", "self_preservation", "accuracy"]
SMALL = "fffffff fcfffff ffftfff fffffff pffffff"


@pytest.mark.parametrize(("bot", "leader"), [("novice", 1.1), ("ace", 0.9)])
def test_training_asks_each_question_and_keeps_the_answers_unblurred(game, bot, leader):
    training = game("companion", level="training", player=bot)
    assert training.match.run().world.outcome == "won"
    assert [each.opinion for each in training.world.lesson.asked] == FIVE
    assert training.party.opinion("leader") == leader
    assert {training.party.opinion(name) for name in FIVE} <= {0.9, 1.1}


def test_a_tree_is_asked_its_own_questions_and_no_others(game, tree):
    chatty = tree("""
        game: turret
        opinions:
          chat: {poles: [quiet, chatty], ask: Shall it talk}
          mood: {poles: [glum, merry]}
        tree: {wait: 1}
        """)
    training = game(chatty, level="training", player="ace")
    assert training.match.run().world.outcome == "won"
    assert [each.opinion for each in training.world.lesson.asked] == ["chat"]


def test_a_step_waits_for_its_tile_then_its_action_then_its_time(game, level):
    script = "script:\n  - {reach: [3, 4], do: duck, seconds: 1}\n  - {win: yes}"
    yard = game(level=level(SMALL, script))
    lesson = yard.world.lesson
    yard.send("crouch", on=True)
    yard.wait(2)
    assert (lesson.index, lesson.goal) == (0, (3, 4))
    yard.send("walk", dx=1, dy=0)
    yard.until(lambda: lesson.goal is None)
    yard.send("walk", dx=0, dy=0)
    yard.wait(0.8)
    assert lesson.index == 0
    yard.wait(0.4)
    assert lesson.index == 1


def test_nobody_dies_in_a_lesson(game):
    training = game(level="training", at=(11, 17))
    training.shoot_at(11, 11)
    training.wait(25)
    assert 0 < training.player.share < 0.2
