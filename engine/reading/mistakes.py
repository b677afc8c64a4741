"""What a reader of one value raises, and how several of those are gathered and reported."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from .problems import ECHO, MAX_PROBLEMS, Report, Spot

Item = TypeVar("Item")
Value = TypeVar("Value")


class Mistake(ValueError):
    """Raise this in a validator. With no `spot`, it is reported at the value being checked."""

    def __init__(
        self, message: str, hint: str = "", spot: Spot | None = None, code: str = "invalid"
    ) -> None:
        super().__init__(message)
        self.message, self.hint, self.spot, self.code = message, hint, spot, code

    @property
    def mistakes(self) -> list[Mistake]:
        return [self]

    def __copy__(self) -> Mistake:
        copies = [
            Mistake(each.message, each.hint, each.spot or self.spot, each.code)
            for each in self.mistakes
        ]
        return Mistakes(copies) if copies[1:] else copies[0]

    def report_to(self, report: Report, spot: Spot) -> None:
        for each in self.mistakes:
            report.error(each.spot or self.spot or spot, each.code, each.message, each.hint)


class Mistakes(Mistake):
    """Several mistakes in one value. To a handler of one `Mistake`, it looks like the first."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__(mistakes[0].message, mistakes[0].hint, code=mistakes[0].code)
        every = (each for mistake in mistakes for each in mistake.mistakes)
        self._mistakes = list({(each.spot, each.message): each for each in every}.values())

    @property
    def mistakes(self) -> list[Mistake]:
        return self._mistakes


def echo() -> Mistake:
    """For a value that can't be checked, because of something that is not its own fault."""
    return Mistake("this depends on a value that could not be read", code=ECHO)


def read_each(items: Iterable[Item], read: Callable[[Item], Value]) -> list[Value]:
    """Reads on past a mistake, and then raises them all."""
    values, mistakes = [], []
    for item in items:
        try:
            values.append(read(item))
        except Mistake as mistake:
            mistakes.append(mistake)
            if len(mistakes) > MAX_PROBLEMS or mistake.code in ("too-large", "too-deep"):
                break
    if mistakes:
        raise Mistakes(mistakes) if mistakes[1:] else mistakes[0]
    return values


def attempt(report: Report, spot: Spot, read: Callable[..., Value], *given: Any) -> Value | None:
    """What `read` returns; or None, with its `Mistake` added to `report`."""
    try:
        return read(*given)
    except Mistake as mistake:
        mistake.report_to(report, spot)
        return None
