"""Towers, walls and trenches, and what an upgrade does to a tower's gun."""

from dataclasses import dataclass

from ....engine.contract import Sprite
from ...kit.grid import Tile
from ..actions import BUILDS, SPECIALITIES
from ..balance import Balance, GunStats
from ..kinds import BuildingKind, Speciality


@dataclass(frozen=True, slots=True)
class Gun:
    damage: float
    range: float
    reload: float
    slow_seconds: float
    splash: float

    @property
    def damage_per_second(self) -> float:
        return self.damage / self.reload


@dataclass(eq=False, slots=True)
class Building:
    id: int
    kind: BuildingKind
    tile: Tile
    builder: str
    health: float
    max_health: float
    spent: int
    speciality: Speciality = "plain"
    ability: int = 0
    fire_rate: int = 0
    gun: Gun | None = None
    kills: int = 0
    angle: float = 0.0
    ready_at: float = 0.0
    """The tick at which a tower next looks for a target."""
    sprite: Sprite | None = None
    """How it last looked. Whatever changes its looks clears this."""

    @property
    def share(self) -> float:
        return max(0.0, self.health / self.max_health)

    @property
    def weak(self) -> bool:
        return self.health < self.max_health

    def upgrade(self, action: str, balance: Balance) -> None:
        self.speciality, self.ability, self.fire_rate = self._after(action)
        self.gun = make_gun(balance, self.speciality, self.ability, self.fire_rate)
        self.sprite = None

    def gun_after(self, action: str, balance: Balance) -> Gun:
        return make_gun(balance, *self._after(action))

    def extra_damage(self, action: str, balance: Balance) -> float:
        """What an upgrade would add to a tower's damage a second."""
        assert self.gun
        return self.gun_after(action, balance).damage_per_second - self.gun.damage_per_second

    def _after(self, action: str) -> tuple[Speciality, int, int]:
        return (
            SPECIALITIES.get(action, self.speciality),
            self.ability + (action == "upgrade_ability"),
            self.fire_rate + (action == "upgrade_fire_rate"),
        )


def make_gun(
    balance: Balance, speciality: Speciality = "plain", ability: int = 0, fire_rate: int = 0
) -> Gun:
    plain, stats = balance.gun, balance.specialities.get(speciality)
    adds, more = (stats.adds, stats.per_ability) if stats else (GunStats(), GunStats())
    harder = 1 + balance.improvements["upgrade_ability"].gain * ability
    faster = 1 + balance.improvements["upgrade_fire_rate"].gain * fire_rate
    return Gun(
        damage=plain.damage * (1 + adds.damage + more.damage * ability) * harder,
        range=plain.range + adds.range + more.range * ability,
        reload=plain.reload * (1 + adds.reload + more.reload * ability) / faster,
        slow_seconds=plain.slow_seconds + adds.slow_seconds + more.slow_seconds * ability,
        splash=plain.splash + adds.splash + more.splash * ability,
    )


def price_of(action: str, building: Building | None, balance: Balance) -> int:
    if action in BUILDS:
        return balance.buildings[BUILDS[action]].price
    if action in SPECIALITIES:
        return balance.specialities[SPECIALITIES[action]].price
    if improvement := balance.improvements.get(action):
        if building is None:
            return improvement.price
        bought = building.ability if action == "upgrade_ability" else building.fire_rate
        return improvement.price + improvement.rise * bought
    return 0
