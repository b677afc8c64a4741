"""Whether work may be done. It is judged on the chart, so no refusal tells tales."""

from ....engine.contract import Refusal
from ...kit.grid import Tile
from ..actions import BUILDS, DONE_TO, KNOCK
from .expedition import Expedition

_OCCUPIED = Refusal("Only bare floor can be built on", "occupied")


def why_not(expedition: Expedition, action: str, tile: Tile) -> Refusal | None:
    """What stands against work on a tile, apart from getting there."""
    if kind := BUILDS.get(action):
        if lacking := expedition.lacks(kind):
            has_gold = expedition.gold >= expedition.balance.things[kind].gold
            return Refusal(f"A {kind} needs {lacking}", "wood" if has_gold else "gold")
        return None if expedition.survey.is_vacant(tile) else _OCCUPIED
    sighting = expedition.chart.things.get(tile)
    if sighting is None or sighting.kind not in DONE_TO[action]:
        return Refusal(f"No {' or '.join(DONE_TO[action])} is known there", "nothing")
    if action == "repair" and sighting.share == 1:
        return Refusal(f"That {sighting.kind} is not damaged", "needless")
    return Refusal("Nobody is home", "nothing") if action == KNOCK and sighting.vacant else None
