"""What the player did, in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol

from ..errors import LearningError, require, require_format
from .states import Column, Layout, PackedState, Point, State, Value, as_point

FORMAT = 2  # format 1 has no sites or rivals, and is still written for a history without them
DEFAULT_LIMIT = 5_000
CONTEXT = 7  # how many earlier actions a demonstration remembers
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


class Watcher(Protocol):
    """It hears of what is added to a history or forgotten, but not of what is thinned out."""

    def added(self, rows: Sequence[Demonstration], follows: Demonstration | None) -> None: ...

    def removed(self, rows: Sequence[Demonstration]) -> None: ...


class History:
    """The player's demonstrations, oldest first.

    Past `limit`, each new demonstration pushes out the oldest one of the commonest action, so
    rare actions survive. A `limit` of None keeps everything.
    """

    _watcher: Watcher | None = None

    def __init__(self, limit: int | None = DEFAULT_LIMIT) -> None:
        require(limit is None or limit >= 1, f"a history's limit must be 1 or more, not {limit}")
        self.limit = limit
        self._next_id = 0
        self._empty()

    def clear(self) -> None:
        """Forget every demonstration. Their ids are not used again."""
        self.forget(self._by_id)
        self._empty()

    def _empty(self) -> None:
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
        previous = _implied(self._last, self._next_id, episode)
        follows = self._last if previous else None
        row = self._add(state, action, place, time, origin, episode, previous, site, rivals)
        if self._watcher:
            self._watcher.added([row], follows)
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
        if self._watcher and added:
            self._watcher.added(added, None)

    def forget(self, ids: Iterable[int]) -> None:
        """Remove these demonstrations. Learners keep what they learned until made again."""
        gone = [row for id in sorted(ids) if (row := self._by_id.pop(id, None))]
        if self._watcher and gone:
            self._watcher.removed(gone)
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
            require(row.id >= history._next_id, f"the id {row.id} is out of order")
            history._next_id = row.id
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
        return _implied(self._last, self._next_id, self._last.episode) if self._last else ()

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
        """Plain data, with each state as a list in the order of `features`. A demonstration
        lists its `previous` actions only where thinning has removed them.
        """
        return _as_json(self, self.features, list(self._place_layout.named))

    @classmethod
    def from_json(cls, data: Any, limit: int | None = DEFAULT_LIMIT) -> "History":
        """Undo `to_json`, keeping the ids. What is recorded next starts a new episode."""
        require_format(data, FORMAT, "history")
        history = cls(limit)
        try:
            for row in data["demonstrations"]:
                history._restore(row, data["features"], data.get("place_facts", []))
        except KeyError as error:
            raise LearningError(f"the history is damaged: {error} is missing") from None
        except (TypeError, ValueError, OverflowError) as error:
            raise LearningError(f"the history is damaged: {error}") from None
        history.end_episode()
        return history

    def _restore(self, row: dict[str, Any], features: list[str], place_facts: list[str]) -> None:
        in_order = type(row["id"]) is int and row["id"] >= self._next_id
        require(in_order, f"the id {row['id']!r} is out of order")
        require(len(row["state"]) == len(features), f"state {row['id']} has the wrong length")
        self._next_id = row["id"]
        state, episode = _named(row["state"], features), str(row["episode"])
        previous = tuple(map(str, row.get("previous", _implied(self._last, row["id"], episode))))
        site = _named(row["site"], place_facts) if "site" in row else None
        rivals = [(at, _named(facts, place_facts)) for at, facts in row.get("rivals", ())]
        did = (row["action"], row["place"], row["time"], row["origin"])
        self._add(state, *did, episode, previous, site, rivals)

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


def rows_to_json(rows: Sequence[Demonstration]) -> dict[str, Any]:
    """Some of a history's rows, as its `to_json` would give them. Another thread may call it."""
    states = [row.state for row in rows]
    sites = [site for row in rows for site in (row.site, *(facts for _, facts in row.rivals))]
    return _as_json(rows, _names(states), _names(each for each in sites if each is not None))


def _names(states: Iterable[PackedState]) -> list[str]:
    layouts = dict.fromkeys(state._layout for state in states)
    return list(dict.fromkeys(name for layout in layouts for name in list(layout.named)))


def _as_json(
    demonstrations: Iterable[Demonstration], features: list[str], place_facts: list[str]
) -> dict[str, Any]:
    rows, last = [], None
    for demonstration in demonstrations:
        row = demonstration.to_json()
        row["state"] = list(map(row["state"].get, features))
        if demonstration.previous != _implied(last, demonstration.id, demonstration.episode):
            row["previous"] = list(demonstration.previous)
        if demonstration.site is not None:
            row["site"] = _listed(demonstration.site, place_facts)
        if rivals := demonstration.rivals:
            row["rivals"] = [[list(at), _listed(facts, place_facts)] for at, facts in rivals]
        rows.append(row)
        last = demonstration
    data = {"format": 1, "features": features, "demonstrations": rows}
    if any("site" in row or "rivals" in row for row in rows):
        data |= {"format": FORMAT, "place_facts": place_facts}
    return data


def _implied(last: Demonstration | None, id: int, episode: str) -> tuple[str, ...]:
    """The actions that lead up to a demonstration, if it comes straight after `last`."""
    if last is None or last.id + 1 != id or last.episode != episode:
        return ()
    return (*last.previous, last.action)[-CONTEXT:]


def _listed(facts: PackedState, names: list[str]) -> list[Value]:
    return list(map(facts.unpack().get, names))


def _named(values: list[Value], names: list[str]) -> State:
    return dict(zip(map(str, names), values, strict=True))
