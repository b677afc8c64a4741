"""Turns an intent into a task, or says why it can't be one."""

import math

from ....engine.contract import Intent, Place, Refusal
from ...kit.grid import Tile, tile_of
from ..facts.actors import ZombieFacts
from ..world.expedition import Expedition
from ..world.legality import why_not
from ..world.people import Person, Task

# An order to attack or move may miss its zombie or its floor by this much.
_NEAR_ENOUGH = 3
_NO_WAY = Refusal("There is no known way there", "no_way")


def task_for(expedition: Expedition, person: Person, intent: Intent) -> Task | Refusal:
    action, place, tick = intent.action, intent.place, expedition.tick
    if action == "rest" and person.share == 1:
        return Refusal("There is no wound to heal", "needless")
    if action in ("rest", "wait"):
        return Task(intent, person.tile, None, tick)
    if place is None or len(place) < 2 or not math.isfinite(sum(place)):
        return Refusal("That needs a place", "nothing")
    place = Place(*place[:2])
    if action == "attack":
        return _attack(expedition, intent, place)
    if action == "move" and hasattr(intent.target, "place"):
        return Task(intent, tile_of(place), intent.target, tick)
    tile = _tile_for(expedition, person, action, place)
    return tile if isinstance(tile, Refusal) else Task(intent, tile, None, tick)


def _attack(expedition: Expedition, intent: Intent, place: Place) -> Task | Refusal:
    zombie = expedition.nearest_zombie(place)
    if zombie is None or math.dist(zombie.at, place) > _NEAR_ENOUGH:
        return Refusal("No zombie is in sight there", "nothing")
    return Task(intent, tile_of(zombie.at), ZombieFacts(expedition, zombie), expedition.tick)


def _tile_for(expedition: Expedition, person: Person, action: str, place: Place) -> Tile | Refusal:
    chart, survey, tile = expedition.chart, expedition.survey, tile_of(place)
    if action == "explore":
        nearest = min(survey.frontiers(person), key=lambda at: math.dist(at, place), default=None)
        return nearest or Refusal("There is nowhere left to explore", "nothing")
    if action == "move":
        if chart.grid.is_open(tile):
            return tile
        around = filter(chart.grid.is_open, chart.grid.around(tile, _NEAR_ENOUGH))
        return min(around, key=lambda at: math.dist(at, place), default=None) or _NO_WAY
    return why_not(expedition, action, tile) or tile
