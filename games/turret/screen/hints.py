"""The one-line notices of a match that has no lesson to explain it."""

from collections.abc import Iterator

from ....engine.contract import Scene
from ...kit.window import Window
from ...kit.window.palette import GOLD, RED, lighter
from ..kinds import PLAYER
from ..rules.step import TurretYard

_BADLY_HURT = 0.45
_JUST_NOW = 0.3


class Hints:
    """Each hint is given once in a match, as it first applies, and never to a bot."""

    def __init__(self, window: Window, world: TurretYard) -> None:
        self._window, self._world = window, world
        self._given: set[str] = set()

    def ticked(self, scene: Scene) -> None:
        notify = self._window.hud.notify
        for effect in scene.effects:
            if effect.kind == "round":
                notify(f"Round {effect.text}: a tougher turret.", GOLD)
            elif effect.kind == "down" and effect.text != PLAYER:
                notify(f"{effect.text} is knocked out.", lighter(RED))
        for hint in () if self._window.watching else self._hints():
            if hint not in self._given:
                self._given.add(hint)
                notify(hint, GOLD)

    def _hints(self) -> Iterator[str]:
        """The most urgent comes last, since a notice replaces the one before it."""
        world, player = self._world, self._world.player
        yield "Get behind the sandbags near the turret, then open fire."
        if world.turret.threatens(player) and not player.hidden:
            yield "It has seen you! Hold the right button to crouch by sandbags."
        if (
            world.turret.state == "reloading"
            and world.turret.target is player
            and world.time - player.fired_at < _JUST_NOW
        ):
            yield "Its shield faces you. Duck, and shoot when it turns to your companion."
        if world.missiles.will_shell(player.at):
            yield "A shell! Leave the red circle."
        if player.share < _BADLY_HURT:
            yield "You are badly hurt. Stay hidden until your health comes back."
