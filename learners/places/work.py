"""What has lately been done where, and which actions go into the same lines."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from math import dist, isclose
from typing import NamedTuple

from ..data.states import Point

PIECES = 48  # of each action, which bounds the cost of a query
VISITS = 16
KIN_SHARE = 1 / 3


@dataclass(slots=True)
class Piece:
    """An action's first use of a place. `partners` are the actions that it is in a line with."""

    order: int
    place: Point
    action: str
    is_fresh: bool
    is_by_other: bool
    partners: set[str] = field(default_factory=set)


class Visit(NamedTuple):
    """One of the player's demonstrations, and what had been done at its place before."""

    place: Point
    is_repeat: bool
    is_return: bool
    is_on_other_work: bool


class Work:
    """The latest places of each action, all with one number of dimensions."""

    def __init__(self) -> None:
        self.visits: dict[str, deque[Visit]] = defaultdict(partial(deque, maxlen=VISITS))
        self.clear()

    def clear(self) -> None:
        """Start on an empty map. Where the player likes to go still counts."""
        self.pieces: dict[str, dict[Point, Piece]] = defaultdict(dict)
        self.latest: deque[Point] = deque(maxlen=1)
        self._count = 0

    def visit(self, action: str, place: Point) -> None:
        """The player has acted here."""
        visits, place = self.visits[action], rounded(place)
        is_return = place in self.pieces[action]
        is_repeat = is_return and bool(visits) and visits[-1].place == place
        visits.append(Visit(place, is_repeat, is_return, not is_return and self.holds(place)))
        self.latest.append(place)
        self.add(action, place)

    def add(self, action: str, place: Point, is_by_other: bool = False) -> None:
        own, place = self.pieces[action], rounded(place)
        if place in own:
            return
        piece = Piece(self._count, place, action, not self.holds(place), is_by_other)
        if piece.is_fresh:
            self._link(piece)
        own[place] = piece
        self._count += 1
        if len(own) > PIECES:
            del own[next(iter(own))]

    def holds(self, place: Point) -> bool:
        return any(place in pieces for pieces in self.pieces.values())

    def fresh(self) -> list[Piece]:
        """The pieces of every action, without those that came on top of another, as repairs do."""
        return self._fresh_of(self.pieces)[-PIECES:]

    def family(self, action: str) -> list[Piece]:
        """An action's pieces, with those of any action that keeps to its lines, as the towers in
        a wall do. An action with no pieces has everything for its family.
        """
        own = self.pieces[action]
        if not own:
            return self.fresh()
        kin = [other for other in self.pieces if other != action and self._is_kin(other, action)]
        others = [piece for piece in self._fresh_of(kin) if piece.place not in own]
        return _in_order([*own.values(), *others])[-PIECES:]

    def _is_kin(self, other: str, action: str) -> bool:
        latest = list(self.pieces[other].values())[-12:]
        return sum(action in piece.partners for piece in latest) >= KIN_SHARE * len(latest)

    def _fresh_of(self, actions: Iterable[str]) -> list[Piece]:
        pieces = (piece for action in actions for piece in self.pieces[action].values())
        return _in_order(piece for piece in pieces if piece.is_fresh)

    def _link(self, piece: Piece) -> None:
        """If the new piece and its nearest are evenly spaced with a third, all are partners.

        They must lie in a row, or else have been laid one after another.
        """
        at = {other.place: other for other in self.fresh()}
        gaps = {place: dist(place, piece.place) for place in at}
        least, latest = min(gaps.values(), default=0), list(at)[-2:]
        for near in (place for place, gap in gaps.items() if gap <= least * 1.001):
            far = rounded(tuple(2 * b - a for a, b in zip(piece.place, near, strict=True)))
            if far not in at and latest[1:] == [near] and isclose(dist(*latest), least):
                far = latest[0]
            if far in at:
                row = (piece, at[near], at[far])
                for member in row:
                    member.partners.update(each.action for each in row)


def rounded(place: Point) -> Point:
    """So that 0.1 + 0.2 is the same place as 0.3."""
    return tuple(round(part, 6) for part in place)


def _in_order(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: piece.order)
