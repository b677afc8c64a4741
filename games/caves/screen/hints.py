"""One line of advice at a time, each until the player has done the thing or long ignored it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pygame import Rect

from ...kit.window import Window
from ...kit.window.palette import GOLD, NIGHT, WHITE
from ..kinds import ticks
from ..world.expedition import Expedition
from .controls import Controls

_PATIENCE = ticks(15)
_HURT = 0.6
_FIRST_STEPS = 4
# Where the banner may stand in the map, best first. The very top is for notices.
_SPOTS = ("midbottom", "bottomleft", "bottomright", "midtop", "topleft")
_NOTICE_ROOM = 38


class Hints:
    def __init__(self, window: Window, expedition: Expedition, controls: Controls) -> None:
        self._window, self._expedition, self._controls = window, expedition, controls
        self._done: set[str] = set()
        self._shown: Counter[str] = Counter()
        self._spot = _SPOTS[0]
        self.text = ""
        self.banner: Rect | None = None
        """Where it was last drawn, in points."""

    def draw(self, area: Rect, taken: Sequence[Rect]) -> None:
        """It moves only when something `taken` is in its way, so that it can be read."""
        ui, self.banner = self._window.ui, None
        if not self.text:
            self._spot = _SPOTS[0]
            return
        room = Rect(area.left, area.top + _NOTICE_ROOM, area.width, area.height - _NOTICE_ROOM)
        banner = Rect(0, 0, ui.width(self.text, 14) + 36, 30)
        for spot in (self._spot, *_SPOTS):
            setattr(banner, spot, getattr(room.inflate(-16, -16), spot))
            if banner.collidelist(taken) < 0:
                self._spot, self.banner = spot, banner
                ui.box(banner, NIGHT, GOLD, radius=15)
                ui.text(self.text, banner.centerx, banner.centery, 14, WHITE, "centre")
                return

    def ticked(self) -> None:
        expedition, player = self._expedition, self._expedition.player
        self._done.add(player.action)
        if player.moved_at and expedition.time > _FIRST_STEPS:
            self._done.add("walk")
        if expedition.counts["player_kills"]:
            self._done.add("strike")
        if self._window.hud.requests.ever_answered:
            self._done.add("answer")
        self.text = ""
        for lesson, text in self._pressing():
            if lesson not in self._done and self._shown[lesson] < _PATIENCE:
                self._shown[lesson] += 1
                self.text = text
                return

    def _pressing(self) -> Iterator[tuple[str, str]]:
        if not self._expedition.player.alive:
            yield "fallen", "Your companions may yet finish the job. Press + to hurry them."
        elif bot := self._window.match.player:
            yield "bot", f"The {bot} bot is playing. It sees no more of the cave than you do."
        else:
            yield from self._lessons()

    def _lessons(self) -> Iterator[tuple[str, str]]:
        expedition, player = self._expedition, self._expedition.player
        known = expedition.chart.by_kind
        if expedition.zombies_within(expedition.balance.habits.near, player.at):
            yield "strike", "Hold Space to strike. Step back when a zombie raises its arms."
            return
        for request in self._window.hud.requests.unanswered[:1]:
            yield (
                "answer",
                f"{request.companion} has a plan for the blue tile. Y agrees, N does not.",
            )
        if self._controls.tool:
            yield "tool", "Gold squares mark choke points. Click to build, or right click to stop."
        yield "walk", "Find the spawners and destroy them. Walk with W A S D, or click."
        if player.share < _HURT:
            yield "rest", "Wounds don't heal by themselves. Press R to rest."
        if known["house"]:
            yield "knock", "Click the house, or press E at its door, to free a companion."
        if known["spawner"]:
            yield "spawner", "Strike the spawner. A tower near it shoots at it and its guards."
        if expedition.lacks("tower"):
            yield "mine_gold", "Click a mine for gold, or a tree for wood. Towers need both."
        else:
            yield "build_tower", "You can afford a tower: press 1, then click the floor."
        yield "explore", "White on the map is ground to explore. X takes you there."
