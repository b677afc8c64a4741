"""Zombies, spawners, raids and the buildings that stand against them."""

RICH = "gold: 1000\nwood: 1000\n"


def test_a_zombie_hunts_whoever_it_smells_and_otherwise_roams(room):
    play = room("." * 30, "P......z.....................z", "." * 30)
    near, far = play.world.horde.zombies[:2]
    play.until(lambda: play.player.share < 1, seconds=5)
    play.wait(3)
    assert near.hunting and not far.hunting and far.tile != far.home


def test_stepping_back_from_a_raised_arm_dodges_the_blow(room):
    play = room("." * 9, ".....P.z.", "." * 9)
    play.until(lambda: play.world.horde.zombies[0].lands_at)
    play.step({"kind": "walk", "dx": -1, "dy": 0})
    play.wait(0.7)
    assert play.player.share == 1


def test_zombies_wear_through_a_tree_slowly(room):
    play = room("######", "P.T.z.", "######")
    play.wait(15)
    assert play.player.share == 1 and 0 < play.chart.things[3, 2].share < 1
    play.until(lambda: play.player.share < 1, seconds=20)
    assert (3, 2) not in play.chart.things


def test_a_wall_stops_raiders_but_lets_the_party_by(room):
    play = room("###", "P..", "###", settings=RICH + "raids: {first: 0}")
    play.order("build_wall", (3, 2))
    play.order("move", (5, 2))
    assert play.player.tile == (5, 2)
    play.order("move", (1, 2))
    play.until(lambda: play.chart.things[3, 2].share < 1)
    play.wait(5)
    assert play.player.share == 1
    play.until(lambda: not play.facts.found.walls)
    play.until(lambda: play.player.share < 1, seconds=5)


def test_a_tower_kills_for_a_bounty_and_can_be_repaired(room):
    play = room("P" + "." * 14, "." * 14 + "z", "." * 15, settings=RICH)
    play.order("build_tower", (3, 1))
    gold, zombie = play.facts.gold, play.world.horde.zombies[0]
    zombie.raiding, zombie.health = True, 18
    play.until(lambda: play.world.metrics()["tower_kills"] == 1)
    assert play.facts.gold == gold + 4 and play.player.share == 1
    play.world.buildings.damage(play.world.things[3, 1], 30)
    play.step()
    play.order("repair", (3, 1))
    assert play.chart.things[3, 1].share == 1


def test_a_tower_with_no_zombie_to_shoot_wears_down_a_spawner(cave):
    play = cave("#P..TTS#", RICH)
    play.order("build_tower", (2, 0))
    play.wait(4)
    assert play.chart.things[6, 0].share < 1


def test_a_spawner_keeps_a_brood_and_no_more(room):
    play = room("P....", ".....", ".....", settings="raids: {first: 999}")
    play.wait(100)
    assert len(play.world.horde.zombies) == play.world.balance.spawners.brood


def test_the_game_is_lost_only_when_everyone_is_dead(room):
    settings = "escort: 1\nraids: {first: 0, every: 20}"
    play = room("P....", ".....", ".....", companions=1, settings=settings)
    play.player.health = 1
    play.order("move", (7, 2))
    play.until(lambda: not play.player.alive)
    assert play.world.outcome is None and play.match.party.player_gone
    play.until(lambda: play.match.over)
    assert play.world.outcome == "lost" and not play.match.party.companions
