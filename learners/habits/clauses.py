"""One test of one fact, as a tree would write it and as a player would say it."""

import re
from dataclasses import dataclass
from typing import Literal

from ..data.states import State, as_number

Sign = Literal[">", "<=", "==", "!=", "true", "false", "known", "unknown"]

_EXPRESSIONS = {"true": "{}", "false": "not {}", "known": "known({})", "unknown": "not known({})"}
_WORDS = {
    ">": "{} is over {}",
    "<=": "{} is {} or less",
    "==": "{} is {}",
    "!=": "{} is not {}",
    "known": "there is a value for {}",
    "unknown": "there is no {}",
}
# How a yes-or-no fact about the player reads, by its first word.
_VERBS = {"can": ("can", "can't"), "has": ("have", "have no"), "is": ("are", "are not")}


@dataclass(frozen=True, slots=True)
class Clause:
    """As in a tree, every comparison with a missing value is false."""

    feature: str
    sign: Sign
    value: float | str | None = None

    def holds(self, state: State) -> bool:
        found = state.get(self.feature)
        if isinstance(self.value, str):
            return isinstance(found, str) and (found == self.value) == (self.sign == "==")
        number = as_number(found)
        if self.value is not None:
            return number > self.value if self.sign == ">" else number <= self.value
        if self.sign in ("true", "false"):
            return (number == 1) == (self.sign == "true")
        return (isinstance(found, str) or number == number) == (self.sign == "known")

    @property
    def expression(self) -> str:
        if self.value is None:
            return _EXPRESSIONS[self.sign].format(self.feature)
        return f"{self.feature} {self.sign} {self.value!r}"

    @property
    def words(self) -> str:
        is_own, name = self.feature.startswith("me."), spoken(self.feature.removeprefix("me."))
        if self.sign not in ("true", "false"):
            name = re.sub("(.+) ago$", r"time since \1", name)
            name = re.sub("(.+) for$", r"time spent \1", name)
            subject = f"your {name}" if is_own and self.value is not None else name
            value = spoken(self.value) if isinstance(self.value, str) else self.value
            return _WORDS[self.sign].format(subject, value)
        is_not, (first, _, rest) = self.sign == "false", name.partition(" ")
        if first == "can" or (is_own and first in _VERBS):
            return f"you {_VERBS[first][is_not]} {rest}"
        if is_own:
            return f"you {_VERBS['is'][is_not]} {name}"
        return f"'{name}' is {self.sign}"


def spoken(name: str) -> str:
    """The name of a fact, a value or an action, as words."""
    return name.replace("_", " ").replace(".", " ")
