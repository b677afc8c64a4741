"""Shows what a click, or the E key, would do."""

from ...kit.grid import tile_of
from ...kit.window import Canvas, Tip
from ...kit.window.palette import GOLD, GREEN, RED, WHITE
from ..actions import BUILDS
from ..world.expedition import Expedition
from ..world.legality import why_not
from .controls import Controls
from .words import ABOUT, VERBS


def draw_preview(canvas: Canvas, expedition: Expedition, controls: Controls) -> None:
    if controls.tool:
        for span in expedition.chart.chokes:
            for tile in filter(expedition.survey.is_vacant, span):
                canvas.tile(GOLD, *tile, 0.4, 0.2)
    elif controls.active and not expedition.player.action and (order := controls.at_hand):
        canvas.text(f"E  {VERBS[order.action]}", order.at[0], order.at[1] + 0.62, GOLD, 0.3)
    if (order := controls.at_pointer) is None:
        return
    action, (x, y) = order
    if action in BUILDS:
        colour = RED if why_not(expedition, action, tile_of(order.at)) else GREEN
        if action == "build_tower":
            canvas.ring(colour, x, y, expedition.balance.towers.range, 0.6, fill=0.1)
        canvas.tile(colour, x, y)
        canvas.sprite(BUILDS[action], x, y, alpha=0.65)
    elif action == "attack":
        canvas.ring(RED, x, y, 0.6)
    else:
        canvas.tile(WHITE, x, y, 0.8 if action in VERBS else 0.25, 0.1)


def tip_at_pointer(expedition: Expedition, controls: Controls) -> Tip | None:
    if (order := controls.at_pointer) is None:
        return None
    tile = tile_of(order.at)
    if order.action in BUILDS:
        refusal = why_not(expedition, order.action, tile)
        return refusal and Tip(BUILDS[order.action].capitalize(), warning=f"{refusal.reason}.")
    if order.action not in VERBS:
        return None
    zombie = expedition.nearest_zombie(order.at) if order.action == "attack" else None
    kind = zombie.kind if zombie else expedition.chart.things[tile].kind
    return Tip(f"{kind.capitalize()}: click to {VERBS[order.action].lower()}", ABOUT[kind])
