"""What the player did, in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol

from ..errors import LearningError, require, require_format
from .states import Column, Layout, PackedState, Point, State, as_point
from .stored import CONTEXT, FORMAT, Stored, stored_of, unstored

DEFAULT_LIMIT = 5_000
MOST_RIVALS = 32

Rivals = Iterable[tuple[Sequence[float], State]]


class Rival(NamedTuple):
    """A place where the player could have acted instead, and its facts at the time."""

    place: Point
    facts: PackedState


@dataclass(frozen=True, slots=True)
class Demonstration:
    """One action of the player's, with the state just before it.

    `origin` is where the player stood. `previous` holds the actions that led up to this one in
    its episode, oldest first. `id` stays the same for as long as the history holds it.
    `site` holds the facts of its place, and `rivals` a sample of the places that were passed over.
    """

    id: int
    action: str
    state: PackedState
    place: Point | None
    time: float | None
    episode: str
    origin: Point | None
    previous: tuple[str, ...]
    site: PackedState | None = None
    rivals: tuple[Rival, ...] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A history as it stood at one moment, safe to read from another thread."""

    demonstrations: tuple[Demonstration, ...]
    columns: tuple[Column, ...]


class Watcher(Protocol):
    """It hears of what is added to a history or forgotten, but not of what is thinned out."""

    def added(self, rows: Sequence[Demonstration], follows: Demonstration | None) -> None: ...

    def removed(self, rows: Sequence[Demonstration]) -> None: ...


class History:
    """The player's demonstrations, oldest first.

    Past `limit`, each new demonstration pushes out the oldest one of the commonest action, so
    rare actions survive. A `limit` of None keeps everything.
    """

    watcher: Watcher | None = None

    def __init__(self, limit: int | None = DEFAULT_LIMIT) -> None:
        require(limit is None or limit >= 1, f"a history's limit must be 1 or more, not {limit}")
        self.limit = limit
        self._next_id = 0
        self.reset()

    def clear(self) -> None:
        """Forget every demonstration. Their ids are not used again."""
        self.forget(self._by_id)
        self.reset()

    def reset(self) -> None:
        """As `clear`, but nothing counts as forgotten, so the watcher is not told."""
        self._layout = Layout()
        self._place_layout = Layout()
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
        site: State | None = None,
        rivals: Rivals = (),
    ) -> Demonstration:
        """Add an action, reading every feature of `state` now. It joins the episode under way."""
        if episode is None:
            episode = self._last.episode if self._last else self._unused_episode()
        follows = self._last if self._last and self._last.episode == episode else None
        previous = self.previous if follows else ()
        row = self._add(state, action, place, time, origin, episode, previous, site, rivals)
        if self.watcher:
            self.watcher.added([row], follows)
        return row

    def end_episode(self) -> None:
        """Make the next action the first of a new episode, so that no sequence spans the two."""
        self._last = None

    def extend(self, demonstrations: Iterable[Demonstration]) -> None:
        """Append earlier play, under new ids, and renaming any episode whose name is taken. What
        is recorded next starts a new episode.
        """
        names: dict[str, str] = {}
        expected_id, added = None, []
        for old in list(demonstrations):
            if expected_id not in (None, old.id):
                self._next_id += 1  # a gap left by thinning stays a gap
            expected_id = old.id + 1
            if old.episode not in names:
                is_taken = old.episode in self._episodes
                names[old.episode] = self._unused_episode() if is_taken else old.episode
            added.append(self._copy(old, names[old.episode]))
        self.end_episode()
        if self.watcher and added:
            self.watcher.added(added, None)

    def forget(self, ids: Iterable[int]) -> None:
        """Remove these demonstrations. Learners keep what they learned until made again."""
        gone = [row for id in sorted(ids) if (row := self._by_id.pop(id, None))]
        if self.watcher and gone:
            self.watcher.removed(gone)
        self._by_action = {}
        for row in self:
            self._by_action.setdefault(row.action, deque()).append(row)
        if self._last is not None and self._last.id not in self._by_id:
            self.end_episode()

    @classmethod
    def of(cls, rows: Iterable[Demonstration], limit: int | None = DEFAULT_LIMIT) -> "History":
        """A history of these demonstrations, whose ids must rise, and are kept."""
        history = cls(limit)
        for row in rows:
            history._skip_to(row.id)
            history._copy(row, row.episode)
        history.end_episode()
        return history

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
        return (*last.previous, last.action)[-CONTEXT:] if (last := self.last) else ()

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

    def to_json(self) -> Stored:
        return stored_of(list(self))

    @classmethod
    def from_json(cls, data: Any, limit: int | None = DEFAULT_LIMIT) -> "History":
        """Undo `to_json`, keeping the ids. What is recorded next starts a new episode."""
        require_format(data, FORMAT, "history")
        history = cls(limit)
        try:
            for id, fields in unstored(data):
                history._skip_to(id)
                history._add(**fields)
        except KeyError as error:
            raise LearningError(f"the history is damaged: {error} is missing") from None
        except (TypeError, ValueError, OverflowError) as error:
            raise LearningError(f"the history is damaged: {error}") from None
        history.end_episode()
        return history

    def _skip_to(self, id: int) -> None:
        require(type(id) is int and id >= self._next_id, f"the id {id!r} is out of order")
        self._next_id = id

    def _copy(self, old: Demonstration, episode: str) -> Demonstration:
        did = (old.action, old.place, old.time, old.origin)
        return self._add(old.state.unpack(), *did, episode, old.previous, old.site, old.rivals)

    def _add(
        self,
        state: State,
        action: str,
        place: Sequence[float] | None,
        time: float | None,
        origin: Sequence[float] | None,
        episode: str,
        previous: tuple[str, ...],
        site: State | None,
        rivals: Rivals,
    ) -> Demonstration:
        pack, rivals = self._place_layout.pack, list(islice(rivals, MOST_RIVALS + 1))
        require(len(rivals) <= MOST_RIVALS, f"a demonstration keeps up to {MOST_RIVALS} rivals")
        require(isinstance(action, str) and action != "", f"an action needs a name, not {action!r}")
        demonstration = Demonstration(
            id=self._next_id,
            action=action,
            state=self._layout.pack(state),
            place=None if place is None else as_point(place),
            time=None if time is None else float(time),
            episode=episode,
            origin=None if origin is None else as_point(origin),
            previous=previous,
            site=None if site is None else pack(site),
            rivals=tuple(Rival(as_point(at), pack(facts)) for at, facts in rivals),
        )
        self._next_id += 1
        self._last = demonstration
        self._episodes.add(episode)
        self._by_id[demonstration.id] = demonstration
        self._by_action.setdefault(action, deque()).append(demonstration)
        if self.limit is not None and len(self._by_id) > self.limit:
            self._thin()
        return demonstration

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
