"""The numbers of balance.yaml, typed."""

from __future__ import annotations

import functools
from pathlib import Path

from ...engine.reading import Declaration, Source, read_declared
from .kinds import EnemyKind


class Fighters(Declaration):
    health: float
    speed: float
    crouched_speed: float
    climbing_speed: float
    heals_after: float
    healing: float
    shows_for: float
    point_blank: float
    down_for: float
    gets_up_with: float
    marking: float
    mark_lasts: float


class Gun(Declaration):
    damage: float
    every: float
    speed: float
    range: float
    full_damage_within: float
    damage_at_range: float
    ambush: float
    from_behind: float
    wide_by: tuple[float, float]


class TurretStats(Declaration):
    wakes_within: float
    waking: float
    turning: float
    aiming: float
    burst: int
    between_shots: float
    repairs_after: float
    repairs: float


class EnemyStats(Declaration):
    about: str
    health: float
    radius: float
    damage: float
    every: float
    range: float
    speed: float = 0
    keeps: float = 0


class EnemyFire(Declaration):
    speed: float
    spread: float
    leads_by: tuple[float, float]
    shell_flight: float
    shell_radius: float


class RoundStats(Declaration):
    pause: float
    raiders_every: float
    raiders_from: float
    points: int
    points_per_kill: int


class HabitStats(Declaration):
    at_once: float
    waiting: float
    stretch: float
    holds_fire: float
    fights_on_after: float
    stride: float
    settles_after: float
    near: float
    apart: float


class Balance(Declaration):
    fighters: Fighters
    gun: Gun
    turret: TurretStats
    enemies: dict[EnemyKind, EnemyStats]
    enemy_fire: EnemyFire
    rounds: RoundStats
    habits: HabitStats


@functools.cache
def load_balance() -> Balance:
    return read_declared(Balance, Source.read(Path(__file__).with_name("balance.yaml")))
