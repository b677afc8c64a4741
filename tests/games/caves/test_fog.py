"""Nothing that a companion, a bot or the window can read tells what the party has not seen."""

import pytest

from pardner.engine.contract.facts import walk
from pardner.games.caves import GAME
from pardner.games.caves.rules.body import Body
from pardner.games.caves.world.chart import FLOOR, ROCK

FACTS = dict(walk(GAME.schema))
LEAVES = [name for name, fact in FACTS.items() if not fact.type.fields]
LETTERS = {"tree": "T", "mine": "M", "spawner": "S", "house": "H"}


def read(facts, name):
    for part in name.split("."):
        facts = None if facts is None else getattr(facts, part)
    return [(each.place, each.health) for each in facts] if isinstance(facts, list) else facts


def asked_about(body, here, place):
    tile = body.tile(place)
    answers = [tile and getattr(tile, name) for name in GAME.place_facts]
    answers += [body.can(action, place) for action in GAME.actions]
    return *answers, body.sees(here, place), body.walk(here, place)


def everything_known(play):
    known = {"tiles": play.match.scene.tiles, "effects": play.match.scene.effects}
    known["sprites"] = [sprite[1:] for sprite in play.match.scene.sprites]
    for person in play.expedition.living:
        body = Body(play.expedition, play.world.jobs, person)
        known |= {(person.name, name): read(body.facts, name) for name in LEAVES}
        known |= {(person.name, action): list(body.places(action, None)) for action in GAME.actions}
    (x, y), steps = person.tile, range(-12, 13, 4)
    places = [(x + dx, y + dy) for dx in steps for dy in steps]
    return known | {place: asked_about(body, (x, y), place) for place in places}


def test_each_fact_is_documented():
    assert all(fact.doc for fact in (*FACTS.values(), *GAME.place_facts.values()))


def drawn(layout, letter_of):
    rows = (((x, y) for x in range(layout.width)) for y in range(layout.height))
    return "\n".join("".join(map(letter_of, row)) for row in rows)


@pytest.mark.parametrize(("seed", "bot"), [(0, "explorer"), (1, "builder"), (2, "fighter")])
def test_caves_that_differ_only_where_nobody_has_looked_play_alike(start, cave, seed, bot):
    """The second cave has the first's explored part, and everything else is changed: rock is
    floor, there are trees everywhere, and the spawner is somewhere else."""
    layout = start(seed=seed).world.layout
    furthest = max(layout.floor - layout.things.keys(), key=lambda tile: _gap(tile, layout.start))

    def true_letter(tile):
        if tile in (layout.start, furthest):
            return "P" if tile == layout.start else "S"
        kind = layout.things.get(tile)
        return LETTERS[kind] if kind in ("tree", "mine") else ".#"[tile not in layout.floor]

    def watch(letter_of):
        setup = {"tree": "companion", "player": bot, "companions": 2, "seed": seed}
        play, story = cave(drawn(layout, letter_of), **setup), []
        play.world.spawning.advance = lambda: None
        while play.match.ticks < 250 and not play.facts.found.spawners:
            play.wait(1)
            story.append(everything_known(play))
        return story, play.chart.unseen

    story, unseen = watch(true_letter)
    lair = max(unseen - {furthest}, key=lambda tile: _gap(tile, furthest))

    def other_letter(tile):
        if tile not in unseen:
            return true_letter(tile)
        return "S" if tile == lair else "T" if sum(tile) % 3 == 0 else "."

    other_story, _ = watch(other_letter)
    assert len(story) == 25 and furthest in unseen
    assert story[-1]["player", "found.floor"] > story[0]["player", "found.floor"]
    assert story == other_story


def _gap(tile, other):
    return abs(tile[0] - other[0]) + abs(tile[1] - other[1]), tile


@pytest.mark.parametrize("seed", range(2))
def test_changing_all_that_is_out_of_sight_in_mid_match_changes_no_fact(start, seed):
    play = start("companion", seed=seed)
    play.wait(60)
    world, lit = play.world, play.chart.lit
    hidden = [zombie for zombie in world.horde.zombies if not zombie.in_sight]
    remembered = [tile for tile in play.chart.things if tile not in lit]
    before = everything_known(play)
    for zombie in hidden:
        world.horde.remove(zombie)
    for tile in sorted(play.chart.floor - lit - world.things.keys())[::20]:
        world.horde.add(tile, tile)
    for tile, thing in list(world.things.items()):
        if tile not in lit:
            world.buildings.damage(thing, 1000 if thing.kind in ("tree", "mine") else 0.5)
    world.lookout.look()
    del play.match.scene
    assert hidden and remembered
    assert everything_known(play) == before


def test_rock_hides_what_is_behind_it(cave):
    play = cave("#######\n#P#zMS#\n#.#...#\n#.#.###\n#...###\n#######")
    assert play.chart.rows[1][:4] == f"{ROCK}{FLOOR}{ROCK}?"
    assert play.facts.zombies_in_sight == play.facts.found.mines == play.facts.found.spawners == 0
    assert play.facts.threat is play.facts.spawner is play.facts.me.spawner_distance is None


def test_a_tree_is_remembered_until_its_stump_is_seen(room):
    play = room("T....", "P....", ".....")
    play.order("explore")
    play.world.buildings.damage(play.world.things[1, 1], 1000)
    play.step()
    assert play.facts.found.trees == 1
    play.order("move", (3, 2))
    assert play.facts.found.trees == 0


def test_a_zombie_that_leaves_sight_has_no_place_or_health(room):
    play = room("." * 12, "......P....z", "." * 12)
    zombie = play.facts.threat
    assert zombie.place == (12, 2) and zombie.health == 1
    play.order("move", (1, 2))
    assert zombie.place is zombie.health is play.facts.threat is None


def test_a_tower_lifts_the_fog_until_it_falls(room):
    play = room(".....", "P....", ".....", settings="gold: 200\nwood: 200")
    play.order("build_tower", (2, 1))
    play.order("explore")
    assert (1, 3) in play.chart.lit
    play.world.buildings.damage(play.world.things[2, 1], 1000)
    play.step()
    assert (1, 3) not in play.chart.lit and play.facts.found.towers == 0
