"""Records all that a real match tells its party, so that other parties can be told it with no game.

On the tape a fact is a plain attribute, and a question about places is a look-up.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from enum import Enum
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from pardner import Intent, Job, Party, Region, Tree
from pardner.games.kit import match

# Something to do just before a call to the party.
Cue = Callable[[], object]
_CALLS = ("enlist", "join", "leave", "saw", "event", "answer", "order", "teach", "tick")
_SETTINGS = ("player", "player_gone", "accept_all")


class Recorded:
    """Stands for one of the game's objects."""


class Spy:
    """Hands on what the party reads of one of the game's objects, and notes it."""

    def __init__(self, tape: "Tape", real: Any) -> None:
        vars(self).update(_tape=tape, _real=real, _double=Recorded(), _answers={})

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._real, name)
        if not callable(value):
            return self._tape.note(partial(setattr, self._double), (self, name), name, value)
        answers = self._answers.setdefault(name, {})
        setattr(self._double, name, lambda *given: answers[given])
        if name == "start":
            self._double.start = lambda intent: self._tape.outcomes.pop(0)(intent)
        ask = getattr(self._tape, f"ask_{name}", self._tape.ask)
        return partial(ask, value, answers)


class Tape:
    def __init__(self, tree: Tree, seed: int, ticks: int | None) -> None:
        self.outcomes: list[Callable[[Intent], Any]] = []
        self._calls: list[tuple[list[Cue], Callable[[Party], object] | None]] = []
        self._spies: dict[Any, Spy] = {}
        self._jobs: dict[Job, list[Job]] = {}
        self._cues: list[Cue] = []
        self._noted: dict[object, Any] = {}
        # It is traced, since a trace reads more facts than the tree does.
        with TemporaryDirectory() as folder, patch.object(match, "Party", self._spied_party):
            setup = match.Setup(tree, seed=seed, ticks=ticks)
            match.Match(setup, f"{folder}/run.trace", headless=True).run().close()

    def play(self, **options: Any) -> Iterator[Party]:
        """Gives the party each time that it is due to be ticked."""
        with self._new_party(**options) as party:
            for cues, call in self._calls:
                for cue in cues:
                    cue()
                if call is None:
                    yield party
                else:
                    call(party)

    def note(self, put: Callable[[Any, Any], object], what: object, key: Any, value: Any) -> Any:
        """Within one call to the party, the first answer stands."""
        if what not in self._noted:
            self._noted[what] = self._spied(value)
            self._cues.append(partial(put, key, _as(self._noted[what], "_double")))
        return self._noted[what]

    def ask(self, method: Callable[..., Any], answers: dict[Any, Any], *given: Any) -> Any:
        return self.note(answers.__setitem__, (id(answers), given), given, method(*given))

    def ask_places(
        self, method: Callable[..., Any], answers: dict[Any, Any], action: str, region: Region
    ) -> Iterator[Any]:
        """Only as many as are read."""
        given = (action, region)
        if (read := self._noted.get((id(answers), given))) is None:
            read = self._noted[id(answers), given] = []
            self._cues.append(partial(answers.__setitem__, given, read))
        for at, place in enumerate(method(*given)):
            read[at : at + 1] = [place]
            yield place

    def ask_start(self, method: Callable[..., Any], answers: object, intent: Intent) -> Any:
        outcome = method(replace(intent, target=_as(intent.target, "_real")))
        copies = self._jobs.setdefault(outcome, []) if isinstance(outcome, Job) else None

        def again(intent: Intent) -> Any:
            if copies is None:
                return outcome
            copies[:] = [Job(intent)]
            return copies[0]

        self._cues.append(partial(self.outcomes.append, again))
        return outcome

    def _spied(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(self._spied, value))
        if value is None or isinstance(value, int | float | str | tuple | dict | Enum | Tree | Spy):
            return value
        key = value if isinstance(value, Hashable) else id(value)
        return self._spies.get(key) or self._spies.setdefault(key, Spy(self, value))

    def _spied_party(self, *given: Any, **options: Any) -> Party:
        tape = self

        class Spied(Party):
            def __setattr__(self, name: str, value: Any) -> None:
                if name in _SETTINGS:
                    value = tape._spied(value)
                    tape._begin(lambda party: setattr(party, name, _as(value, "_double")))
                super().__setattr__(name, value)

        self._new_party = partial(Party, *given, **options)
        party = Spied(*given, **options)
        for name in _CALLS:
            setattr(party, name, partial(self._call, name, getattr(party, name)))
        return party

    def _call(self, name: str, method: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        given, values = self._spied(given), self._spied(tuple(named.values()))
        doubles = _as(given, "_double"), dict(zip(named, _as(values, "_double"), strict=True))
        call = lambda party: getattr(party, name)(*doubles[0], **doubles[1])  # noqa: E731
        self._begin(None if name == "tick" else call)
        return method(*given, **dict(zip(named, values, strict=True)))

    def _begin(self, call: Callable[[Party], object] | None) -> None:
        self._cues, self._noted = [], {}
        self._calls.append((self._cues, call))
        for job in [job for job in self._jobs if not job.running]:
            ending = {"status": job.status, "reason": job.reason, "_word": job._word}
            self._cues.append(partial(_end, self._jobs.pop(job), ending))


def _end(copies: list[Job], ending: dict[str, Any]) -> None:
    vars(copies[0]).update(ending)


def _as(value: Any, side: str) -> Any:
    """With each spy replaced by its `_real` object, or its `_double`."""
    if type(value) in (list, tuple):
        return type(value)(_as(each, side) for each in value)
    return getattr(value, side) if isinstance(value, Spy) else value
