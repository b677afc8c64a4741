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
    for item in written if isinstance(written, list | tuple | set | frozenset) else [written]:
        words = item.split(",") if isinstance(item, str) else [item]
        for word in filter(lambda word: word != "", words):
            if isinstance(item, Scalar):
                word = Scalar.at(item.spot, word.strip())
            named.add(choose(word, ABILITIES))
    return tuple(each for each in ABILITIES if each in named)


Without = Annotated[tuple[str, ...], PlainValidator(abilities)]
