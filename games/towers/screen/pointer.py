"""What the mouse shows on the map: a preview of the click, and a word on what is there."""

import math
from typing import Any

from ...kit.grid import Tile
from ...kit.window import Canvas, Look, Tip, Window
from ...kit.window.hud.words import heading
from ...kit.window.palette import GOLD, RED, WHITE
from ..actions import BY_NAME
from ..rules.step import Towers
from .controls import Controls
from .tools import wording

_LANDMARKS = {
    "town": Tip("The town", "Keep the enemies out of it for as long as you can."),
    "gate": Tip("The enemies' gate", "Each wave comes in here and follows the arrows."),
    "quarry": Tip("The quarry", BY_NAME["mine"].doc),
    "spring": Tip("The spring", BY_NAME["heal"].doc),
}
_SHUTS = "This shuts the last way, so enemies will attack your buildings."
_WITHIN_REACH = 0.5


def draw_preview(canvas: Canvas, world: Towers, controls: Controls) -> None:
    tile = controls.tile
    if tile is None:
        return
    building = world.buildings.get(tile)
    if building and building.gun:
        canvas.ring(WHITE, *tile, building.gun.range, 0.7, fill=0.13)
    if not controls.active or controls.tool is None:
        canvas.tile(WHITE, *tile, 0.5, fill=0.1)
        return
    action = controls.action_at(tile)
    allowed = world.why_not(action, tile) is None
    gun = world.gun_after(action, tile) if allowed else None
    if gun and not (building and building.gun and building.gun.range == gun.range):
        canvas.ring(GOLD, *tile, gun.range, 0.85, fill=0.13)
    canvas.tile(WHITE if allowed else RED, *tile, 0.9)
    if action.startswith("build_") and building is None:
        canvas.sprite(action.removeprefix("build_"), *tile, Look(), 0.8 if allowed else 0.35)


def tip_at_pointer(window: Window, world: Towers, controls: Controls) -> Tip | None:
    tile, pointer, scene = controls.tile, window.pointer, window.view.scene
    if tile is None or pointer is None or scene is None:
        return None
    if controls.active and controls.tool:
        return _about_order(world, controls.action_at(tile), tile)
    for enemy in world.enemies:
        if math.dist((enemy.x, enemy.y), pointer) < _WITHIN_REACH:
            title = f"{heading(enemy.kind)}: {_health(enemy)}"
            return Tip(title, world.balance.enemies[enemy.kind].about)
    if building := world.buildings.get(tile):
        return _about_building(building, controls.active)
    return _LANDMARKS.get(scene.legend[scene.tiles[tile[1]][tile[0]]])


def _health(thing: Any) -> str:
    return f"{math.ceil(thing.health)} of {math.ceil(thing.max_health)} health"


def _figures(gun: Any) -> dict[str, float]:
    figures = {
        "damage": gun.damage,
        "range": gun.range,
        "shots a second": 1 / gun.reload,
        "seconds slowed": gun.slow_seconds,
        "splash": gun.splash,
    }
    return {name: round(value, 1) for name, value in figures.items()}


def _about_building(building: Any, can_repair: bool) -> Tip:
    name, facts = building.kind, []
    if building.gun:
        name = f"{building.speciality} tower"
        figures = _figures(building.gun).items()
        facts.append(
            heading(", ".join(f"{key} {value:g}" for key, value in figures if value)) + "."
        )
        facts.append(f"Kills: {building.kills}.")
    facts.append(f"Built by {'the player' if building.builder == 'player' else building.builder}.")
    advice = "Click to repair it." if can_repair and building.share < 1 else ""
    return Tip(f"{heading(name)}: {_health(building)}", " ".join(facts), advice)


def _about_order(world: Towers, action: str, tile: Tile) -> Tip | None:
    """Nothing for a plain build on open ground, where a tip would only hide the map."""
    building = world.buildings.get(tile)
    order = wording(action, building and building.kind)
    if reason := world.why_not(action, tile):
        return Tip(
            "No upgrade" if "upgrade" in action else f"Can't {order.lower()} here", "", reason
        )
    if action.startswith("build_"):
        return Tip("The last way", "", _SHUTS) if world.board.would_shut(tile) else None
    price = world.price(action, tile)
    title = order + (f": {price} gold" if price else "")
    gun = world.gun_after(action, tile)
    if not (building and building.gun and gun):
        return Tip(title)
    before = _figures(building.gun)
    changes = [
        f"{heading(name)} from {before[name]:g} to {value:g}."
        for name, value in _figures(gun).items()
        if value != before[name]
    ]
    return Tip(title, " ".join(changes))
