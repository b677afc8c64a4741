"""Teaches the game one hint at a time. A hint goes for good once the player has done it."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from ....engine.contract import Scene
from ...kit.grid import Tile
from ...kit.window import Canvas, Tip, Ui, Window
from ...kit.window.palette import GOLD, INK, WHITE, mix
from ..rules.step import Towers
from . import dock
from .controls import Controls
from .tools import DAMAGE, HEAL, MINE, TOWER, Tool

_BADLY_HURT = 0.5
# A hint that has been ignored this long is not wanted.
_PATIENCE_SECONDS = 25


class Hint(NamedTuple):
    """`lesson` is the start of the names of the actions that show it was understood."""

    lesson: str | tuple[str, ...]
    text: str
    tool: Tool | None = None
    tile: Tile | None = None


class Hints:
    def __init__(self, window: Window, world: Towers, controls: Controls) -> None:
        self._window = window
        self._world = world
        self._controls = controls
        self._done: set[str] = set()
        self._shown_ticks: dict[object, int] = {}
        self._dismissed = False

    def ticked(self, scene: Scene) -> None:
        self._done.update(effect.text for effect in scene.effects if effect.kind == "ordered")
        if hint := self.hint:
            self._shown_ticks[hint.lesson] = self._shown_ticks.get(hint.lesson, 0) + 1

    def _dismiss(self) -> None:
        self._dismissed = True

    @property
    def hint(self) -> Hint | None:
        if self._dismissed or self._window.match.over:
            return None
        patience = _PATIENCE_SECONDS * self._window.match.game.ticks_per_second
        for hint in self._hints():
            learned = any(action.startswith(hint.lesson) for action in self._done)
            if not learned and (
                hint.tool is TOWER or self._shown_ticks.get(hint.lesson, 0) < patience
            ):
                return hint
        return None

    def _hints(self) -> Iterator[Hint]:
        """Those that apply now, the most pressing first."""
        if self._world.player.gone:
            yield Hint("fallen", "The companions are on their own now. Press + to speed things up.")
        elif bot := self._window.match.player:
            yield Hint("bot", f"The {bot} bot is playing, and the companions learn from it.")
        else:
            yield from self._lessons()

    def _lessons(self) -> Iterator[Hint]:
        world, party = self._world, self._window.match.party
        requests = self._window.hud.requests
        if requests.unanswered and not requests.ever_answered:
            name = requests.unanswered[0].companion
            yield Hint(
                "answer",
                f"{name} wants to work on the blue tile. Press Y for yes, or N for not now.",
            )
        if 0 < world.player.share < _BADLY_HURT:
            yield Hint("heal", "You are hurt. Press E to heal at the spring.", HEAL)
        if self._controls.tool is TOWER:
            text = "Click the grass in front of the town. You will walk there and build."
            yield Hint("build_tower", text, tile=self._good_site())
        yield Hint(
            "build_tower", "Enemies are coming for the town. Press 1 to pick a tower.", TOWER
        )
        own = [each for each in world.buildings.values() if each.builder == "player"]
        for building in own:
            if building.share < 1:
                text = f"A new {building.kind} is weak. Click it to repair it, for free."
                yield Hint("repair", text, tile=building.tile)
        if world.gold < world.price(TOWER.action):
            yield Hint("mine", "Short of gold? Press Q to work in the quarry.", MINE)
        if own and world.waves.started and world.gold >= world.price(DAMAGE.action):
            text = "Give a tower a speciality: press 4, 5, 6 or 7, then click the tower."
            yield Hint(("damage", "range", "slow", "aoe"), text, DAMAGE)
        if own:
            text = "Press 2 and drag to lay a wall. Enemies must walk round it, under fire."
            yield Hint(("build_wall", "build_trench"), text)
        if own and not party.companions:
            yield Hint("watched", "Keep building. Your companions will copy the way you do it.")

    def _good_site(self) -> Tile | None:
        """A free tile beside the enemies' way, a little before the town."""
        routes = self._world.routes()
        route = routes[len(routes) // 2] if routes else []
        for x, y in reversed(route[: len(route) * 3 // 4]):
            if self._world.why_not(TOWER.action, (x, y - 1)) is None:
                return x, y - 1
        return None

    def draw_on_map(self, canvas: Canvas) -> None:
        hint = self.hint
        if hint and hint.tile:
            canvas.ring(GOLD, *hint.tile, 0.62 + round(canvas.pulse, 1) * 0.12, fill=0.15)

    def draw(self, ui: Ui, map_area: Rect) -> None:
        hint = self.hint
        if hint is None:
            return
        banner = Rect(0, 0, ui.width(hint.text, 14) + 62, 30)
        banner.midbottom = map_area.centerx, map_area.bottom - 5
        ui.box(banner, mix(GOLD, WHITE, 0.55), INK, radius=15)
        ui.text(hint.text, banner.left + 16, banner.centery, 14, INK)
        close = Rect(banner.right - 34, banner.top, 30, banner.height)
        ui.text("×", close.centerx, close.centery - 1, 18, INK, "centre")
        ui.control(close, "Hide hints", self._dismiss, Tip("Hide the hints"))
        if hint.tool:
            below = Rect(0, map_area.bottom, map_area.right, dock.HEIGHT)
            glow = mix(GOLD, WHITE, round(self._window.canvas.pulse, 1))
            for spread in (2, 4):
                ui.box(dock.places(below)[hint.tool].inflate(spread, spread), glow, glow, 9, 0)
