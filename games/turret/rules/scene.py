"""What there is to see."""

import functools
import math
from collections.abc import Iterator

from ....engine.contract import Effect, Marker, Scene, Sprite
from ...kit.grid import Tile
from ..kinds import PLAYER
from ..world.board import Board, Point
from ..world.people import Person
from ..world.rings import rings_of
from ..world.walking import Walker
from ..world.world import World

# Finer than any screen shows, and it keeps traces small.
_DECIMALS = 2
# The ground shows the rings, so that a designer sees how a map was read.
LEGEND = {
    "w": "wall",
    "s": "stealth",
    "g": "gap",
    "a": "action",
    "n": "close",
    "c": "cover",
    "k": "close_cover",
    "u": "unreached",
}
_LETTERS = {kind: letter for letter, kind in LEGEND.items()}
_SHELL_HEIGHT = 3


@functools.lru_cache(maxsize=8)
def tiles_of(board: Board) -> tuple[str, ...]:
    rings = rings_of(board).of

    def kind(x: int, y: int) -> str:
        if (x, y) == board.turret:
            return "action"
        if (x, y) in board.cover:
            return "close_cover" if rings.get((x, y)) == "close" else "cover"
        return rings.get((x, y), "unreached" if (x, y) in board.walkable else "wall")

    columns = range(board.width)
    return tuple("".join(_LETTERS[kind(x, y)] for x in columns) for y in range(board.height))


def scene_of(world: World, goal: Tile | None) -> Scene:
    turret, rounds = world.turret, world.rounds
    sprites = [
        Sprite(turret.id, "turret", *_pose(turret), turret.state),
        *(Sprite(raider.id, raider.kind, *_pose(raider)) for raider in world.raiders),
        *map(_person, world.people),
        *_missiles(world),
    ]
    stats = {
        "round": rounds.number,
        "health": round(100 * world.player.share),
        "score": world.score,
    }
    if rounds.time_left is not None:
        stats["time_left"] = math.ceil(rounds.time_left)
    markers = list(_markers(world, goal))
    effects = tuple(map(_effect, world.effects))
    return Scene(tiles_of(world.board), LEGEND, sprites, markers, effects, stats)


def rounded(point: Point) -> Point:
    return round(point[0], _DECIMALS), round(point[1], _DECIMALS)


def _effect(effect: Effect) -> Effect:
    kind, x, y, to_x, to_y, text = effect
    to = (None, None) if to_x is None or to_y is None else rounded((to_x, to_y))
    return Effect(kind, *rounded((x, y)), *to, text)


def _pose(walker: Walker) -> tuple[float, float, float, float]:
    return *rounded(walker.at), round(walker.share, _DECIMALS), round(walker.angle, _DECIMALS)


def _person(person: Person) -> Sprite:
    state = "hidden" if person.hidden else "crouched" if person.low else "standing"
    kind, label = (PLAYER, "") if person.is_player else ("companion", person.name)
    return Sprite(person.id, kind, *_pose(person), state if person.up else "down", label)


def _missiles(world: World) -> Iterator[Sprite]:
    missiles = world.missiles
    for kind, bullets in (("bullet", missiles.ours), ("enemy_bullet", missiles.theirs)):
        for bullet in bullets:
            yield Sprite(bullet.id, kind, *rounded(bullet.at), angle=round(bullet.angle, _DECIMALS))
    for shell in missiles.shells:
        left = (shell.lands_at - world.time) / world.balance.enemy_fire.shell_flight
        x, y = (
            end + (start - end) * left for start, end in zip(shell.start, shell.end, strict=True)
        )
        yield Sprite(shell.id, "shell", *rounded((x, y - _SHELL_HEIGHT * math.sin(math.pi * left))))


def _markers(world: World, goal: Tile | None) -> Iterator[Marker]:
    for person in world.people:
        if person.mark:
            yield Marker("mark", *person.mark, text=person.name)
    for shell in world.missiles.shells:
        yield Marker("shell", *rounded(shell.end), world.balance.enemy_fire.shell_radius)
    if goal:
        yield Marker("goal", *goal)
