"""What there is to see: the chart, the party, and the zombies in sight."""

from collections.abc import Sequence
from functools import lru_cache

from ....engine.contract import Effect, Marker, Scene, Sprite
from ...kit.grid import Tile
from ..world.chart import FLOOR, ROCK, UNSEEN
from ..world.expedition import Expedition
from ..world.people import Person, Zombie

LEGEND = {UNSEEN: "unseen", ROCK: "rock", FLOOR: "floor"}
_SWING_SECONDS = 0.3
_WORKING = {
    "mine_gold": "mining",
    "chop_wood": "chopping",
    "build_tower": "building",
    "build_wall": "building",
    "repair": "building",
}


def sprite_id(person: Person) -> str:
    return "player" if person.is_player else f"companion:{person.name}"


def scene_of(expedition: Expedition, effects: Sequence[Effect]) -> Scene:
    sprites = [
        *(Sprite(f"ruin:{x},{y}", "ruin", x, y) for x, y in expedition.chart.ruins),
        *map(_thing, expedition.chart.things.items()),
        *map(_zombie, expedition.chart.zombies),
        *(_person(expedition, person) for person in expedition.everyone),
    ]
    markers = [
        Marker("job", *person.task.tile, text=person.name)
        for person in expedition.living
        if person.task and person.action in _WORKING
    ]
    stats = {
        "gold": expedition.gold,
        "wood": expedition.wood,
        "spawners_left": expedition.spawners_left,
        "raids": expedition.raids,
    }
    return Scene(tuple(expedition.chart.rows), LEGEND, sprites, markers, tuple(effects), stats)


@lru_cache(maxsize=1024)
def _thing(charted: tuple[Tile, tuple[str, float, bool]]) -> Sprite:
    """Most look as they did on the tick before."""
    (x, y), (kind, share, vacant) = charted
    return Sprite(f"{kind}:{x},{y}", kind, x, y, round(share, 3), 0, "vacant" if vacant else "")


def _zombie(zombie: Zombie) -> Sprite:
    state = "attacking" if zombie.lands_at else "hunting" if zombie.hunting else "roaming"
    share = zombie.health / zombie.full_health
    x, y, share, facing = (round(value, 2) for value in (*zombie.at, share, zombie.facing))
    return Sprite(zombie.id, zombie.kind, x, y, share, facing, state)


def _person(expedition: Expedition, person: Person) -> Sprite:
    x, y, share, facing = (round(value, 2) for value in (*person.at, person.share, person.facing))
    if not person.alive:
        return Sprite(f"grave:{person.number}", "grave", x, y)
    kind, label = ("player", "") if person.is_player else ("companion", person.name)
    return Sprite(sprite_id(person), kind, x, y, share, facing, _state(expedition, person), label)


def _state(expedition: Expedition, person: Person) -> str:
    if person.struck_at is not None and expedition.since(person.struck_at) < _SWING_SECONDS:
        return "striking"
    if person.task and person.task.progress and person.action in _WORKING:
        return _WORKING[person.action]
    return "resting" if person.action == "rest" else ""
