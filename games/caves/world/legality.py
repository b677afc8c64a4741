"""Whether work may be done. It is judged on the chart, so no refusal tells tales."""

from ...kit.grid import Tile
from ..actions import BUILDS, DONE_TO, KNOCK
from .expedition import Expedition


def why_not(expedition: Expedition, action: str, tile: Tile) -> str | None:
    """What stands against work on a tile, apart from getting there."""
    if action in BUILDS:
        if lacking := expedition.lacks(BUILDS[action]):
            return f"A {BUILDS[action]} needs {lacking}"
        return None if expedition.survey.is_vacant(tile) else "Only bare floor can be built on"
    sighting = expedition.chart.things.get(tile)
    if sighting is None or sighting.kind not in DONE_TO[action]:
        return f"No {' or '.join(DONE_TO[action])} is known there"
    if action == "repair" and sighting.share == 1:
        return f"That {sighting.kind} is not damaged"
    return "Nobody is home" if action == KNOCK and sighting.vacant else None
