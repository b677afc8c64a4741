"""The arithmetic of directions."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..contract.places import Place
from .elementwise import FOR_ONE, subtract_places

Point = Sequence[float]
distance = FOR_ONE["distance"]
# So that a quarter turn of a tile is a tile.
_DIGITS = 12


def direction(a: Point, b: Point) -> Place | None:
    """There is none from a place to itself."""
    length = distance(a, b)
    return Place(*[part / length for part in subtract_places(b, a)]) if length else None


def angle(u: Point, v: Point) -> float | None:
    if not (any(u) and any(v)):
        return None
    (ux, uy, uz), (vx, vy, vz) = (*u, 0)[:3], (*v, 0)[:3]
    # This form is exact near 0 and 180 too, where an arc cosine is not.
    across = math.hypot(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx)
    return round(math.degrees(math.atan2(across, ux * vx + uy * vy + uz * vz)), _DIGITS)


def turned(u: Point, degrees: float) -> Place:
    cos, sin = (round(part(math.radians(degrees)), _DIGITS) for part in (math.cos, math.sin))
    return Place(u[0] * cos - u[1] * sin, u[0] * sin + u[1] * cos, *u[2:])
