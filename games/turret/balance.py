"""The numbers of balance.yaml, typed."""

from ...engine.reading import Declaration
from ..kit.balance import balance_loader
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
    from_in_front: float
    wide_by: tuple[float, float]


class TurretStats(Declaration):
    wakes_within: float
    waking: float
    turning: float
    shield: float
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


load_balance = balance_loader(Balance, __file__)
