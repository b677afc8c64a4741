"""What there is to see."""

from ....engine.contract import Marker, Scene, Sprite
from ..actions import WORKS
from ..level import TERRAIN
from ..world.buildings import Building
from ..world.enemies import Enemy
from ..world.people import PLAYER, Person
from ..world.world import World

# Finer than any screen shows, and it keeps traces small.
_DECIMALS = 2


def scene_of(world: World) -> Scene:
    sprites = [
        *map(_building, world.buildings.values()),
        *(_enemy(enemy, world.tick) for enemy in world.enemies),
        *map(_person, world.people),
    ]
    stats = {
        "lives": world.lives,
        "gold": world.gold,
        "wave": world.waves.number,
        "score": int(world.score),
    }
    return Scene(world.board.rows, TERRAIN, sprites, _markers(world), tuple(world.effects), stats)


def _building(building: Building) -> Sprite:
    health, angle = round(building.share, _DECIMALS), round(building.angle, _DECIMALS)
    state = building.speciality if building.gun else ""
    return Sprite(building.id, building.kind, *building.tile, health, angle, state)


def _enemy(enemy: Enemy, now: int) -> Sprite:
    state = "slowed" if now < enemy.slowed_until else "walking"
    state = "attacking" if now < enemy.halted_until else state
    return Sprite(enemy.id, enemy.kind, *_pose(enemy), state)


def _person(person: Person) -> Sprite:
    if person.is_player:
        return Sprite(PLAYER, PLAYER, *_pose(person), person.state)
    name = person.name
    return Sprite(f"companion:{name}", "companion", *_pose(person), person.state, name)


def _pose(walker: Enemy | Person) -> tuple[float, float, float, float]:
    return (
        round(walker.x, _DECIMALS),
        round(walker.y, _DECIMALS),
        round(walker.share, _DECIMALS),
        round(walker.angle, _DECIMALS),
    )


def _markers(world: World) -> list[Marker]:
    markers = [Marker("order", *task.tile, text=task.action) for task in world.pending()]
    for companion in world.companions:
        if (task := companion.task) and task.action in WORKS:
            markers.append(Marker("job", *task.tile, text=task.action))
    for request in world.party.requests:
        if request.place is not None:
            markers.append(Marker("request", *request.place[:2], text=request.action))
    return markers
