import pytest

BEHIND_COVER = (11, 15)


@pytest.mark.parametrize("name", ["companion", "script"])
def test_no_tree_wins_a_round_for_a_player_who_does_nothing(game, name):
    result = game(name, player="still").match.run().result()
    assert (result["outcome"], result["metrics"]["rounds"]) == ("lost", 0)
    assert result["metrics"]["companion_hits"] > 20


def test_it_carries_a_novice_and_leaves_an_ace_the_shooting_and_says_so(game):
    def beside(bot):
        yard, said = game("companion", player=bot), set()
        ada = yard.party.companions[0]
        while yard.world.rounds.cleared < 3:
            assert not yard.match.over
            yard.match.step()
            said.add(ada.speech)
        assert yard.party.faults == []
        share = yard.ada.tally.damage / (yard.ada.tally.damage + yard.player.tally.damage)
        return share, " ".join(filter(None, said))

    (with_novice, to_novice), (with_ace, to_ace) = beside("novice"), beside("ace")
    assert with_novice > 0.5 > 0.4 > with_ace
    assert ("I'll lead" in to_novice, "I'll lead" in to_ace) == (True, False)
    assert ("Good shooting" in to_novice, "Good shooting" in to_ace) == (False, True)


@pytest.mark.parametrize(("tactics", "apart"), [("together", (2, 6)), ("flank", (7, 10))])
def test_it_takes_cover_where_the_shield_cannot_face_you_both(game, tactics, apart):
    opinions = {"leader": "lead", "tactics": tactics}
    yard = game("companion", at=BEHIND_COVER, opinions=opinions)
    yard.wait(12)
    assert yard.ada.has_cover and apart[0] < yard.ada.distance_to(yard.player) < apart[1]


@pytest.mark.parametrize("leader", ["lead", "follow"])
def test_in_training_it_never_fires_before_the_player_does(game, leader):
    training = game("companion", level="training", opinions={"leader": leader})
    training.send("walk", dx=1, dy=0)
    training.wait(30)
    assert (training.ada.tally.shots, training.world.turret.state) == (0, "asleep")


def test_a_sidestep_spoils_most_of_a_burst(game, tree):
    def wounds(node):
        yard = game(tree(f"game: turret\ninclude: [turret/fieldcraft]\ntree: {node}"), at=(4, 20))
        yard.ada.put((7, 15))
        yard.world.combat.wake_turret(yard.ada)
        yard.wait(6)
        return yard.events.count("hurt")

    assert 3 * wounds("{subtree: dodge}") < wounds("{wait: 1}")


@pytest.mark.parametrize(("order", "at"), [("follow", None), ("hold", (16, 20)), ("go", (16, 20))])
def test_it_obeys_and_does_not_wake_the_turret(game, order, at):
    yard = game("companion", at=(15, 21))
    yard.party.order(order, at=at)
    yard.wait(6)
    assert yard.ada.distance_from(at or yard.player.at) <= 2
    assert yard.world.turret.state == "asleep"
