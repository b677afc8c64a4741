import pytest


def wall_across(field, x, gap=None):
    return [field.put("wall", (x, y)) for y in range(7) if y != gap]


def test_a_zombie_walks_round_a_wall_and_costs_a_life(deserted):
    walls = wall_across(deserted, 8, gap=0)
    zombie, visited = deserted.spawn("zombie", (16, 6)), set()
    deserted.run_until(lambda: visited.add(zombie.tile) or not zombie.alive)
    assert (8, 0) in visited
    assert not any(wall.weak for wall in walls)
    assert deserted.world.lives == 19
    assert len(deserted.heard("enemy_slips_through")) == 1


@pytest.mark.parametrize("kind", ["zombie", "golem", "skeleton", "archer", "wizard"])
def test_with_every_way_shut_it_breaks_one_building(deserted, kind):
    wall_across(deserted, 8)
    enemy = deserted.spawn(kind, (10, 3))
    deserted.run_until(lambda: not enemy.alive)
    assert [event.place for event in deserted.heard("building_lost")] == [(8, 3)]
    assert deserted.world.lives == 19


def test_nothing_squeezes_between_two_corners(deserted):
    for y in range(7):
        deserted.put("trench", (5 + y, y))
    zombie = deserted.spawn("zombie", (16, 3))
    deserted.run_until(lambda: not zombie.alive)
    assert len(deserted.heard("building_lost")) == 1


def test_a_golem_is_slow_and_walks_through_fire_that_kills_a_zombie(make_field):
    def fate(kind):
        field = make_field()
        field.put("tower", (8, 2))
        enemy = field.spawn(kind, (16, 3))
        field.run(3)
        walked = 16 - enemy.x
        field.run_until(lambda: not enemy.alive)
        return walked, field.world.lives

    (zombie_walked, after_zombie), (golem_walked, after_golem) = fate("zombie"), fate("golem")
    assert golem_walked < 0.7 * zombie_walked
    assert (after_zombie, after_golem) == (20, 19)


def test_a_fire_spirit_leaves_its_way_to_blow_up_on_a_wall(deserted):
    near, far = deserted.put("wall", (10, 0)), deserted.put("wall", (4, 0))
    spirit, gold = deserted.spawn("fire_spirit", (16, 3)), deserted.world.gold
    deserted.run_until(lambda: not spirit.alive)
    assert len(deserted.shown("explosion")) == 1
    assert (near.max_health - near.health, far.weak) == (spirit.damage, False)
    assert (deserted.world.lives, deserted.world.gold) == (20, gold)


def test_a_fire_spirit_finds_nothing_to_burn_in_a_trench(deserted):
    trench = deserted.put("trench", (10, 2))
    spirit = deserted.spawn("fire_spirit", (16, 3))
    deserted.run_until(lambda: not spirit.alive)
    assert (trench.weak, deserted.world.lives) == (False, 19)


def test_a_skeleton_hunts_a_worker_down_and_then_makes_for_the_town(field):
    field.world.player.put((10, 0))
    skeleton = field.spawn("skeleton", (16, 5))
    field.run_until(lambda: not skeleton.alive)
    assert [(each.who, each.enemy) for each in field.heard("knocked_out")] == [
        ("player", "skeleton")
    ]
    assert field.world.lives == 19


def test_a_zombie_walks_past_a_worker(field):
    zombie = field.spawn("zombie", (16, 3))
    field.run_until(lambda: not zombie.alive)
    assert field.world.player.share == 1


def test_an_archer_shoots_a_tower_from_beyond_its_range(deserted):
    tower = deserted.put("tower", (8, 2))
    archer = deserted.spawn("archer", (16, 3))
    deserted.run_until(lambda: tower.weak)
    assert archer.share == 1
    assert archer.x - 8 > tower.gun.range


def test_an_archer_prefers_a_worker_and_ignores_walls(field):
    field.world.player.put((12, 0))
    tower, wall = field.put("tower", (12, 3)), field.put("wall", (14, 2))
    field.world.spawn("archer", (16, 2), toughness=100)
    field.run_until(lambda: field.shown("arrow"))
    assert field.world.player.share < 1
    assert not tower.weak
    assert not wall.weak


def test_a_vampire_teleports_over_a_wall(deserted):
    walls = wall_across(deserted, 10, gap=0)
    vampire = deserted.spawn("vampire", (16, 6))
    vampire.halted_until = 50
    vampire.put((11, 6))
    deserted.run_until(lambda: deserted.shown("blink"))
    assert vampire.x < 10
    assert not any(wall.weak for wall in walls)


def test_a_vampire_must_walk_the_last_step(deserted):
    vampire = deserted.spawn("vampire", (2, 3))
    vampire.halted_until = 60
    deserted.run_until(lambda: deserted.shown("blink"))
    assert (vampire.to_go, deserted.world.lives) == (1, 20)


def test_a_wizard_heals_those_near_it_but_not_itself(deserted):
    near, far = deserted.dummy((14, 3)), deserted.dummy((14, 0))
    wizard = deserted.spawn("wizard", (16, 4))
    near.health = far.health = wizard.health = 5
    deserted.run_until(lambda: deserted.shown("mend"))
    assert (near.health, far.health, wizard.health) == (5 + wizard.stats.heals, 5, 5)


def test_waves_grow_bring_every_kind_and_are_as_announced(make_field):
    field = make_field(waves="{first_after: 1}", lives=1000)
    world, strengths, kinds = field.world, [], set()
    for number in range(1, 11):
        announced, last_id, came = world.waves.coming, world.new_id(), {}
        field.run(world.waves.next_in)
        for _ in range(150):
            field.step()
            came |= {enemy.id: enemy for enemy in world.enemies if enemy.id > last_id}
        assert world.waves.number == number
        listed = sorted(kind for kind, count in announced.items() for _ in range(count))
        assert sorted(enemy.kind for enemy in came.values()) == listed
        kinds |= set(announced)
        strengths.append(sum(enemy.max_health / enemy.stats.health for enemy in came.values()))
    assert len(kinds) == 7
    assert strengths == sorted(set(strengths))
