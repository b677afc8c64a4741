"""This game's art, and the colours that its parts have in common."""

from ....kit.window import Art
from ....kit.window.palette import EARTH, GRASS, LIME, PINK, PLUM, SAND, SLATE, VIOLET, darker, mix

ART = Art()

SOIL = mix(mix(EARTH, SAND, 0.5), SLATE, 0.2)
CRAG = darker(mix(SLATE, PLUM, 0.15), 0.22)
BLIGHT = mix(VIOLET, PINK, 0.45)
FLESH = mix(GRASS, LIME, 0.35)
