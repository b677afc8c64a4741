"""What a party can be run without, to see how much it owes to each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import PlainValidator

from ...engine.reading import Scalar
from ...engine.reading.declaration import choose

ABILITIES = ("learning", "opinions")


def abilities(written: str | Iterable[Any]) -> tuple[str, ...]:
    """From a list, or words with commas between them. Raises `Mistake` for any other word."""
    named = set()
    items: Iterable[Any] = written if isinstance(written, list | tuple | set) else [written]
    for item in items:
        words: list[Any] = item.split(",") if isinstance(item, str) else [item]
        if isinstance(item, Scalar):
            words = [Scalar.at(item.spot, word.strip()) for word in words]
        named |= {choose(word, ABILITIES) for word in words if word != ""}
    return tuple(each for each in ABILITIES if each in named)


Without = Annotated[tuple[str, ...], PlainValidator(abilities)]
