import pytest


def walk(dx, dy):
    return {"kind": "walk", "dx": dx, "dy": dy}


def test_the_avatar_walks_to_the_job_and_a_new_building_is_weak(field):
    field.order("build_tower", (12, 3))
    field.finish_orders()
    assert field.world.player.tile == (11, 3)
    assert field.world.buildings[12, 3].share < 0.5
    assert field.world.suggest((12, 3)) == "repair_tower"


def test_orders_for_one_tile_can_be_given_in_a_row(field):
    actions = ["build_tower", "repair_tower", "range_upgrade", "upgrade_ability"]
    for action in actions:
        field.order(action, (6, 1))
    assert [marker.text for marker in field.world.scene().markers] == actions
    field.finish_orders()
    tower = field.world.buildings[6, 1]
    assert (tower.share, tower.speciality, tower.ability) == (1, "range", 1)
    assert [(each.action, each.place) for each in field.party.seen] == [
        (a, (6, 1)) for a in actions
    ]
    assert field.world.gold == 5000 - tower.spent


def test_a_demonstration_shows_the_state_before_the_action(field):
    field.order("build_tower", (6, 1))
    assert (field.party.seen[0].gold, field.world.gold) == (5000, 4900)


def test_cancelling_gives_the_gold_back(field):
    for x in (10, 11, 12):
        field.order("build_tower", (x, 1))
    field.step({"kind": "cancel", "x": 11, "y": 1})
    assert field.world.gold == 4800
    field.step({"kind": "cancel"})
    field.run(10)
    assert (field.world.gold, field.world.buildings) == (5000, {})


@pytest.mark.parametrize(
    ("action", "tile", "reason"),
    [
        ("build_tower", (5, 5), "Needs 70 more gold"),
        ("build_wall", (0, 3), "Nothing can be built on the town"),
        ("build_wall", (4, 4), "There is a wall there already"),
        ("build_wall", (40, 4), "That is off the map"),
        ("build_wall", None, "Choose a tile for that"),
        ("build_wall", ("left", None), "Choose a tile for that"),
        ("repair_wall", (4, 4), "That wall is at full strength"),
        ("repair_tower", (4, 4), "There is no tower there"),
        ("delete_tower", (5, 5), "There is nothing to pull down there"),
        ("move", (4, 4), "Something is in the way there"),
        ("dance", (5, 5), "There is no action called 'dance'"),
    ],
)
def test_a_refusal_says_why_and_teaches_nothing(make_field, action, tile, reason):
    field = make_field(gold=30)
    field.put("wall", (4, 4))
    field.order(action, tile)
    assert [effect.text for effect in field.shown("refused")] == [reason]
    assert (field.world.gold, field.party.seen) == (30, [])


def test_an_urgent_order_drops_the_queue_unless_it_is_a_slip(field):
    field.put("wall", (4, 4))
    field.order("build_tower", (12, 1))
    field.order("move", (4, 4), now=True)
    assert field.world.player.task.action == "build_tower"
    field.order("move", (5, 4), now=True)
    field.finish_orders()
    assert (field.world.player.tile, field.world.gold) == ((5, 4), 5000)


def test_the_quarry_pays_ten_a_second_until_the_next_order(field):
    field.order("mine")
    field.run_until(lambda: field.world.player.state == "mining")
    field.run(20)
    assert field.world.gold == 5200
    field.order("move", (3, 3))
    assert field.world.player.state == "walking"
    assert [each.action for each in field.party.seen] == ["mine", "move"]


def test_healing_happens_at_the_spring_and_tells_the_health(field):
    player = field.world.player
    player.health = 0.3 * player.max_health
    field.order("heal")
    field.finish_orders()
    assert (player.tile, player.share) == ((0, 0), 1)
    assert field.heard("player_heals")[0].health == 0.3


def test_a_stretch_of_keyboard_walking_is_one_move_and_slides_along_walls(field):
    for x in range(1, 12):
        field.put("wall", (x, 2))
    field.step(walk(1, -1))
    field.run(1.5)
    field.step(walk(0, 0))
    field.run(1)
    x, y = field.world.player.tile
    assert (x > 7, y) == (True, 3)
    assert [(each.action, each.place) for each in field.party.seen] == [("move", (x, y))]


def test_a_tap_within_one_tick_takes_one_step(field):
    field.step(walk(0, 1), walk(0, 0))
    field.run(2)
    assert field.world.player.tile == (2, 4)


def test_pulling_down_pays_back_half(field):
    for action in ("build_tower", "damage_upgrade", "delete_tower"):
        field.order(action, (5, 5))
    field.finish_orders()
    assert (field.world.buildings, field.world.gold) == ({}, 5000 - 90)


def test_the_player_may_shut_the_last_way_and_is_warned(field):
    for y in range(6):
        field.put("wall", (8, y))
    field.world.player.put((12, 6))
    assert field.world.board.would_shut((8, 6))
    field.order("build_wall", (8, 6))
    field.finish_orders()
    assert field.shown("way_shut")
    assert not field.world.player_facts.way_open
    assert field.world.player.x < 8


def test_a_knocked_out_player_wakes_at_the_spring(field):
    player = field.world.player
    player.health = 1
    field.spawn("skeleton", (3, 3))
    field.order("build_tower", (2, 2))
    assert (player.state, field.world.gold) == ("down", 5000)
    assert field.world.why_not("move", (5, 5)) == "Knocked out"
    field.run_until(lambda: player.up)
    assert (player.tile, player.share) == ((0, 0), 1)


def test_the_score_counts_from_the_first_wave(field):
    field.run(5)
    field.step({"kind": "start_waves"})
    field.run(2.9)
    field.step({"kind": "start_waves"})
    assert (field.world.waves.number, field.world.score) == (1, 3.1)
