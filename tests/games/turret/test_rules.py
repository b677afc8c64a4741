import math
from random import Random

import pytest

from pardner.games.turret.world.enemies import Enemy

TURRET, BEHIND_COVER, IN_THE_OPEN = (11, 11), (11, 15), (11, 17)


def test_the_player_moves_on_the_tick_of_the_key_and_no_faster_diagonally(game):
    straight, diagonal = game(at=IN_THE_OPEN), game(at=IN_THE_OPEN)
    straight.send("walk", dx=1, dy=0)
    diagonal.send("walk", dx=1, dy=-1)
    step = straight.player.distance_from(IN_THE_OPEN)
    assert step > 0.1
    assert diagonal.player.distance_from(IN_THE_OPEN) == pytest.approx(step)


def test_the_player_slides_along_a_wall(game):
    yard = game(at=(1, 18))
    yard.send("walk", dx=-1, dy=-1)
    yard.wait(2)
    assert yard.player.tile[0] == 1
    assert yard.player.y < 10.5


def test_a_shoulder_does_not_catch_on_a_corner(game):
    yard = game(at=(9.6, 21))
    yard.send("walk", dx=0, dy=-1)
    yard.wait(1)
    assert yard.player.y < 18


def test_random_keys_never_put_the_player_in_a_wall_and_a_companion_never_in_the_way(game):
    alone, crowded = game(companions=0), game("companion", companions=3)
    chance = Random(1)
    for _ in range(60):
        keys = {"dx": chance.randint(-1, 1), "dy": chance.randint(-1, 1)}
        for yard in (alone, crowded):
            yard.send("walk", **keys)
            yard.wait(0.3)
        assert alone.world.board.fits(*alone.player.at)
        assert crowded.player.at == alone.player.at


def test_the_turret_sleeps_until_it_is_shot_at(game):
    yard = game(at=IN_THE_OPEN)
    yard.shoot_at(11, 22)
    yard.wait(6)
    assert (yard.world.turret.state, yard.player.share) == ("asleep", 1)
    yard.shoot_at(*TURRET)
    yard.until(lambda: yard.player.share < 1, seconds=5)
    assert (yard.player.tally.shots, yard.player.tally.hits) == (2, 1)


def test_the_shield_takes_most_of_a_shot_and_only_a_real_hit_draws_its_fire(game):
    yard = game(at=(11, 16))
    turret = yard.world.turret
    yard.ada.put((11, 6))
    yard.world.combat.wake_turret(yard.player)
    yard.until(lambda: turret.state == "aiming")
    assert turret.target is yard.player
    yard.shoot_at(*TURRET)
    yard.wait(0.3)
    assert (yard.player.tally.damage, turret.grudge) == (pytest.approx(2), None)
    yard.world.combat.fire(yard.ada, math.pi / 2)
    yard.until(lambda: turret.target is yard.ada, seconds=4)
    assert yard.ada.tally.damage == pytest.approx(14)


def test_circling_at_arms_length_does_not_get_behind_the_turret(game, tree):
    circler = tree("""
        game: turret
        tree: {do: move, at: turret.back}
        background: [{do: fire, at: targets.turret, with: {accuracy: 1}}]
        """)
    yard = game(circler, player="still")
    yard.ada.put((11, 12))
    yard.until(lambda: not yard.ada.up)
    assert yard.world.turret.share > 0.4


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


def test_a_wall_stops_a_bullet(game):
    yard = game(at=(2, 20))
    yard.shoot_at(*TURRET)
    yard.wait(1)
    assert yard.world.turret.share == 1


@pytest.mark.parametrize(
    ("tile", "crouches", "is_hurt"),
    [
        (BEHIND_COVER, True, False),
        ((11, 14), True, False),
        (BEHIND_COVER, False, True),
        (IN_THE_OPEN, True, True),
    ],
)
def test_only_crouching_on_or_beside_cover_shields_from_a_burst(game, tile, crouches, is_hurt):
    yard = game(at=tile, companions=0)
    yard.shoot_at(*TURRET)
    yard.until(lambda: yard.world.turret.state == "aiming")
    yard.send("crouch", on=crouches)
    yard.wait(2.3)
    assert (yard.player.share < 1) == is_hurt


def test_health_returns_after_four_seconds_and_a_new_hit_stops_it(game):
    yard = game()
    for _ in range(5):
        yard.world.combat.wound(yard.player, yard.world.turret)
    low = yard.player.health
    yard.wait(3.9)
    assert yard.player.health == low
    yard.wait(0.5)
    assert yard.player.health > low
    yard.world.combat.wound(yard.player, yard.world.turret)
    low = yard.player.health
    yard.wait(3.9)
    assert yard.player.health == low
    yard.until(lambda: "healed" in yard.events, seconds=3)


def test_standing_in_the_open_loses_the_match(game):
    yard = game(at=IN_THE_OPEN)
    yard.shoot_at(*TURRET)
    yard.until(lambda: yard.match.over)
    assert (yard.world.outcome, yard.player.up) == ("lost", False)


def test_a_round_that_runs_out_of_time_loses_the_match(game):
    result = game().match.run().result()
    assert (result["outcome"], result["seconds"]) == ("lost", 75)


def test_the_next_round_starts_on_another_side_with_a_sleeping_turret(game):
    yard = game(at=IN_THE_OPEN)
    yard.world.turret.health = 1
    yard.shoot_at(*TURRET)
    yard.until(lambda: yard.world.rounds.number == 2)
    assert (yard.world.turret.state, yard.ring(yard.player)) == ("asleep", "stealth")
    assert math.dist(yard.player.at, yard.world.board.start) > 10
    assert yard.world.score > 110


@pytest.mark.parametrize("kind", ["hound", "trooper", "mortar"])
def test_every_raider_gets_at_a_player_who_stays_in_cover(game, kind):
    yard = game(at=(6, 20), companions=0)
    raider = Enemy(yard.world, yard.world.rounds.settings, kind, (16, 6))
    yard.world.enemies.append(raider)
    yard.world.raiders.append(raider)
    yard.send("crouch", on=True)
    yard.until(lambda: yard.player.share < 1)


def test_raiders_come_only_after_the_alarm(game):
    siege = game(level="siege")
    siege.wait(8)
    assert not siege.world.raiders
    siege.shoot_at(*TURRET)
    siege.until(lambda: siege.world.raiders, seconds=5)


def test_each_stretch_of_play_is_one_demonstration(game):
    yard = game(at=BEHIND_COVER)
    yard.send("crouch", on=True)
    yard.wait(0.5)
    yard.send("trigger", on=True)
    yard.wait(0.5)
    yard.match.step([{"kind": "trigger", "on": False}, {"kind": "walk", "dx": 0, "dy": 1}])
    yard.wait(1.5)
    assert [each.action for each in yard.party.history] == ["duck", "pop_out", "fire", "sneak"]


def test_one_seed_gives_one_match(game):
    def digest(seed):
        siege = game("companion", level="siege", player="steady", seed=seed, ticks=700)
        return siege.match.run().result()["digest"]

    assert digest(3) == digest(3) != digest(4)


def test_a_tree_can_read_why_it_was_refused(game, tree):
    yard = game(
        tree("""
        game: turret
        variables: {why: {type: text}}
        tree: {do: fire, at: turret}
        background: [{set: {why: refusal}}]
        """)
    )
    ada = yard.party.companions[0]
    yard.ada.put((4, 20))
    yard.wait(0.2)
    assert ada.variables["why"] == "no_shot"
    yard.ada.health, yard.ada.hit_at = 0, yard.world.time
    yard.wait(0.2)
    assert ada.variables["why"] == "down"
