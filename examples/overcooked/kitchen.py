"""Overcooked, as a game for Pardner: its facts, its actions, and a cook's body.

It reads the states of the `overcooked-ai` package, but does not import it; see play.py.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from pardner import Action, Game, Job, Place, Region
from pardner.games.environments import Pilot

Tile = tuple[int, int]
Held = Literal["nothing", "onion", "dish", "soup"]
STAY, INTERACT, WAYS = (0, 0), "interact", ((0, -1), (0, 1), (1, 0), (-1, 0))
ONIONS_A_SOUP = 3
STEPS_A_SECOND = 5
LONGEST_ERRAND = 10


@dataclass
class Hands:
    place: Place
    holds: Held


@dataclass
class Facts:
    me: Hands
    other: Hands
    room: int
    """How many more onions the pots will take."""
    soups: int
    """The pots that are cooking or ready."""


KITCHEN = Game(
    "kitchen",
    Facts,
    [
        Action(name, place=True, learn_place=False, doc=doc)
        for name, doc in {
            "fetch_onion": "Take an onion, with empty hands.",
            "add_onion": "Put the onion in a pot.",
            "light": "Start a full pot cooking, with empty hands.",
            "fetch_dish": "Take a dish, with empty hands.",
            "take_soup": "Fill the dish from a pot that is cooking, once it is ready.",
            "serve": "Hand the soup in.",
            "put_down": "Leave what is held on a free counter.",
        }.items()
    ],
    ticks_per_second=STEPS_A_SECOND,
)


def ahead(tile: Tile, way: Tile) -> Tile:
    return tile[0] + way[0], tile[1] + way[1]


def held(cook: Any) -> Held:
    return cook.held_object.name if cook.held_object else "nothing"


class Cook(Pilot):
    """The body of the cook with this `index`. `terrain` is the layout's rows of letters."""

    def __init__(self, terrain: Sequence[Sequence[str]], index: int, seed: int = 0) -> None:
        super().__init__()
        self._index, self._rng = index, Random(seed)
        self._tiles = {(x, y): c for y, row in enumerate(terrain) for x, c in enumerate(row)}
        self._free_since = 0
        self._tried: tuple[int, Tile] | None = None

    def see(self, observation: Any) -> Facts:
        self._state = state = observation
        self._me, self._other = state.players[self._index], state.players[1 - self._index]
        pots = self._all("P")
        onions = [self._onions(pot) for pot in pots if not self._is_lit(pot)]
        me, other = (Hands(Place(*each.position), held(each)) for each in (self._me, self._other))
        room = sum(ONIONS_A_SOUP - count for count in onions)
        return Facts(me, other, room, len(pots) - len(onions))

    def places(self, action: str, region: Region | None) -> Iterable[Tile]:
        """Those that can be reached, nearest first; but a ready or a fuller pot comes before."""
        costs = {tile: self._way_to(tile, ()) for tile in self._uses(action)}
        tiles = [tile for tile in costs if costs[tile] and (region is None or tile in region)]
        return sorted(tiles, key=lambda tile: (self._wait(tile), costs[tile]))

    def steer(self, job: Job) -> Any:
        assert job.intent.place is not None
        tile = (int(job.intent.place.x), int(job.intent.place.y))
        if tile not in self._uses(job.intent.action):
            job.fail("that is no longer possible there")
            return None
        _, step = self._way_to(tile, [self._other.position]) or self._way_to(tile, ()) or (0, STAY)
        if step != INTERACT:
            return self._walk(step)
        if job.intent.action != "take_soup" or self._state.objects[tile].is_ready:
            job.succeed()
        return INTERACT

    def idle(self) -> Any:
        """It steps away from the pots and from the other cook."""
        here, other = self._me.position, self._other.position

        def in_the_way(way: Tile) -> tuple[int, bool, bool]:
            x, y = tile = ahead(here, way)
            is_at_pot = any(self._tiles[ahead(tile, each)] == "P" for each in WAYS)
            return -min(2, abs(x - other[0]) + abs(y - other[1])), is_at_pot, way != STAY

        return self._walk(min([STAY, *self._open_ways()], key=in_the_way))

    def recognise(self, step: Any) -> tuple[str, Tile, float] | None:
        """What a cook was after shows only as they reach it. They set out after their last."""
        tile, now = ahead(self._me.position, self._me.orientation), self._state.timestep
        for action in KITCHEN.actions if step == INTERACT else ():
            is_early = action == "take_soup" and self._wait(tile) > 0
            if tile in self._uses(action) and not is_early:
                began, self._free_since = self._free_since, now + 1
                return action, tile, min((now - began) / STEPS_A_SECOND, LONGEST_ERRAND)
        return None

    def _uses(self, action: str) -> list[Tile]:
        """Where the rules allow an action, with what is in hand."""
        unlit = [pot for pot in self._all("P") if not self._is_lit(pot)]
        match action, held(self._me):
            case "fetch_onion", "nothing":
                return self._all("O") + self._lying("onion")
            case "fetch_dish", "nothing":
                return self._all("D") + self._lying("dish")
            case "add_onion", "onion":
                return [pot for pot in unlit if self._onions(pot) < ONIONS_A_SOUP]
            case "light", "nothing":
                return [pot for pot in unlit if self._onions(pot) == ONIONS_A_SOUP]
            case "take_soup", "dish":
                return [pot for pot in self._all("P") if pot not in unlit]
            case "serve", "soup":
                return self._all("S")
            case "put_down", "onion" | "dish" | "soup":
                return [tile for tile in self._all("X") if tile not in self._state.objects]
        return []

    def _all(self, letter: str) -> list[Tile]:
        return [tile for tile, each in self._tiles.items() if each == letter]

    def _lying(self, name: str) -> list[Tile]:
        return [tile for tile, thing in self._state.objects.items() if thing.name == name]

    def _onions(self, pot: Tile) -> int:
        return len(self._state.objects[pot].ingredients) if pot in self._state.objects else 0

    def _is_lit(self, pot: Tile) -> bool:
        return pot in self._state.objects and not self._state.objects[pot].is_idle

    def _wait(self, tile: Tile) -> int:
        """For a pot, the steps that it has left to cook, or else the onions that it lacks."""
        if self._tiles[tile] != "P":
            return 0
        if self._is_lit(tile):
            return self._state.objects[tile].cook_time_remaining
        return ONIONS_A_SOUP - self._onions(tile)

    def _way_to(self, goal: Tile, blocked: Sequence[Tile]) -> tuple[int, Any] | None:
        """How many steps it takes to use a tile, and the first of them."""
        start = (self._me.position, self._me.orientation)
        seen, waiting = {start}, deque([(start, 1, INTERACT)])
        while waiting:
            (tile, facing), steps, first = waiting.popleft()
            if ahead(tile, facing) == goal:
                return steps, first
            for way in WAYS:
                to = ahead(tile, way)
                pose = (to if self._tiles[to] == " " else tile, way)
                if pose not in seen and to not in blocked:
                    seen.add(pose)
                    waiting.append((pose, steps + 1, way if steps == 1 else first))
        return None

    def _open_ways(self) -> list[Tile]:
        free = set(self._all(" ")) - {self._other.position}
        return [way for way in WAYS if ahead(self._me.position, way) in free]

    def _walk(self, way: Tile) -> Tile:
        """Two cooks who step at one tile both stay put, so after a bump it may give way."""
        here, now = self._me.position, self._state.timestep
        if self._tried == (now - 1, here) and self._rng.random() < 0.5:
            way = self._rng.choice([STAY, *self._open_ways()])
        is_move = way != STAY and self._tiles[ahead(here, way)] == " "
        self._tried = (now, here) if is_move else None
        return way
