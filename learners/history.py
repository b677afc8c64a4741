"""What the player did, in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .errors import LearningError, require, require_format
from .states import Column, Layout, PackedState, Point, State, as_number, tidy

FORMAT = 1
DEFAULT_LIMIT = 5_000
CONTEXT = 7  # how many earlier actions a demonstration remembers


@dataclass(frozen=True, slots=True)
class Demonstration:
    """One action of the player's, with the state just before it.

    `origin` is where the player stood. `previous` holds the actions that led up to this one in
    its episode, oldest first. `id` stays the same for as long as the history holds it.
    """

    id: int
    action: str
    state: PackedState
    place: Point | None
    time: float | None
    episode: str
    origin: Point | None
    previous: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "action": self.action,
            "episode": self.episode,
            "time": self.time,
            "place": None if self.place is None else list(self.place),
            "origin": None if self.origin is None else list(self.origin),
            "state": self.state.unpack(),
        }


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A history as it stood at one moment, safe to read from another thread."""

    demonstrations: tuple[Demonstration, ...]
    columns: tuple[Column, ...]


class History:
    """The player's demonstrations, oldest first.

    Past `limit`, each new demonstration pushes out the oldest one of the commonest action, so
    rare actions survive. A `limit` of None keeps everything.
    """

    def __init__(self, limit: int | None = DEFAULT_LIMIT) -> None:
        require(limit is None or limit >= 1, f"a history's limit must be 1 or more, not {limit}")
        self.limit = limit
        self._next_id = 0
        self.clear()

    def clear(self) -> None:
        """Forget every demonstration. Their ids are not used again."""
        self._layout = Layout()
        self._by_id: dict[int, Demonstration] = {}
        self._by_action: dict[str, deque[Demonstration]] = {}
        self._episodes: set[str] = set()
        self._last: Demonstration | None = None

    def record(
        self,
        state: State,
        action: str,
        place: Sequence[float] | None = None,
        *,
        time: float | None = None,
        origin: Sequence[float] | None = None,
        episode: str | None = None,
    ) -> Demonstration:
        """Add an action, reading every feature of `state` now. It joins the episode under way."""
        require(isinstance(action, str) and action != "", f"an action needs a name, not {action!r}")
        last = self._last
        if episode is None:
            episode = last.episode if last else self._unused_episode()
        follows = last is not None and last.episode == episode and last.id + 1 == self._next_id
        demonstration = Demonstration(
            id=self._next_id,
            action=action,
            state=self._layout.pack(state),
            place=_point(place),
            time=None if time is None else float(time),
            episode=episode,
            origin=_point(origin),
            previous=self.previous if follows else (),
        )
        self._next_id += 1
        self._last = demonstration
        self._episodes.add(episode)
        self._by_id[demonstration.id] = demonstration
        self._by_action.setdefault(action, deque()).append(demonstration)
        if self.limit is not None and len(self._by_id) > self.limit:
            self._thin()
        return demonstration

    def end_episode(self) -> None:
        """Make the next action the first of a new episode, so that no sequence spans the two."""
        self._last = None

    def extend(self, demonstrations: Iterable[Demonstration]) -> None:
        """Append earlier play, under new ids. What is recorded next starts a new episode."""
        self.end_episode()
        expected_id = None
        for old in list(demonstrations):
            if old.id != expected_id:  # thinning left a gap, which no sequence may span
                self.end_episode()
            expected_id = old.id + 1
            self.record(
                old.state.unpack(),
                old.action,
                old.place,
                time=old.time,
                origin=old.origin,
                episode=old.episode,
            )
        self.end_episode()

    def snapshot(self) -> Snapshot:
        """A copy for training. It copies references only."""
        return Snapshot(tuple(self._by_id.values()), tuple(self._layout.columns))

    @property
    def revision(self) -> tuple[int, int]:
        """A value that differs whenever the demonstrations do."""
        return self._next_id, len(self._by_id)

    @property
    def last(self) -> Demonstration | None:
        """The latest demonstration of the episode under way."""
        return self._last

    @property
    def previous(self) -> tuple[str, ...]:
        """The player's latest actions in the episode under way, oldest first."""
        return (*self._last.previous, self._last.action)[-CONTEXT:] if self._last else ()

    @property
    def features(self) -> list[str]:
        """The name of every feature that has had a value, in the order they turned up."""
        return list(self._layout.named)

    def counts(self) -> dict[str, int]:
        """How many demonstrations each action has."""
        return {action: len(rows) for action, rows in self._by_action.items()}

    def get(self, id: int) -> Demonstration | None:
        """The demonstration with this id, unless it has been thinned out."""
        return self._by_id.get(id)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Demonstration]:
        return iter(self._by_id.values())

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each state as a list in the order of `features`."""
        features = self.features
        rows = [demonstration.to_json() for demonstration in self]
        for row in rows:
            row["state"] = list(map(row["state"].get, features))
        return {"format": FORMAT, "features": features, "demonstrations": rows}

    @classmethod
    def from_json(cls, data: Any, limit: int | None = DEFAULT_LIMIT) -> "History":
        """Undo `to_json`, keeping the ids. What is recorded next starts a new episode."""
        require_format(data, FORMAT, "history")
        history = cls(limit)
        try:
            for row in data["demonstrations"]:
                history._restore(row, data["features"])
        except KeyError as error:
            raise LearningError(f"the history is damaged: {error} is missing") from None
        except (TypeError, ValueError) as error:
            raise LearningError(f"the history is damaged: {error}") from None
        history.end_episode()
        return history

    def _restore(self, row: dict[str, Any], features: list[str]) -> None:
        in_order = type(row["id"]) is int and row["id"] >= self._next_id
        require(in_order, f"the id {row['id']!r} is out of order")
        require(len(row["state"]) == len(features), f"state {row['id']} has the wrong length")
        self._next_id = row["id"]
        self.record(
            dict(zip(map(str, features), row["state"], strict=True)),
            row["action"],
            row["place"],
            time=row["time"],
            origin=row["origin"],
            episode=str(row["episode"]),
        )

    def _thin(self) -> None:
        dropped = max(self._by_action.values(), key=len).popleft()
        del self._by_id[dropped.id]
        if not self._by_action[dropped.action]:
            del self._by_action[dropped.action]

    def _unused_episode(self) -> str:
        number = len(self._episodes) + 1
        while str(number) in self._episodes:
            number += 1
        return str(number)


def _point(place: Sequence[float] | None) -> Point | None:
    if place is None:
        return None
    point = tuple(map(as_number, place))
    if len(point) not in (2, 3) or any(part != part for part in point):
        raise LearningError(f"a place is two or three numbers, not {place!r}")
    return tuple(map(tidy, point))
