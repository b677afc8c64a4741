"""The fixed words of Turret Yard."""

from typing import Literal

TICKS_PER_SECOND = 30
TICK = 1 / TICKS_PER_SECOND
PLAYER = "player"

ActionName = Literal["move", "sneak", "duck", "pop_out", "fire", "mark"]
Ring = Literal["stealth", "gap", "action", "close"]
TileKind = Literal["floor", "wall", "cover", "turret"]
RaiderKind = Literal["hound", "trooper", "mortar"]
EnemyKind = Literal["turret", "hound", "trooper", "mortar"]
TurretState = Literal["asleep", "waking", "searching", "aiming", "firing", "reloading", "wrecked"]
FirstMove = Literal["sets_off", "goes_in", "opens_fire"]
