"""Who may do what, and where. Each refusal is a sentence for a player or a designer to read."""

from collections.abc import Container, Iterable, Iterator

import numpy as np

from ....engine.contract import Refusal
from ...kit.grid import Tile
from ..actions import BUILDS, IMPROVEMENTS, REPAIRS, SPECIALITIES, WORKS
from ..balance import Balance
from ..level import GRASS
from .board import Board
from .buildings import price_of
from .people import Person, Purse

OUT_OF_REACH = Refusal("There is no way to get there", "unreachable")
DOWN = Refusal("Knocked out; test me.down first", "down")
_JOBS = frozenset((*WORKS, "mine"))
# Anyone may join in a repair; the other jobs take one worker.
_SOLE_JOBS = _JOBS - set(REPAIRS)


class Legality:
    def __init__(self, board: Board, people: list[Person], purse: Purse, balance: Balance) -> None:
        self._board, self._people, self._purse, self._balance = board, people, purse, balance

    def price(self, action: str, tile: Tile | None = None) -> int:
        return price_of(action, tile and self._board.buildings.get(tile), self._balance)

    def tile_for(self, person: Person, action: str, wanted: Tile | None) -> Tile | None:
        """Where `action` happens: some have only one place, whatever was asked for."""
        fixed = {"mine": self._board.quarry, "heal": self._board.spring, "wait": person.footing}
        return fixed.get(action, wanted)

    def refusal(self, person: Person, action: str, tile: Tile) -> Refusal | None:
        """Why `person` can't start on this now."""
        return (
            self.unfit(person)
            or self.wrong_tile(action, tile)
            or self.too_dear(action, tile)
            or self._in_the_way(person, action, tile)
        )

    def situation(self) -> object:
        """While this is the same, so is where anyone could build, gold apart."""
        return self._board.version, [(each.footing, each.task) for each in self._people]

    def doubtful_sites(self, person: Person, sites: np.ndarray) -> list[int]:
        """The positions of the few of `sites`, which are free grass, that `refusal` might have
        more than gold against."""
        board, tiles = self._board, tuple(sites.astype(int))
        is_plain = board.reachable(person.footing).reached()
        for tile in (person.footing, *(each.task.tile for each in self._people if each.task)):
            if tile in board.ground:
                is_plain[tile] = False
        return np.flatnonzero(~is_plain[tiles] | board.paths.cuts()[tiles]).tolist()

    def vacancies(self, person: Person, action: str, tiles: Iterable[Tile]) -> Iterator[Tile]:
        """Those of `tiles` where nobody else is working and `person` could, gold apart."""
        for tile in tiles:
            if not (
                self._unsuited(action, tile)
                or self.occupant(person, tile)
                or self._in_the_way(person, action, tile)
            ):
                yield tile

    def unfit(self, person: Person) -> Refusal | None:
        if person.up:
            return None
        if person.is_player:
            return Refusal("The player is gone" if person.gone else "Knocked out", "down")
        return DOWN

    def too_dear(self, action: str, tile: Tile | None) -> Refusal | None:
        short = self.price(action, tile) - self._purse.gold
        return Refusal(f"Needs {short} more gold", "gold") if short > 0 else None

    def wrong_tile(self, action: str, tile: Tile) -> Refusal | None:
        """Why nobody could do this there."""
        reason = self._unsuited(action, tile)
        return Refusal(reason, "unsuitable") if reason else None

    def _unsuited(self, action: str, tile: Tile) -> str | None:
        if tile not in self._board.ground:
            return "That is off the map"
        if action == "move":
            return None if self._board.ground.is_open(tile) else "Something is in the way there"
        if action not in WORKS:
            return None
        building = self._board.buildings.get(tile)
        if action in BUILDS:
            if self._board.terrain(tile) != GRASS:
                return f"Nothing can be built on the {self._board.terrain_name(tile)}"
            return building and f"There is a {building.kind} there already"
        if action == "delete_tower":
            return None if building else "There is nothing to pull down there"
        needed = REPAIRS.get(action, "tower")
        if building is None or building.kind != needed:
            return f"There is no {needed} there"
        if action in REPAIRS and not building.weak:
            return f"That {needed} is at full strength"
        if action in SPECIALITIES and building.speciality != "plain":
            return f"That tower has the {building.speciality} speciality already"
        if action in IMPROVEMENTS and building.speciality == "plain":
            return "That tower needs a speciality first"
        return None

    def occupant(self, person: Person, tile: Tile, jobs: Container[str] = _JOBS) -> Person | None:
        """Someone else who has one of `jobs` on that building or quarry."""
        for other in self._people:
            task = other.task
            if task and task.tile == tile and task.action in jobs and other is not person:
                return other
        return None

    def rival(self, person: Person, action: str, tile: Tile) -> Person | None:
        """Someone whose job can't go on beside this one."""
        return self.occupant(person, tile, _SOLE_JOBS) if action in _SOLE_JOBS else None

    def blockade(self, person: Person, tile: Tile) -> Refusal | None:
        """Why a companion must not put a building there. The player may."""
        board = self._board
        if person.is_player or not board.ground.is_pinch(tile):
            return None
        if board.would_shut(tile):
            return Refusal("That would shut the last way to the town", "blockade")
        if board.paths.cuts_off(tile, (board.quarry, board.spring), board.town):
            return Refusal("That would wall off the quarry or the spring", "blockade")
        others = (other.footing for other in self._people if other is not person)
        if board.paths.cuts_off(tile, others, board.town):
            return Refusal("That would wall someone in", "blockade")
        return None

    def stand(self, person: Person, action: str, tile: Tile) -> Tile | None:
        """Where `person` would stand to do it. A builder keeps to the town's side of the job."""
        paths, town = self._board.paths, self._board.town
        if action not in WORKS:
            return tile if tile in paths.to(person.footing) else None
        choices = self.beside(person, tile)
        for near in choices:
            if action not in BUILDS or not paths.cuts_off(tile, [near], town):
                return near
        return choices[0] if choices and person.is_player else None

    def beside(self, person: Person, tile: Tile) -> list[Tile]:
        """The tiles within reach of `tile` that `person` can walk to, the handiest first."""
        distance = self._board.paths.to(person.footing).distance
        choices = sorted(
            (_rings_apart(near, tile), walk, near)
            for near in self._board.ground.around(tile, self._balance.workers.reach)
            if near != tile and (walk := distance(near)) is not None
        )
        return [near for *_, near in choices]

    def _in_the_way(self, person: Person, action: str, tile: Tile) -> Refusal | None:
        if not person.is_player and (rival := self.rival(person, action, tile)):
            name = "The player" if rival.is_player else rival.name
            return Refusal(f"{name} is working there", "occupied")
        if action in BUILDS and (blockade := self.blockade(person, tile)):
            return blockade
        return None if self._can_reach(person, action, tile) else OUT_OF_REACH

    def _can_reach(self, person: Person, action: str, tile: Tile) -> bool:
        """Whether `stand` would find a tile. That is mostly far quicker to tell than which."""
        board = self._board
        walks = board.reachable(person.footing)
        if action not in WORKS:
            return tile in walks
        must_get_home = action in BUILDS and not person.is_player
        return any(
            not (must_get_home and board.paths.cuts_off(tile, [near], board.town))
            for near in board.ground.around(tile, self._balance.workers.reach)
            if near != tile and near in walks
        )


def _rings_apart(a: Tile, b: Tile) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
