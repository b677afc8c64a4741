"""The outside of a save: its format, its game and a checksum.

All that must come back exactly is inside strings, so a save survives a program that reads every
number as a float, or puts keys in an order of its own.
"""

from __future__ import annotations

import base64
import contextlib
import json
import zlib
from collections.abc import Iterator, Mapping
from itertools import chain
from os import PathLike
from typing import Any

from ..reading import printable

SAVE_FORMAT = 2
MAX_SAVE_BYTES = 100_000_000
_WORTH_SQUEEZING = 1000
_USE_ANOTHER = "use another save"
DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    zlib.error,
)
as_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class SaveError(Exception):
    """A save can't be made or loaded. `str()` gives the cause, and the file if there is one."""

    def __init__(self, cause: str, hint: str = "", file: str | PathLike[str] | None = None) -> None:
        super().__init__(cause, hint, file)
        self.cause, self.hint, self.file = cause, hint, file

    def __str__(self) -> str:
        text = printable(self.cause if self.file is None else f"{self.file}: error: {self.cause}")
        return f"{text}\n    hint: {self.hint}" if self.hint else text


def sealed(kind: str, game: str, tick: int, **parts: Any) -> dict[str, Any]:
    """`kind` says what was saved: a party, or a whole match."""
    data = {"format": SAVE_FORMAT, "pardner": kind, "game": game, "tick": tick, **parts}
    return {**data, "checksum": _checksum(data)}


def opened(data: Any, kind: str, game: str | None = None) -> Mapping[str, Any]:
    """`data`, if it is just as `sealed` gave it."""
    if not isinstance(data, Mapping) or "pardner" not in data:
        raise SaveError("this is not a Pardner save")
    number = data.get("format")
    if isinstance(number, int | float) and number > SAVE_FORMAT:
        cause = f"this save is in format {number:g}, which needs a newer Pardner"
        raise SaveError(cause, f"upgrade; this one reads {SAVE_FORMAT}")
    with reading():
        seals = [data, *filter(_is_sealed, data.values())]
        if any(each.get("checksum") != _checksum(each) for each in seals):
            raise SaveError("this save has been altered or cut short", _USE_ANOTHER)
    if data["pardner"] != kind:
        raise SaveError(f"this is a save of a {data['pardner']}, and not of a {kind}")
    if game not in (None, data.get("game")):
        raise SaveError(f"this save is from the game '{data.get('game')}', not '{game}'")
    return data


@contextlib.contextmanager
def reading() -> Iterator[None]:
    """Turns whatever damaged data leads to into a `SaveError`."""
    try:
        yield
    except DAMAGE as error:
        cause = f"this save is damaged ({type(error).__name__}: {error})"
        raise SaveError(cause, _USE_ANOTHER) from error


def squeezed(data: bytes) -> str:
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError(f"a part of this save is over the limit of {MAX_SAVE_BYTES:,} bytes")
    if len(data) < _WORTH_SQUEEZING:
        return f"={base64.b64encode(data).decode()}"
    return base64.b64encode(zlib.compress(data, 1)).decode()


def unsqueezed(text: str) -> bytes:
    if text.startswith("="):
        return base64.b64decode(text[1:])
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b64decode(text), MAX_SAVE_BYTES)
    if not inflater.eof:
        raise ValueError("a part of it is incomplete or too large")
    return data


def _is_sealed(part: Any) -> bool:
    return isinstance(part, Mapping) and "checksum" in part


def _checksum(data: Mapping[str, Any]) -> str:
    """A save within it has a checksum already, which stands for it."""
    parts = {key: part["checksum"] if _is_sealed(part) else part for key, part in data.items()}
    parts.pop("checksum", None)
    value = 0
    for text in _texts(parts):
        value = zlib.crc32(text.encode(errors="surrogatepass"), zlib.crc32(b"\0", value))
    return f"{value:08x}"


def _texts(part: Any) -> Iterator[str]:
    if isinstance(part, Mapping):
        for key in sorted(part):
            yield key
            yield from _texts(part[key])
    elif isinstance(part, list | tuple):
        yield from part if set(map(type, part)) == {str} else chain(*map(_texts, part))
    else:
        yield part if isinstance(part, str) else repr(float(part))
