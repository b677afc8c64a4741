"""Plays a game's part from what its trace kept. behaviours/party/tape.py wrote that."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...behaviours import Party
from ...behaviours.party.needs import FEW_FEATURES, to_record
from ...behaviours.party.notes import CutShort
from ...behaviours.party.party import runtime_of
from ...behaviours.party.simple_body import SimpleBody
from ...behaviours.party.taped_body import corners, gist
from ...engine.contract import Intent, Job, Place, Refusal, Region
from ...engine.ground import Ground
from ...engine.saving import Decoder, Schema
from ...engine.trace import TraceError
from ...engine.trace.format import encode
from ...engine.wording import at
from .sittings import Sitting
from .things import Things

_ASKS = {
    "places": lambda action, _: f"where it could {action}",
    "can": lambda action, place: f"whether it could {action}{at(place)}",
    "tile": lambda place: f"about the tile{at(place)}",
    "sees": lambda a, b: f"what can be seen{at(a)}",
    "walk": lambda a, b: f"about the way to what is{at(b)}",
    "state": lambda: "for all that a classifier sees",
    "players_state": lambda: "for all that a classifier sees of the player",
    "tile_facts": lambda name, _: f"for the '{name}' of some tiles",
}


class Unanswered(NamedTuple):
    agent: str | None
    question: str


class _Body(SimpleBody):
    def __init__(self, name: str | None, methods: Sequence[str], playback: Playback) -> None:
        self._name, self._playback = name, playback
        self.started: dict[int, Job] = {}
        self._count, self._is_asked = 0, bool({"can", "places"} & {*methods})
        for method in methods:
            ask = self._places if method == "places" else partial(self._ask, method)
            setattr(self, method, ask)

    @property
    def facts(self) -> Any:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._playback.things.facts(self._name)

    def in_place_of_can(self, ground_of: Callable[[Any], Ground]) -> Callable[..., Any]:
        return partial(self._ask, "can") if self._is_asked else ground_of(self).can

    def _ask(self, method: str, *asked: Any) -> Any:
        answer = self._playback.answer(self._name, method, *gist(method, asked))
        return self._playback.things.made("tile", answer) if method == "tile" else answer

    def _places(self, action: str, region: Region | None) -> Iterator[Any]:
        for place in self._ask("places", action, corners(region)) or ():
            if place is None:
                return
            is_entity = isinstance(place, dict)
            yield (
                self._playback.things.made("held", place["entity"]) if is_entity else Place(*place)
            )
        self._playback.miss(self._name, "places", action, region)

    def start(self, intent: Intent) -> Job | Refusal:
        self._count += 1
        if refusal := self._playback.answers.get((self._name, "start", (self._count,))):
            return Refusal(*refusal)
        return self.started.setdefault(self._count, Job(intent))


class Playback:
    """Stepped as a match is. After a tick on which a tree asked what the game never was,
    `unanswered` says what. Raises `TraceError` for a tree that reads a fact that was not kept."""

    def __init__(self, sitting: Sitting, trace: Path | None = None) -> None:
        self._sitting, self.game = sitting, sitting.tree.game
        self.things, self.answers = Things(self.game), dict[Any, Any]()
        self.unanswered: Unanswered | None = None
        # Those whose tick a question may yet cut short, so that no answer is made up for them.
        self._thinking: set[str | None] = set()
        self._bodies: dict[str | None, _Body] = {}
        self._features: Sequence[str] = ()
        self._tick, self._checked = sitting.ticks.start, None
        variables, opinions, places, routes = self._unpacked(sitting.given)
        self.party = Party(
            sitting.tree,
            trace=trace,
            variables=variables,
            opinions=opinions,
            places=places,
            routes=routes,
            background_training=False,
            record=False,
            **sitting.options(),
        )
        self.runtime = runtime_of(self.party)
        self.runtime.witness = self

    @property
    def ticks(self) -> int:
        return self._tick

    @property
    def over(self) -> bool:
        return self._tick >= self._sitting.ticks.stop or self.unanswered is not None

    def step(self) -> None:
        with self._sitting.reading():
            for (kind, *whose), details in self._sitting.told[self._tick]:
                getattr(self, f"_on_{kind}")(*whose, *details)
                if kind in ("saw", "join", "leave", "restore"):
                    self.answers = {}
        self._require_facts()
        self._thinking, tick = {agent.name for agent in self.runtime.agents}, self.party.ticks
        while self.party.ticks == tick:  # it goes on with the next companion
            with suppress(CutShort):
                self.party.tick()
        self._thinking.clear()
        if (writer := self.runtime.writer) and (scene := self._sitting.scenes.get(self._tick)):
            writer.add("scenes", encode([self._tick, scene]))
        self._tick, self.answers = self._tick + 1, {}

    def answer(self, name: str | None, method: str, *asked: Any) -> Any:
        if (name, method, asked) not in self.answers:
            self.miss(name, method, *asked)
        return self.answers.get((name, method, asked))

    def miss(self, name: str | None, method: str, *asked: Any) -> None:
        question = _ASKS[method](*asked)
        self.unanswered = self.unanswered or Unanswered(name, question)
        if name in self._thinking:
            self._thinking.remove(name)
            raise CutShort(f"it asked {question}, which was not recorded")

    def state(self, name: str | None, question: str, state: Mapping[str, Any]) -> Mapping[str, Any]:
        if len(state) <= FEW_FEATURES:
            return state
        return dict(zip(self._features, self.answer(name, question) or (), strict=False))

    def _require_facts(self) -> None:
        if self._checked == (trees := list(self.runtime.trees.values())):
            return
        self._checked = trees
        wanted, hindsight = to_record(self.game, trees), self.runtime.hindsight
        if hindsight.is_told and hindsight.seconds:
            wanted["glance"] = []  # all were kept
        if lacking := self.things.lacking(wanted):
            cause = f"the tree reads {', '.join(lacking)}, which this trace did not record"
            hint = "a trace keeps what its own trees read, so play the game once with this tree"
            raise TraceError(self._sitting.path, cause, hint)

    def _unpacked(self, packed: str) -> Any:
        def found(name: Any) -> Any:
            return Place(*name) if isinstance(name, tuple) else self.things.entity(name)

        value, table = json.loads(packed)
        return Decoder(Schema(), table, found).decode(value)

    def _on_start(self, tree: int, given: Any) -> None:
        """The party has been made from it already."""

    def _on_reads(self, names: Mapping[str, list[str]], features: Sequence[str]) -> None:
        self._features = features
        self.things.expect(names)

    def _on_entity(self, number: int, like: int, label: str | None) -> None:
        self.things.add(number, like, label)

    def _on_facts(self, name: str | None, view: str, facts: Any, held: Any) -> None:
        self.things.change(name, view, facts, held)
        if name is None:
            self.runtime.player = self.things.facts(None)

    def _on_answers(self, name: str | None, method: str, *answers: Any) -> None:
        self.answers |= {(name, method, asked): answer for asked, answer in answers}

    def _on_enlist(self, name: str, tree: int, variables: Any) -> None:
        self.party.enlist(name, self._sitting.version(tree), self._unpacked(variables))

    def _on_join(self, name: str, methods: Sequence[str]) -> None:
        self._bodies[name] = _Body(name, methods, self)
        self.party.join(name, self._bodies[name])

    def _on_leave(self, name: str) -> None:
        self.party.leave(name)

    def _on_player(self, methods: Sequence[str]) -> None:
        self.runtime.player_ground = self.runtime.ground(_Body(None, methods, self))

    def _on_saw(self, action: str, at: Any, ago: float) -> None:
        self._require_facts()
        if action in self.game.actions:
            self.party.saw(self.runtime.player, action, self._unpacked(at), ago=ago)

    def _on_ended(self, name: str, number: int, status: Any, reason: str, word: str | None) -> None:
        if (job := self._bodies[name].started.pop(number, None)) and job.running:
            job.status, job.reason, job._word = status, reason, word

    def _on_refused(self, name: str, action: str, word: str | None) -> None:
        self.runtime.refused(name, action, word)

    def _on_flags(self, accept_all: bool, player_gone: bool, is_told: bool, seconds: float) -> None:
        if accept_all != self.party.accept_all:
            self.party.accept_all = accept_all
        self.party.player_gone, self.party.hindsight = player_gone, seconds
        self.runtime.hindsight.is_told = is_told

    def _on_waiting(self, packed: Any) -> None:
        self.runtime.said, self.runtime.events = self._unpacked(packed)

    def _on_retrain(self) -> None:
        self.party.retrain()

    def _on_reload(self, tree: int, old: str) -> None:
        if not self._sitting.is_replaced(old):
            self.party.reload(self._sitting.version(tree))

    def _on_restore(self, data: Any, found: Any) -> None:
        find: Callable[[Any], Any] = self._unpacked(found).get
        self.runtime.restore(json.loads(data), find)

    def _on_outside(self, name: str) -> None:
        cause = f"a py_trees tree of the game's own ticks {name}, so this can't be replayed"
        raise TraceError(self._sitting.path, cause, "'pardner view' and 'why' can read it")

    def close(self) -> None:
        self.party.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
