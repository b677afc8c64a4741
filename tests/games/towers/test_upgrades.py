import pytest


@pytest.fixture
def damage_done(make_field):
    def measure(*upgrades, distance=2):
        field = make_field()
        field.put("tower", (8, 3), *upgrades)
        target = field.dummy((8 + distance, 3))
        field.run(56)
        return target.max_health - target.health, len(field.shown("shot"))

    return measure


def test_a_plain_tower_shoots_only_what_is_in_range(damage_done):
    assert damage_done(distance=3) == (700, 70)
    assert damage_done(distance=4) == (0, 0)


def test_damage_adds_to_each_shot(damage_done):
    (plain, plain_shots), (heavy, shots) = damage_done(), damage_done("damage_upgrade")
    assert shots == plain_shots
    assert heavy > 1.5 * plain


def test_range_reaches_further_and_hits_harder_but_fires_slower(damage_done):
    (plain, plain_shots), (long, shots) = damage_done(), damage_done("range_upgrade", distance=5)
    assert 0 < shots < plain_shots
    assert long / shots > plain / plain_shots


def test_slow_halves_speed_for_two_seconds(field):
    tower = field.put("tower", (14, 2), "slow_upgrade")
    zombie = field.spawn("zombie", (16, 3), toughness=100)
    field.run_until(lambda: field.shown("shot"))
    field.world.board.remove(tower)
    walked = []
    for _ in range(2):
        start = zombie.x
        field.run(2)
        walked.append(start - zombie.x)
    assert walked == pytest.approx([zombie.stats.speed, 2 * zombie.stats.speed])


def test_a_slow_tower_spreads_its_shots(field):
    field.put("tower", (8, 3), "slow_upgrade")
    targets = [field.dummy((9, 3)), field.dummy((10, 3))]
    field.run(1)
    assert all(target.share < 1 for target in targets)


def test_area_splashes_those_beside_the_target(field):
    field.put("tower", (8, 3), "aoe_upgrade")
    target, beside, apart = (field.dummy(tile) for tile in [(9, 3), (10, 3), (10, 5)])
    field.run(5)
    assert target.health < beside.health < apart.health == apart.max_health


def test_every_fire_rate_upgrade_adds_shots(damage_done):
    shots = [damage_done("damage_upgrade", *["upgrade_fire_rate"] * n)[1] for n in range(9)]
    assert shots == pytest.approx([70 * (1 + 0.25 * n) for n in range(9)], abs=1)


@pytest.mark.parametrize(
    ("speciality", "trait"),
    [("range_upgrade", "range"), ("slow_upgrade", "slow_seconds"), ("aoe_upgrade", "splash")],
)
def test_ability_adds_damage_and_strengthens_the_speciality(field, speciality, trait):
    before = field.put("tower", (4, 3), speciality).gun
    promised = field.world.gun_after("upgrade_ability", (4, 3))
    field.order("upgrade_ability", (4, 3))
    field.finish_orders()
    after = field.world.buildings[4, 3].gun
    assert after == promised
    assert after.damage > before.damage
    assert getattr(after, trait) > getattr(before, trait)


def test_ability_gains_most_on_a_damage_tower(damage_done):
    def gain(speciality):
        return damage_done(speciality, "upgrade_ability")[0] / damage_done(speciality)[0]

    assert gain("damage_upgrade") > gain("aoe_upgrade") > 1


@pytest.mark.parametrize("action", ["upgrade_ability", "upgrade_fire_rate"])
def test_the_price_rises_linearly(field, action):
    field.put("tower", (4, 3), "slow_upgrade")
    paid = []
    for _ in range(4):
        gold = field.world.gold
        field.order(action, (4, 3))
        field.finish_orders()
        paid.append(gold - field.world.gold)
    assert paid[1] - paid[0] == paid[2] - paid[1] == paid[3] - paid[2] > 0


def test_a_tower_takes_one_speciality_and_needs_it_for_more(field):
    field.put("tower", (4, 3))
    field.put("tower", (5, 3), "aoe_upgrade")
    assert field.world.why_not("upgrade_ability", (4, 3)) == "That tower needs a speciality first"
    assert "area speciality already" in field.world.why_not("slow_upgrade", (5, 3))
    assert field.world.gun_after("slow_upgrade", (5, 3)) is None
