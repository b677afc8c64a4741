"""Data in the shapes that web/data.js reads."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable
from typing import Any

from ..why.pieces import Series


def packed(data: Any) -> str:
    """Compressed JSON as Base64, in which nothing that a user wrote can end a script tag."""
    try:
        text = json.dumps(data, separators=(",", ":"), allow_nan=False, check_circular=False)
    except ValueError:
        # Browsers refuse Python's NaN and Infinity, and a game may put them in any number.
        return packed(json.loads(json.dumps(data), parse_constant=lambda _: None))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def series(values: Series[Any], convert: Callable[[Any], Any] = lambda each: each) -> Any:
    return {"ticks": values.ticks, "values": list(map(convert, values.values))}
