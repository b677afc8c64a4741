import pytest

BEHIND_COVER = (11, 15)


def test_at_the_turrets_back_it_keeps_it_turning_and_is_never_hit(game):
    yard = game("companion")
    yard.until(lambda: yard.world.rounds.cleared, seconds=12)
    assert (yard.ada.share, yard.player.share) == (1, 1)
    assert yard.ada.tally.damage / yard.ada.tally.hits > 13


def test_a_sidestep_spoils_most_of_a_burst(game, tree):
    def wounds(node):
        yard = game(tree(f"game: turret\ninclude: [turret/fieldcraft]\ntree: {node}"), at=(4, 20))
        yard.ada.put((7, 15))
        yard.world.combat.wake_turret(yard.ada)
        yard.wait(6)
        return yard.events.count("hurt")

    assert 3 * wounds("{subtree: dodge}") < wounds("{wait: 1}")


def test_taught_to_stay_together_it_fights_from_the_cover_by_the_player(game):
    yard = game("companion", at=BEHIND_COVER, opinions={"leader": 0.9, "tactics": 0.9})
    yard.send("crouch", on=True)
    yard.send("walk", dx=1, dy=0)
    yard.send("walk", dx=0, dy=0)
    yard.wait(7)
    assert (yard.world.turret.state, yard.ada.hidden) == ("asleep", True)
    assert 0.9 < yard.ada.distance_to(yard.player) <= 2
    yard.shoot_at(11, 11)
    yard.wait(8)
    assert yard.ada.tally.hits > 10
    assert yard.ada.share > 0.7


@pytest.mark.parametrize("bot", ["novice", "ace"])
def test_in_training_it_leaves_the_first_shot_to_the_player(game, bot):
    training = game("companion", level="training", player=bot)
    training.until(lambda: "alarm" in training.events)
    assert training.ada.tally.shots == 0
    assert training.match.run().world.outcome == "won"


@pytest.mark.parametrize(("order", "at"), [("follow", None), ("hold", (16, 20)), ("go", (16, 20))])
def test_it_obeys_and_does_not_wake_the_turret(game, order, at):
    yard = game("companion", at=(15, 21))
    yard.party.order(order, at=at)
    yard.wait(6)
    assert yard.ada.distance_from(at or yard.player.at) <= 2
    assert yard.world.turret.state == "asleep"


def test_it_leads_and_covers_a_novice_and_leaves_an_ace_the_kills_and_says_so(game):
    def impression(bot):
        yard, said = game("companion", player=bot), set()
        ada = yard.party.companions[0]
        while yard.world.rounds.cleared < 3:
            yard.match.step()
            said.add(ada.speech)
        assert yard.party.faults == []
        return ada.opinions, " ".join(filter(None, said))

    (novice, to_novice), (ace, to_ace) = impression("novice"), impression("ace")
    assert novice["leader"] > max(1, ace["leader"]) and novice["accuracy"] > 1 > ace["accuracy"]
    assert ("I'll lead" in to_novice, "I'll lead" in to_ace) == (True, False)
    assert ("kills are yours" in to_novice, "kills are yours" in to_ace) == (False, True)
