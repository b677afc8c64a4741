"""turret/complement, and so the subtrees of turret/moves, in real matches."""

import pytest

from pardner.games.turret.world.enemies import Enemy

TURRET, BEHIND_COVER, IN_THE_OPEN = (11, 11), (11, 15), (11, 17)


def test_a_follower_waits_for_the_players_move(game):
    yard = game("complement", opinions={"leader": "follow"})
    start = yard.ada.at
    yard.wait(3)
    assert yard.ada.at == start
    yard.send("walk", dx=1, dy=0)
    yard.wait(2)
    assert yard.ada.distance_from(start) > 2


@pytest.mark.parametrize(("tactics", "spot"), [("together", BEHIND_COVER), ("flank", (11, 7))])
def test_a_follower_takes_the_nearest_spot_or_the_mirrored_one(game, tactics, spot):
    yard = game("complement", at=BEHIND_COVER, opinions={"leader": 0, "tactics": tactics})
    yard.send("walk", dx=1, dy=0)
    yard.send("walk", dx=0, dy=0)
    yard.wait(10)
    assert yard.ring(yard.ada) == "close"
    assert yard.ada.distance_from(spot) <= 2


@pytest.mark.parametrize(("tactics", "apart"), [("together", range(1, 4)), ("flank", range(6, 10))])
def test_a_stealthy_leader_creeps_to_close_cover_and_flags_a_tile(game, tactics, apart):
    yard = game("complement", opinions={"leader": 2, "aggression": 0, "tactics": tactics})
    yard.send("crouch", on=True)
    yard.wait(11)
    assert (yard.ring(yard.ada), yard.ada.hidden) == ("close", True)
    assert round(yard.ada.distance_from(yard.ada.mark)) in apart


def test_a_bold_leader_circles_but_holds_fire_while_the_player_hides(game):
    yard = game("complement", at=(6, 20), opinions={"leader": 2, "aggression": 2, "accuracy": 2})
    yard.send("crouch", on=True)
    quarters = set()
    for _ in range(20):
        yard.wait(1)
        if yard.ring(yard.ada) == "action":
            quarters.add((yard.ada.x > 11, yard.ada.y > 11))
    assert len(quarters) == 4
    assert (yard.world.turret.state, yard.ada.tally.shots) == ("asleep", 0)
    yard.send("crouch", on=False)
    yard.until(lambda: "alarm" in yard.events, seconds=3)


def test_a_hurt_companion_leaves_by_a_gap_and_hides_until_it_is_whole(game):
    yard = game("complement", opinions={"leader": 2, "aggression": 2})
    yard.send("crouch", on=True)
    yard.ada.put(IN_THE_OPEN)
    yard.ada.health, yard.ada.hit_at = 40, yard.world.time
    yard.until(lambda: yard.ring(yard.ada) == "gap", seconds=3)
    yard.until(lambda: yard.ada.hidden, seconds=3)
    spot = yard.ada.at
    yard.until(lambda: yard.ada.share == 1)
    assert yard.ada.at == spot


def test_it_goes_to_the_players_flag(game):
    yard = game("complement", opinions={"leader": 2})
    yard.send("mark", x=16, y=20)
    yard.wait(9)
    assert yard.ada.distance_from((16, 20)) <= 2


@pytest.mark.parametrize("accuracy", [0, 0.25, 0.75, 1])
def test_the_share_of_bullets_that_hit_is_the_accuracy_that_the_tree_passes(
    game, tree, level, accuracy
):
    sniper = tree(
        f"game: turret\ntree: {{do: fire, at: targets.turret, with: {{accuracy: {accuracy}}}}}"
    )
    range_ = level(
        "fffffff fcfffff ffffftf fffffff pffffff", "rounds: [{strength: 100, damage: 0}]"
    )
    yard = game(sniper, level=range_)
    yard.wait(60)
    assert yard.ada.tally.shots > 250
    assert yard.ada.tally.hits / yard.ada.tally.shots == pytest.approx(accuracy, abs=0.07)


def ends_with(game, bot, **setup):
    result = game("complement", player=bot, **{"ticks": 3000, **setup}).match.run().result()
    return result["companions"][0]["opinions"]


def test_sneak_and_rush_drive_aggression_apart_from_either_pole(game):
    assert ends_with(game, "sneak", opinions={"aggression": 2})["aggression"] < 0.5
    assert ends_with(game, "rush", opinions={"aggression": 0})["aggression"] > 1.5


def test_a_novice_gets_a_sharper_warier_leader_than_an_ace(game):
    novice, ace = ends_with(game, "novice"), ends_with(game, "ace")
    for name in ("leader", "accuracy", "self_preservation"):
        assert novice[name] > 1 > ace[name], name
    assert ace["tactics"] > 1 >= novice["tactics"]


def test_in_a_siege_it_forms_an_opinion_of_each_kind(game):
    opinions = ends_with(game, "ace", level="siege", ticks=None)
    assert len({opinions[f"danger[{kind}]"] for kind in ("turret", "hound", "trooper")}) == 3


def test_a_modest_companion_leads_a_hound_to_the_player(game):
    def apart_after_a_chase(accuracy):
        opinions = {"leader": 0, "tactics": 2, "accuracy": accuracy}
        yard = game("complement", at=BEHIND_COVER, opinions=opinions)
        yard.ada.put((11, 7))
        hound = Enemy(yard.world, yard.world.rounds.settings, "hound", (11, 4), strength=100)
        yard.world.enemies.append(hound)
        yard.world.raiders.append(hound)
        yard.wait(2)
        return yard.ada.distance_to(yard.player)

    assert apart_after_a_chase(0.5) < 4.5 < apart_after_a_chase(1)
