"""The one set of colours that all games draw with."""

from __future__ import annotations

import colorsys
import zlib

Colour = tuple[int, int, int]

INK: Colour = (27, 24, 38)
NIGHT: Colour = (22, 25, 36)
PANEL: Colour = (31, 36, 51)
CARD: Colour = (43, 50, 69)
EDGE: Colour = (68, 77, 102)
FAINT: Colour = (134, 144, 170)
MUTED: Colour = (168, 177, 199)
WHITE: Colour = (247, 245, 238)

RED: Colour = (232, 80, 76)
ORANGE: Colour = (247, 146, 58)
GOLD: Colour = (252, 206, 84)
LIME: Colour = (176, 222, 92)
GREEN: Colour = (92, 200, 118)
TEAL: Colour = (72, 216, 196)
ICE: Colour = (166, 226, 250)
BLUE: Colour = (66, 148, 255)
VIOLET: Colour = (182, 146, 255)
PINK: Colour = (255, 136, 184)

GRASS: Colour = (112, 162, 88)
LEAF: Colour = (54, 110, 72)
EARTH: Colour = (128, 94, 66)
SAND: Colour = (206, 180, 132)
WOOD: Colour = (164, 112, 66)
STONE: Colour = (166, 168, 180)
SLATE: Colour = (92, 96, 118)
BRICK: Colour = (190, 84, 66)
PLUM: Colour = (98, 58, 132)
BONE: Colour = (236, 229, 206)
SKIN: Colour = (244, 196, 156)

PLAYER = GOLD
# Blue is missing because it always means a request.
COMPANIONS = (TEAL, PINK, ORANGE, VIOLET, LIME, ICE, SAND, RED)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def darker(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, INK, share)


def lighter(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, WHITE, share)


def of_companion(index: int) -> Colour:
    return COMPANIONS[index % len(COMPANIONS)]


def of_name(name: str) -> Colour:
    """A colour for something that has no art, the same in every run."""
    # Paler than any companion, so that the two are never confused.
    hue = zlib.crc32(name.encode()) % 360 / 360
    red, green, blue = (round(255 * share) for share in colorsys.hsv_to_rgb(hue, 0.42, 0.82))
    return red, green, blue


def of_health(share: float) -> Colour:
    if share > 0.6:
        return GREEN
    return GOLD if share > 0.3 else RED
