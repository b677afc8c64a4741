"""One party, from its `hello` to its end."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.metadata import version
from operator import attrgetter
from typing import Any

from pydantic_core import from_json

from ...behaviours.party.orders import Given
from ...behaviours.party.party import runtime_of
from ...behaviours.party.roster import known
from ...engine.contract import Effect, Marker, Scene, Sprite
from ...engine.contract.places import place_of
from ...engine.saving import SaveError
from . import messages, replies
from .body import Link, RemoteBody
from .facts import Checker
from .minds import mind_of
from .mirror import Mirror
from .news import News, Problems
from .opening import Opening, variables
from .questions import Questions
from .reading import Errors, blaming
from .views import name_of
from .wire import PROTOCOL, Wrong

_SCENE_ITEMS = {"sprites": Sprite, "markers": Marker, "effects": Effect}
Step = Callable[[Any, Checker, str], None]


class Session:
    def __init__(self, opening: Opening, problems: Problems) -> None:
        self.opening, self._game, self.party = opening, opening.tree.game, opening.party()
        self._runtime = runtime_of(self.party)
        self._link = Link(opening.bounds, Questions(self._runtime.clock))
        self.mirror = Mirror(self._game, self._link)
        self._news = News(self.party, self._link, problems)
        self._scene: Scene | None = None
        self._left_under: dict[str, Given | None] = {}
        if writer := self._runtime.writer:
            writer.is_dispensable = True
        self.party.player = self.mirror.player.facts

    def ready(self) -> replies.Ready:
        needs = self._news.needs()
        assert needs is not None
        return replies.Ready(
            kind="ready",
            protocol=PROTOCOL,
            pardner=version("pardner"),
            game=self._game.name,
            ticks_per_second=self._game.ticks_per_second,
            needs=needs,
            problems=[str(each) for each in self.opening.tree.warnings] or (),
        )

    def tick(self, tick: messages.Tick, errors: Errors) -> replies.Ticked:
        self._hear(tick, Checker(self.mirror.dimensions, errors))
        self.party.tick()
        self._show(tick.scene)
        return replies.Ticked(
            kind="ticked",
            checkpoint=self._checkpoint(errors) if tick.checkpoint else None,
            minds=list(map(mind_of, self._runtime.agents)) if tick.inspect else None,
            **self._news.fields(errors),
        )

    def catch_up(self) -> None:
        self._runtime.learning.backlog.rest()

    def save(self, save: messages.Save, errors: Errors) -> replies.Saved:
        """As text, which no engine's JSON can alter."""
        self._hear(save, Checker(self.mirror.dimensions, errors))
        return replies.Saved(kind="saved", data=self._as_text(), **self._news.fields(errors))

    def load(self, load: messages.Load, errors: Errors) -> replies.Loaded:
        self._change(load, Checker(self.mirror.dimensions, errors))
        self.mirror.forget(load.gone)
        self._link.questions.forget()
        restored = False
        try:
            self.party.restore(from_json(load.data), self.mirror.find)
            restored = True
        except SaveError as error:
            errors.add("data", error)
        except ValueError:
            errors.add("data", "this is not a Pardner save, or it has been cut short")
        return replies.Loaded(kind="loaded", restored=restored, **self._news.fields(errors))

    def _as_text(self) -> str:
        return json.dumps(self.party.save(name_of))

    def _checkpoint(self, errors: Errors) -> str | None:
        try:
            return self._as_text()
        except SaveError as error:  # the tick has happened, and the game must hear of it
            errors.add("checkpoint", error)
            return None

    def _hear(self, report: messages.Report, checker: Checker) -> None:
        # First, as a demonstration is of the world before the action changed it.
        _each("saw", report.saw, self._saw, checker)
        self._change(report, checker)
        _each("ended", report.ended, self._end, checker)
        _each("found", report.found, self.mirror.learn, checker)
        _each("events", report.events, self._event, checker)
        # Last, as an event may tell of an entity's end.
        self.mirror.forget(report.gone)
        self._hear_player(report, checker)

    def _change(self, changes: messages.Changes, checker: Checker) -> None:
        _each("leave", changes.leave, self._leave, checker)
        _each("join", changes.join, self._join, checker)
        self.mirror.change(changes, checker)

    def _leave(self, name: str, *_: object) -> None:
        orders = {agent.name: agent.order for agent in self._runtime.agents}
        self.party.leave(name)
        self._left_under[name] = orders[name]
        del self.mirror.bodies[name]

    def _join(self, joining: messages.Joining, checker: Checker, field: str) -> None:
        name = joining.name
        if name in self.mirror.bodies:
            raise Wrong("name", f"a companion called {name!r} has joined already")
        with blaming("tree"):
            tree = self.opening.read_tree(joining.tree) if joining.tree else None
        running = self._runtime.trees.get((tree or self.opening.tree).name, tree)
        assert running is not None
        self.party.enlist(
            name, tree, variables(joining.variables, running, checker, f"{field}.variables")
        )
        body = RemoteBody(name, self.mirror.common.copy(name), self._link)
        self.party.join(name, body)
        self.mirror.bodies[name] = body
        if (order := self._left_under.pop(name, None)) and joining.returning:
            self.party.order(order.name, name, order.place)

    def _saw(self, seen: messages.Demonstration, checker: Checker, field: str) -> None:
        with blaming("action"):
            known(seen.action, self._game.actions, "action")
        facts = self.mirror.players_facts(seen.facts, checker, f"{field}.facts")
        aim = None if seen.target is None else self.mirror.player.entity(seen.target)
        with blaming("ago"):
            self.party.saw(facts, seen.action, aim if place_of(aim) else seen.at, ago=seen.ago)
        self.party.player = self.mirror.player.facts

    def _end(self, ending: messages.Ending, checker: Checker, field: str) -> None:
        with blaming("job"):
            posted = self._link.jobs.take(ending.job)
        if posted is None or not posted.job.running:
            return
        word = None
        if ending.word is not None:
            with checker.errors.leaving_out(f"{field}.word"):
                word = known(ending.word, self._game.refusals, "refusal")
        if ending.status == "success":
            posted.job.succeed()
        else:
            posted.job.fail(ending.reason, word)
        if ending.status == "refused":
            # As from a body in this process, it is known before the next tick begins.
            self._runtime.refused(posted.companion, posted.job.intent.action, word)

    def _event(self, event: messages.Happening, checker: Checker, field: str) -> None:
        with blaming("name"):
            known(event.name, self._game.events, "event")
        given = event.fields or {}
        fields = self.mirror.event_fields(event.name, given, checker, f"{field}.fields")
        self.party.event(event.name, **fields)

    def _hear_player(self, report: messages.Report, checker: Checker) -> None:
        party = self.party
        _each("orders", report.orders, self._order, checker)
        _each("teach", report.teach, self._teach, checker)
        _each("lift", report.lift, self._lift, checker)
        _each("never", report.never, lambda action, *_: party.never(action), checker)
        _each("correct", report.correct, lambda name, *_: party.correct(name), checker)
        for id_ in report.forget_corrections:
            party.forget_correction(id_)
        for each in report.answers:
            party.answer(each.request, each.answer)
        if report.wait_a_bit:
            party.wait_a_bit()
        if report.accept_all is not None:
            party.accept_all = report.accept_all
        if report.independence is not None:
            with checker.errors.leaving_out("independence"):
                party.independence = report.independence
        if report.player_gone is not None:
            party.player_gone = report.player_gone

    def _order(self, order: messages.Ordering, *_: object) -> None:
        with blaming("name"):
            if order.name is not None:
                known(order.name, {each.name: each for each in self.party.orders}, "order")
        with blaming("at" if order.to in (None, *self.mirror.bodies) else "to"):
            self.party.order(order.name, order.to, order.at)

    def _teach(self, teaching: messages.Teaching, *_: object) -> None:
        with blaming("opinion"):
            known(teaching.opinion, self._runtime.opinions.held, "opinion")
        with blaming("pole"):
            self.party.teach(teaching.opinion, teaching.pole, teaching.amount, teaching.about)

    def _lift(self, action: str, *_: object) -> None:
        self.party.lift(known(action, self._game.actions, "action"))

    def _show(self, parts: messages.SceneParts | None) -> None:
        if self._runtime.writer is None or (parts is None and self._scene is None):
            return
        given = {name: part for name, part in parts or () if part is not None}
        for name in given.keys() & _SCENE_ITEMS.keys():
            kind = _SCENE_ITEMS[name]
            given[name] = list(map(kind._make, map(attrgetter(*kind._fields), given[name])))
        self._scene = replace(self._scene or Scene(), **{"effects": (), **given})
        self.party.show(self._scene)


def _each(field: str, items: Sequence[Any] | None, step: Step, checker: Checker) -> None:
    for at, item in enumerate(items or ()):
        with checker.errors.leaving_out(f"{field}[{at}]"):
            step(item, checker, f"{field}[{at}]")
