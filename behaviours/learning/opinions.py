"""The party's opinions of the player, moved by what it observes and by what it is taught."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from operator import methodcaller
from typing import Any

from ...engine.context import Context
from ...engine.expressions import Expression, Fault, spoken
from ...engine.reading import did_you_mean
from ...engine.tree import Tree
from ...learners import Adjustment, Opinion
from ..journal.journal import Journal
from ..sections import OpinionDeclaration
from ..sections.opinions import Observation
from .notes import OpinionDeclaredNote, OpinionNote

# One step of an opinion, which can be made on another copy of it too.
Move = Callable[[Opinion], Adjustment]
_STARTED = "set at the start"


@dataclass(frozen=True)
class Gauge:
    """One value of an opinion, as a HUD shows it. `about` is its key, if the opinion has `per`."""

    name: str
    about: str | None
    value: float
    poles: tuple[str, str]
    cause: str
    ask: str
    answers: tuple[str, str]


@dataclass
class Held:
    opinion: Opinion
    declared: OpinionDeclaration
    tree: Tree


class Opinions:
    """`saved` is what a profile holds, and `starts` are values set from outside, which win.
    Nothing moves them while they are `frozen`."""

    running_state = ("_values",)

    def __init__(
        self,
        journal: Journal,
        trees: Mapping[str, Tree],
        saved: Mapping[str, Any],
        starts: Mapping[str, float],
        frozen: bool,
    ) -> None:
        self._journal, self._trees, self._saved, self._starts = journal, trees, saved, starts
        self._frozen = frozen
        self.held: dict[str, Held] = {}
        self.watcher: Callable[[str, Opinion, str | None, Move], None] = lambda *heard: None

    def __getitem__(self, name: str) -> Held:
        if name not in self.held:
            raise ValueError(f"there is no opinion '{name}'; {did_you_mean(name, self.held)}")
        return self.held[name]

    @property
    def _values(self) -> dict[str, Any]:
        return {**self._saved, **{name: held.opinion.to_json() for name, held in self.held.items()}}

    @_values.setter
    def _values(self, values: Mapping[str, Any]) -> None:
        """Those that no tree declares now are kept, in case one comes to."""
        others = {name: each for name, each in values.items() if name not in self.held}
        self._saved = {**self._saved, **others}
        for name in self.held.keys() & values.keys():
            held = self.held[name]
            held.opinion = Opinion(held.opinion.settings)
            held.opinion.restore(values[name])

    def declare(self, tree: Tree) -> None:
        """The first tree to declare an opinion defines it. Its reload keeps the values."""
        for name, declared in tree.sections["opinions"].items():
            old = self.held.get(name)
            others = self._trees.keys() - {tree.name}
            if old is not None and (old.tree is tree or old.tree.name in others):
                continue
            settings, saved = declared.settings, self._saved.get(name, [])
            if name in self._starts:
                start = max(settings.min, min(settings.max, self._starts[name]))
                settings = dataclasses.replace(settings, start=start)
                keys = [entry.get("key") for entry in saved] if declared.is_keyed else [None]
                saved = [{"key": key, "value": start, "cause": _STARTED} for key in keys]
            opinion = Opinion(settings)
            opinion.restore(old.opinion.to_json() if old else saved)
            self.held[name] = Held(opinion, declared, tree)
            self.recap(name)

    def tell_of_starts(self) -> None:
        """Tell the watcher of the values that were set from outside."""
        for name in self._starts:
            if held := self.held.get(name):
                saved, start = self._saved.get(name, []), held.opinion.settings.start
                for key in (
                    [each.get("key") for each in saved] if held.declared.is_keyed else [None]
                ):
                    self.watcher(name, held.opinion, key, methodcaller("set", start, key, _STARTED))

    def recap(self, name: str) -> None:
        """Tell the trace where an opinion stands."""
        opinion, is_keyed = self.held[name].opinion, self.held[name].declared.is_keyed
        values = [[key, value] for key, value in opinion.values().items()]
        poles, start = opinion.settings.poles, opinion.settings.start
        self._journal.note(OpinionDeclaredNote(name, is_keyed, poles, start, values))

    def teach(self, name: str, pole: str, amount: float, about: str | None) -> None:
        if not self._frozen:
            self._move(name, methodcaller("teach", pole, amount, about, f"taught: {pole}"))

    def gauges(self) -> Iterator[Gauge]:
        for name, held in self.live():
            opinion, declared = held.opinion, held.declared
            for key in opinion.values() or [None]:
                last, poles = opinion.last(key), opinion.settings.poles
                cause = last.cause if last else ""
                yield Gauge(
                    name, key, opinion.value(key), poles, cause, declared.ask, declared.answers
                )

    def live(self) -> list[tuple[str, Held]]:
        """One that a reload has removed is kept, for the profile and in case it comes back."""
        return [(name, held) for name, held in self.held.items() if self._is_live(name)]

    def observing(self, event: str) -> list[tuple[str, Held, Observation, Expression | None]]:
        """The rules for an event, each with its opinion and its `per`."""
        return [
            (name, held, rule, per)
            for name, held in self.held.items()
            for rule, per in held.declared.rules
            if rule.event == event and self._is_live(name)
        ]

    def _is_live(self, name: str) -> bool:
        return any(name in tree.sections["opinions"] for tree in self._trees.values())

    def observe(
        self, name: str, rule: Observation, per: Expression | None, context: Context
    ) -> None:
        if self._frozen or (rule.if_ is not None and not rule.if_.evaluate(context)):
            return
        parts = [each for each in (rule.change, rule.toward, rule.rate) if each is not None]
        values = [part.evaluate(context) for part in parts]
        about = None if per is None else per.evaluate(context)
        if None in values or (per is not None and about is None):
            return
        if not all(abs(value) < math.inf for value in values):
            raise Fault(f"'{parts[0]}' is not a usable number", parts[0].spot)
        key = None if about is None else spoken(about)
        cause = rule.note or rule.event.replace("_", " ")
        if rule.change is not None:
            self._move(name, methodcaller("change", values[0], key, cause))
        else:
            rate = max(0, min(1, values[1]))
            self._move(name, methodcaller("toward", values[0], rate, key, cause))

    def _move(self, name: str, move: Move) -> None:
        change = move(opinion := self[name].opinion)
        self.watcher(name, opinion, change.key, move)
        if change.after != change.before:
            self._journal.note(
                OpinionNote(name, change.cause, change.key, change.before, change.after)
            )
