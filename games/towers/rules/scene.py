"""What there is to see."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ....engine.contract import Marker, Scene, Sprite
from ..actions import WORKS
from ..level import TERRAIN
from ..world.enemies import Enemy
from ..world.people import PLAYER, Person
from ..world.world import World

# Finer than any screen shows, and it keeps traces small.
_DECIMALS = 2
_LOOK = attrgetter("id", "kind", "tile", "health", "max_health", "angle", "speciality")


def scene_of(world: World) -> Scene:
    sprites = [
        *map(_building, map(_LOOK, world.buildings.values())),
        *_enemies(world.enemies, world.tick),
        *map(_person, world.people),
    ]
    stats = {
        "lives": world.lives,
        "gold": world.gold,
        "wave": world.waves.number,
        "score": int(world.score),
    }
    return Scene(world.board.rows, TERRAIN, sprites, _markers(world), tuple(world.effects), stats)


@lru_cache(maxsize=1024)
def _building(look: tuple[Any, ...]) -> Sprite:
    """Most look as they did on the tick before."""
    id, kind, (x, y), health, max_health, angle, speciality = look
    state = speciality if kind == "tower" else ""
    return Sprite(id, kind, x, y, *_bearing(health, max_health, angle), state)


def _enemies(enemies: Iterable[Enemy], now: int) -> Iterator[Sprite]:
    for enemy in enemies:
        state = "slowed" if now < enemy.slowed_until else "walking"
        yield _walker(
            enemy.id, enemy.kind, enemy, "attacking" if now < enemy.halted_until else state
        )


def _person(person: Person) -> Sprite:
    if person.is_player:
        return _walker(PLAYER, PLAYER, person, person.state)
    return _walker(f"companion:{person.name}", "companion", person, person.state, person.name)


def _walker(id: int | str, kind: str, who: Enemy | Person, state: str, label: str = "") -> Sprite:
    health, angle = _bearing(who.health, who.max_health, who.angle)
    x, y = round(who.x, _DECIMALS), round(who.y, _DECIMALS)
    return tuple.__new__(Sprite, (id, kind, x, y, health, angle, state, label))


@lru_cache(maxsize=1024)
def _bearing(health: float, max_health: float, angle: float) -> tuple[float, float]:
    return round(max(0.0, health / max_health), _DECIMALS), round(angle, _DECIMALS)


def _markers(world: World) -> list[Marker]:
    markers = [Marker("order", *task.tile, text=task.action) for task in world.pending()]
    for companion in world.companions:
        if (task := companion.task) and task.action in WORKS:
            markers.append(Marker("job", *task.tile, text=task.action))
    for request in world.party.requests:
        if request.place is not None:
            markers.append(Marker("request", *request.place[:2], text=request.action))
    return markers
