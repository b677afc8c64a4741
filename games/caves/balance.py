"""The numbers of balance.yaml, typed."""

from ...engine.reading import Declaration
from ..kit.balance import balance_loader
from .kinds import ThingKind, ZombieKind


class People(Declaration):
    health: float
    speed: float
    sight: int
    reach: float
    player_damage: float
    companion_damage: float
    strike_every: float
    healing: float
    limps_for: float
    limping_speed: float


class Jobs(Declaration):
    stint: float
    errand: float
    leash: float
    seconds: dict[str, float]


class ThingStats(Declaration):
    """`gold` and `wood` are a building's price, and what anything else yields."""

    health: float
    loads: int = 1
    gold: int = 0
    wood: int = 0
    sight: int = 0


class Towers(Declaration):
    damage: float
    range: float
    reload: float


class ZombieStats(Declaration):
    health: float
    speed: float
    damage: float
    gold: int
    wood: int
    share: float
    from_menace: int


class HordeRules(Declaration):
    most: int
    spawner_menace: int
    smell: float
    reach: float
    blow_reach: float
    wind_up: float
    blow_every: float
    detour: int
    roaming_speed: float
    roams_within: float
    tougher: float


class SpawnerRules(Declaration):
    every: float
    brood: int
    alarmed_for: float
    alarmed_every: float
    alarmed_brood: int
    raider_every: float


class RaidSizes(Declaration):
    first_size: int
    growth: float


class HabitLimits(Declaration):
    near: float
    beside: float
    away: float
    new_ground: int
    waiting_after: float


class Balance(Declaration):
    people: People
    jobs: Jobs
    things: dict[ThingKind, ThingStats]
    towers: Towers
    zombies: dict[ZombieKind, ZombieStats]
    horde: HordeRules
    spawners: SpawnerRules
    raids: RaidSizes
    habits: HabitLimits


load_balance = balance_loader(Balance, __file__)
