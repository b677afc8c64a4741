"""What there is to see."""

from ....engine.contract import Marker, Scene, Sprite
from ..actions import WORKS
from ..level import TERRAIN
from ..world.buildings import Building
from ..world.enemies import Enemy
from ..world.people import PLAYER, Person
from ..world.walking import Walker
from ..world.world import World


def scene_of(world: World) -> Scene:
    sprites = [each.sprite or _building(each) for each in world.buildings.values()]
    sprites += [_enemy(each, world.tick) for each in world.enemies]
    sprites += map(_person, world.people)
    stats = {
        "lives": world.lives,
        "gold": world.gold,
        "wave": world.waves.number,
        "score": int(world.score),
    }
    return Scene(world.board.rows, TERRAIN, sprites, _markers(world), tuple(world.effects), stats)


def _building(it: Building) -> Sprite:
    state = it.speciality if it.gun else ""
    it.sprite = Sprite(it.id, it.kind, *it.tile, round(it.share, 2), round(it.angle, 2), state)
    return it.sprite


def _enemy(enemy: Enemy, now: int) -> Sprite:
    state = "slowed" if now < enemy.slowed_until else "walking"
    return _walker(enemy.id, enemy.kind, enemy, "attacking" if now < enemy.halted_until else state)


def _person(person: Person) -> Sprite:
    if person.is_player:
        return _walker(PLAYER, PLAYER, person, person.state)
    return _walker(f"companion:{person.name}", "companion", person, person.state, person.name)


def _walker(id: int | str, kind: str, who: Walker, state: str, label: str = "") -> Sprite:
    """Hundredths are finer than any screen shows. `round(x, 2)` takes four times as long."""
    x, y = round(who.x * 100) / 100, round(who.y * 100) / 100
    health, angle = round(who.share * 100) / 100, round(who.angle * 100) / 100
    return tuple.__new__(Sprite, (id, kind, x, y, health, angle, state, label))


def _markers(world: World) -> list[Marker]:
    markers = [Marker("order", *task.tile, text=task.action) for task in world.pending()]
    for companion in world.companions:
        if (task := companion.task) and task.action in WORKS:
            markers.append(Marker("job", *task.tile, text=task.action))
    for request in world.party.requests:
        if request.place is not None:
            markers.append(Marker("request", *request.place[:2], text=request.action))
    return markers
