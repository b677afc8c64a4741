"""What the player is like: numbers from 0 to 2, with a pole at each end."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan
from typing import Any

from .errors import LearningError, require

LOWEST, NEUTRAL, HIGHEST = 0.0, 1.0, 2.0
TEACHING_STEP = 0.1
DECIMALS = 12  # so that a step up and a step down land on exactly 1 again


@dataclass(frozen=True, slots=True)
class OpinionSettings:
    """`poles` names the low end, then the high end. `default` is the first unless given."""

    poles: tuple[str, str]
    start: float = NEUTRAL
    min: float = LOWEST
    max: float = HIGHEST
    default: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "poles", tuple(self.poles))
        require(len(set(self.poles)) == len(self.poles) == 2, "an opinion has two different poles")
        in_order = LOWEST <= self.min <= self.max <= HIGHEST
        require(in_order, "min and max must be from 0 to 2, and min no more than max")
        require(self.min <= self.start <= self.max, "start must be between min and max")
        known = self.default is None or self.default in self.poles
        require(known, f"default must be {self.poles[0]} or {self.poles[1]}")


@dataclass(frozen=True, slots=True)
class Adjustment:
    """One change of an opinion. `toward` is the pole that it pushed to, even against a limit."""

    key: str | None
    before: float
    after: float
    toward: str | None
    cause: str


class Opinion:
    """One opinion. Give a `key` to keep a separate value for each enemy, companion and so on."""

    def __init__(self, settings: OpinionSettings) -> None:
        self.settings = settings
        self._last: dict[str | None, Adjustment] = {}

    def value(self, key: str | None = None) -> float:
        last = self._last.get(key)
        return self.settings.start if last is None else last.after

    def pole(self, key: str | None = None) -> str:
        """The pole it leans to. At exactly 1: the last adjustment's, or else the default."""
        low, high = self.settings.poles
        value = self.value(key)
        if value != NEUTRAL:
            return high if value > NEUTRAL else low
        last = self._last.get(key)
        return (last.toward if last else None) or self.settings.default or low

    def last(self, key: str | None = None) -> Adjustment | None:
        """The latest adjustment, with its cause."""
        return self._last.get(key)

    def values(self) -> dict[str | None, float]:
        """The value for each key that has been adjusted."""
        return {key: last.after for key, last in self._last.items()}

    def change(self, amount: float, key: str | None = None, cause: str = "") -> Adjustment:
        """Add to the value."""
        return self.set(self.value(key) + amount, key, cause)

    def toward(
        self, target: float, rate: float, key: str | None = None, cause: str = ""
    ) -> Adjustment:
        """Move the share `rate` of the way to `target`."""
        require(0 <= rate <= 1, f"rate must be from 0 to 1, not {rate:g}")
        return self.change(rate * (target - self.value(key)), key, cause)

    def teach(
        self,
        pole: str,
        amount: float = TEACHING_STEP,
        key: str | None = None,
        cause: str = "taught",
    ) -> Adjustment:
        """Move toward the pole that the player chose."""
        low, high = self.settings.poles
        require(pole in (low, high), f"{pole!r} is not a pole", f"choose {low} or {high}")
        return self.change(amount if pole == high else -amount, key, cause)

    def set(self, value: float, key: str | None = None, cause: str = "") -> Adjustment:
        """Jump to a value, kept between `min` and `max`."""
        require(not isnan(value), "an opinion must be a number")
        before, last = self.value(key), self._last.get(key)
        toward = last.toward if last else None
        if value != before:
            toward = self.settings.poles[1 if value > before else 0]
        self._last[key] = Adjustment(key, before, self._limited(value), toward, cause)
        return self._last[key]

    def to_json(self) -> list[dict[str, Any]]:
        """One entry for each key that has been adjusted."""
        return [
            {"key": last.key, "value": last.after, "toward": last.toward, "cause": last.cause}
            for last in self._last.values()
        ]

    def restore(self, data: list[dict[str, Any]]) -> None:
        """Take up what `to_json` gave, within today's limits and poles."""
        check_saved(data)
        for entry in data:
            key, value = entry.get("key"), self._limited(entry["value"])
            toward = entry.get("toward") if entry.get("toward") in self.settings.poles else None
            self._last[key] = Adjustment(key, value, value, toward, str(entry.get("cause", "")))

    def _limited(self, value: float) -> float:
        return round(float(min(max(value, self.settings.min), self.settings.max)), DECIMALS)


def check_saved(data: object) -> None:
    """Refuse anything that `Opinion.to_json` could not have given."""
    if not isinstance(data, list) or not all(map(_is_entry, data)):
        raise LearningError("a saved opinion must be a list of keys with values from 0 to 2")


def _is_entry(entry: object) -> bool:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("key"), str | int | float | None):
        return False
    value = entry.get("value")
    return isinstance(value, int | float) and LOWEST <= value <= HIGHEST
