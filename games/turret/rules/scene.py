"""What there is to see."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ....engine.contract import Marker, Scene, Sprite
from ..kinds import PLAYER
from .arena import Arena, Point
from .fighters import Fighter
from .rings import rings_of
from .walker import Walker

if TYPE_CHECKING:
    from .world import Yard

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
def tiles_of(arena: Arena) -> tuple[str, ...]:
    rings = rings_of(arena).of

    def kind(x: int, y: int) -> str:
        if (x, y) == arena.turret:
            return "action"
        if (x, y) in arena.cover:
            return "close_cover" if rings.get((x, y)) == "close" else "cover"
        return rings.get((x, y), "unreached" if (x, y) in arena.walkable else "wall")

    columns = range(arena.width)
    return tuple("".join(_LETTERS[kind(x, y)] for x in columns) for y in range(arena.height))


def scene_of(world: Yard) -> Scene:
    turret, rounds = world.turret, world.rounds
    sprites = [
        Sprite(turret.id, "turret", *_pose(turret), turret.state),
        *(Sprite(raider.id, raider.kind, *_pose(raider)) for raider in world.raiders),
        *map(_fighter, world.fighters),
        *_missiles(world),
    ]
    stats = {
        "round": rounds.number,
        "health": round(100 * world.player.share),
        "score": world.score,
    }
    if rounds.time_left is not None:
        stats["time_left"] = math.ceil(rounds.time_left)
    markers = list(_markers(world))
    return Scene(tiles_of(world.arena), LEGEND, sprites, markers, tuple(world.effects), stats)


def rounded(point: Point) -> Point:
    return round(point[0], _DECIMALS), round(point[1], _DECIMALS)


def _pose(walker: Walker) -> tuple[float, float, float, float]:
    return *rounded(walker.at), round(walker.share, _DECIMALS), round(walker.angle, _DECIMALS)


def _fighter(fighter: Fighter) -> Sprite:
    state = "hidden" if fighter.hidden else "crouched" if fighter.low else "standing"
    kind, label = (PLAYER, "") if fighter.is_player else ("companion", fighter.name)
    return Sprite(fighter.id, kind, *_pose(fighter), state if fighter.up else "down", label)


def _missiles(world: Yard) -> Iterator[Sprite]:
    gunfire = world.gunfire
    for kind, bullets in (("bullet", gunfire.ours), ("enemy_bullet", gunfire.theirs)):
        for bullet in bullets:
            yield Sprite(bullet.id, kind, *rounded(bullet.at), angle=round(bullet.angle, _DECIMALS))
    for shell in gunfire.shells:
        left = (shell.lands_at - world.time) / world.balance.enemy_fire.shell_flight
        x, y = (
            end + (start - end) * left for start, end in zip(shell.start, shell.end, strict=True)
        )
        yield Sprite(shell.id, "shell", *rounded((x, y - _SHELL_HEIGHT * math.sin(math.pi * left))))


def _markers(world: Yard) -> Iterator[Marker]:
    for fighter in world.fighters:
        if fighter.mark:
            yield Marker("mark", *fighter.mark, text=fighter.name)
    for shell in world.gunfire.shells:
        yield Marker("shell", *rounded(shell.end), world.balance.enemy_fire.shell_radius)
    if world.lesson and world.lesson.goal:
        yield Marker("goal", *world.lesson.goal)
