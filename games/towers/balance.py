"""The numbers of balance.yaml, typed."""

from ...engine.reading import Declaration
from ..kit.balance import balance_loader
from .kinds import BuildingKind, EnemyKind, Speciality


class Workers(Declaration):
    health: float
    speed: float
    reach: int
    player_down_for: float
    companion_down_for: float
    healing: float
    longest_rest: float
    mining: int
    most_orders: int


class BuildingStats(Declaration):
    price: int
    health: float


class Construction(Declaration):
    starts_at: float
    refund: float
    waits_for_tile: float


class GunStats(Declaration):
    damage: float = 0
    range: float = 0
    reload: float = 0
    slow_seconds: float = 0
    splash: float = 0


class SpecialityStats(Declaration):
    price: int
    adds: GunStats
    per_ability: GunStats


class Shots(Declaration):
    slowed_speed: float
    splash_damage: float


class Improvement(Declaration):
    price: int
    rise: int
    gain: float


class EnemyStats(Declaration):
    about: str
    health: float
    speed: float
    damage: float
    bounty: int
    share: float
    from_wave: int
    sight: float = 0
    reach: float = 0
    every: float = 0
    heals: float = 0


class Fighting(Declaration):
    blow_every: float
    arm_length: float
    archer_halts_for: float
    building_detour: int
    slips_within: float


class WaveGrowth(Declaration):
    every: float
    spread_over: float
    first_count: int
    more_each_wave: float
    most: int
    health_rise: float
    health_growth: float
    damage_rise: float


class Habits(Declaration):
    waiting_after: float
    beside: float
    far: float


class Balance(Declaration):
    workers: Workers
    seconds: dict[str, float]
    buildings: dict[BuildingKind, BuildingStats]
    building: Construction
    gun: GunStats
    specialities: dict[Speciality, SpecialityStats]
    shots: Shots
    improvements: dict[str, Improvement]
    enemies: dict[EnemyKind, EnemyStats]
    fighting: Fighting
    waves: WaveGrowth
    habits: Habits


load_balance = balance_loader(Balance, __file__)
