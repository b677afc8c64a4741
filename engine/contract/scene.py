"""What a game looks like at one tick, as plain data that a window or a trace can hold.

Positions are in tiles; tile (3, 4) is centred on x=3, y=4.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Sprite(NamedTuple):
    """A thing in the world. `id` stays the same while it lives, and `kind` names its art.

    `health` is a share from 0 to 1, `angle` is in radians, and `state` picks a variant of the
    art. A companion's sprite has the companion's name as its `label`.
    """

    id: int | str
    kind: str
    x: float
    y: float
    health: float | None = None
    angle: float = 0.0
    state: str = ""
    label: str = ""


class Marker(NamedTuple):
    """A highlight on the ground, such as a goal tile or a range."""

    kind: str
    x: float
    y: float
    radius: float = 0.0
    text: str = ""


class Effect(NamedTuple):
    """Something that happened in this tick, for the window to animate and sound."""

    kind: str
    x: float
    y: float
    to_x: float | None = None
    to_y: float | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """`tiles` has a row of letters for each row of the map, and `legend` names each letter's art.
    A game with no grid leaves both out, and places its sprites within the party's bounds.

    `stats` are the few headline values that a HUD or the viewer shows.
    """

    tiles: Sequence[str] = ()
    legend: Mapping[str, str] = field(default_factory=dict)
    sprites: Sequence[Sprite] = ()
    markers: Sequence[Marker] = ()
    effects: Sequence[Effect] = ()
    stats: Mapping[str, float | str] = field(default_factory=dict)
