"""The player's inputs, and what they make the player's fighter do."""

from ....engine.contract import Input
from ...kit.grid import tile_of
from ..kinds import ActionName
from ..world.board import Point, bearing
from ..world.walking import NEVER
from ..world.world import World
from .body import Body
from .combat import Combat


class PlayerInputs:
    """A key or button stays as the last input left it. `doing` is this tick's actions."""

    def __init__(self, world: World, combat: Combat, body: Body) -> None:
        self._combat, self._body = combat, body
        self._world, self._player = world, world.player
        self.facts = body.facts
        self._direction = (0, 0)
        self._aim: Point = world.board.turret
        self._trigger = self._clicked = self._crouch = False
        self._shown: tuple[ActionName | None, float] = (None, NEVER)
        self.doing: set[ActionName] = set()

    def take(self, given: Input) -> None:
        match given["kind"]:
            case "walk":
                self._direction = given["dx"], given["dy"]
            case "aim":
                self._aim = given["x"], given["y"]
            case "trigger":
                # A click that is over within one tick, or before the gun is ready, still fires.
                self._trigger, self._clicked = given["on"], self._clicked or given["on"]
            case "crouch":
                self._crouch = given["on"]
            case "mark":
                tile = self._world.survey.standing_room(tile_of((given["x"], given["y"])))
                self._world.party.saw(self.facts, "mark", at=tile, body=self._body)
                self._player.point_at(tile)
                self.doing.add("mark")

    def work(self) -> None:
        player, walking = self._player, self._direction != (0, 0)
        firing = self._trigger or self._clicked
        crouched = self._crouch and not firing
        if player.crouched and not crouched and not walking:
            self._demonstrate("pop_out")
        elif firing:
            self._demonstrate("fire", self._aim)
        elif walking:
            self._demonstrate("sneak" if crouched else "move")
        elif crouched:
            self._demonstrate("duck")
        player.crouched = crouched
        if walking:
            player.walk(*self._direction, player.speed)
        player.angle = bearing(player.at, self._aim)
        if firing and player.loaded:
            self._combat.fire(player, player.angle)
            self._clicked = False

    def _demonstrate(self, action: ActionName, at: Point | None = None) -> None:
        world, (last, since) = self._world, self._shown
        self.doing.add(action)
        is_new_stretch = action != last or (
            action in ("duck", "fire") and world.time - since > world.balance.habits.stretch
        )
        if is_new_stretch and world.enemies:
            self._shown = action, world.time
            world.party.saw(self.facts, action, at=at, body=self._body)
