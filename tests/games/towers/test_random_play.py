"""The rules that hold whatever the player and the companions do."""

import math
from collections import Counter
from dataclasses import asdict
from operator import attrgetter
from random import Random

import pytest

from pardner.games.towers import GAME

# Narrow, so that random building shuts the way again and again.
LANE = """
    H.........E
    T.P...#...E
    ..........E
    Q.........E
"""
ACTIONS = [*GAME.actions, *["build_wall", "build_trench", "build_tower"] * 3]
NAMES = ["Ada", "Bo", "Cy"]
AN_HOUR = 36_000


def random_tile(random):
    return random.randint(-1, 11), random.randint(-1, 4)


def random_input(random):
    x, y = random_tile(random)
    order = {"kind": "order", "action": random.choice(ACTIONS), "x": x, "y": y}
    choices = [
        order,
        order | {"now": True},
        {"kind": "walk", "dx": random.randint(-1, 1), "dy": random.randint(-1, 1)},
        {"kind": "walk", "dx": 0, "dy": 0},
        {"kind": "cancel", "x": x, "y": y},
        {"kind": "start_waves"},
    ]
    return random.choices(choices, [30, 1, 1, 6, 2, 0.2])[0]


def play_at_random(field, seed):
    """Yields after each tick."""
    random, jobs = Random(seed), {}
    while not field.world.outcome and field.world.tick < AN_HOUR:
        for name in NAMES:
            running = getattr(jobs.get(name), "running", False)
            if running and random.random() < 0.01:
                jobs[name].cancel()
            elif not running:
                jobs[name] = field.start(name, random.choice(ACTIONS), random_tile(random))
        field.world.step([random_input(random)] if random.random() < 0.2 else [])
        yield


def reaches_town(blocked):
    reached, edge = {(0, 1)}, [(0, 1)]
    while edge:
        x, y = edge.pop()
        for tile in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= tile[0] <= 10 and 0 <= tile[1] <= 3 and tile not in blocked | reached:
                reached.add(tile)
                edge.append(tile)
    return (10, 0) in reached


def assert_nobody_passes_through(world, were):
    for walker in [*world.enemies, *(person for person in world.people if person.up)]:
        xs, ys = ({math.floor(at), math.ceil(at)} for at in (walker.x, walker.y))
        assert not any((x, y) in world.buildings for x in xs for y in ys)
        jumped = math.dist(were.get(walker, (walker.x, walker.y)), (walker.x, walker.y)) > 0.5
        assert not jumped or getattr(walker, "kind", None) == "vampire"


def assert_buildings_look_as_they_are(world):
    sprites = {sprite.id: sprite for sprite in world.scene().sprites}
    for each in world.buildings.values():
        looks = (round(each.share, 2), round(each.angle, 2), each.speciality if each.gun else "")
        assert sprites[each.id][4:7] == looks


def recount(world):
    counts = Counter(f"{enemy.kind}s" for enemy in world.enemies)
    counts.update(enemies=len(world.enemies), free_tiles=len(world.board.grass))
    for building in world.buildings.values():
        plural = {"trench": "trenches"}.get(building.kind, f"{building.kind}s")
        counts.update({plural: 1, f"weak_{plural}": int(building.weak), "free_tiles": -1})
        counts["missing_health"] += math.ceil(building.max_health - building.health)
        if building.gun:
            counts[f"{building.speciality}_towers"] += 1
            counts["firepower"] += round(building.gun.damage_per_second)
            counts.update(ability_upgrades=building.ability, fire_rate_upgrades=building.fire_rate)
    return counts


def assert_counts_are_true(world):
    facts, expected = world.player_facts, recount(world)
    sectors = asdict(facts.sectors).values()
    for name, count in asdict(facts.total).items():
        assert count == sum(sector[name] for sector in sectors)
        assert all(sector[name] >= 0 for sector in sectors)
        if name not in ("kills", "buildings_lost", "player_jobs", "companion_jobs"):
            assert count == expected[name], name


@pytest.mark.parametrize("seed", range(12))
def test_the_rules_hold_under_random_play(make_field, seed):
    field = make_field(LANE, NAMES, seed, gold=[150, 3000][seed % 2], waves="{first_after: 20}")
    world, blocked, were, built_by_companions = field.world, {(6, 1)}, {}, 0
    for _ in play_at_random(field, seed):
        assert world.gold >= 0
        assert_nobody_passes_through(world, were)
        assert_buildings_look_as_they_are(world)
        were = {each: (each.x, each.y) for each in [*world.enemies, *world.people]}
        were = {each: at for each, at in were.items() if getattr(each, "up", True)}
        for effect in world.effects:
            tile = (effect.x, effect.y)
            if effect.kind in ("destroyed", "demolished"):
                blocked.remove(tile)
            elif effect.kind == "built":
                if getattr(world.buildings.get(tile), "builder", None) in NAMES:
                    built_by_companions += 1
                    assert reaches_town(blocked | {tile}) == reaches_town(blocked)
                blocked.add(tile)
        if world.tick % 50 == 0:
            assert_counts_are_true(world)
    assert world.outcome == "lost"
    assert built_by_companions


def test_looking_changes_nothing(make_field):
    every_fact = attrgetter(
        *GAME.features, "sites.tower", "sites.speciality", "weakest.tower_health"
    )

    def play(looking):
        field = make_field(LANE, NAMES, 1, gold=1000, lives=5, waves="{first_after: 5}")
        for _ in play_at_random(field, 1):
            if looking and field.world.tick % 7 == 0:
                body = field.party.bodies["Ada"]
                every_fact(body.facts)
                list(body.places(ACTIONS[field.world.tick % len(ACTIONS)], None))
                field.world.scene()
        return field.world.scene(), field.world.metrics(), field.party.events

    assert play(looking=True) == play(looking=False)
