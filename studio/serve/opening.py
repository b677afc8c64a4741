"""From a `hello` to what a party is made of."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...behaviours import Party, Plugin
from ...behaviours.party.language import Language
from ...behaviours.party.roster import known, runnable
from ...behaviours.plugins.game_file import is_game_file, read_game
from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.contract import Game, Place, Region
from ...engine.contract.facts import Fact
from ...engine.reading import LoadError, Source
from ...engine.trace import TraceError
from ...engine.tree import Library, Tree, read_tree
from ...learners import LearningError
from .facts import Checker
from .messages import Hello
from .reading import Errors, blaming
from .wire import Wrong


@dataclass(frozen=True)
class Defaults:
    """From the command line, for what a `hello` leaves out."""

    tree: str | None = None
    plugins: Sequence[Plugin] = ()
    seed: int | None = None
    trace: str | None = None
    profile: str | None = None
    language: str | None = None


class Opening:
    """Raises `Wrong`. Nothing is opened for writing until `party` is called."""

    def __init__(self, hello: Hello, defaults: Defaults) -> None:
        self._hello, self._defaults = hello, defaults
        self._trace = hello.trace or defaults.trace
        self._profile = hello.profile or defaults.profile
        files = {name: text.encode() for name, text in (hello.files or {}).items()}
        self._library = Library(LIBRARY.shipped, files)
        self._vocabulary = vocabulary(defaults.plugins)
        self.bounds = self._bounds()
        with blaming("game"):
            self._game = self._read_game(hello.game) if hello.game else None
        if not (name := hello.tree or defaults.tree):
            raise Wrong("tree", "this is missing, and the server was given no tree")
        with blaming("tree"):
            self.tree = self.read_tree(name)
        self._game = self.tree.game
        with blaming("language"):
            self._language = self._read_language(hello.language or defaults.language)
        self._check_starting_values()

    def read_tree(self, name: str) -> Tree:
        source = self._library.open(name)
        return runnable(read_tree(source, self._vocabulary, self._library, self._game))

    def party(self) -> Party:
        return self._party(self._trace, self._profile)

    def rehearse(self, running: Opening) -> None:
        """Raises what `party` would, but leaves alone what the running party has open."""
        is_same = self._trace and running._trace and _is_same_file(self._trace, running._trace)
        profile = None if self._profile == running._profile else self._profile
        self._party(None if is_same else self._trace, profile).close()

    def _party(self, trace: str | None, profile: str | None) -> Party:
        hello, defaults = self._hello, self._defaults
        try:
            return Party(
                self.tree,
                (self.bounds.low, self.bounds.high),
                seed=(defaults.seed or 0) if hello.seed is None else hello.seed,
                trace=trace,
                profile=profile,
                opinions=hello.opinions,
                variables=self._variables,
                places=hello.places,
                routes=hello.routes,
                reload=hello.reload and not hello.files,
                language=self._language,
                without=hello.without or (),
                level=hello.level or "",
            )
        except TraceError as error:
            raise Wrong("trace", str(error)) from None
        except (LearningError, LoadError) as error:
            raise Wrong("profile", str(error)) from None

    def _read_language(self, name: str | None) -> Source | None:
        source = self._library.open(name) if name else None
        Language(source)  # so that a mistake in it is blamed on the right field
        return source

    def _read_game(self, name: str) -> Game:
        """A message never names Python to run."""
        if not is_game_file(name):
            raise ValueError("this takes a file called NAME.game.yaml")
        return read_game(self._library.open(name))

    def _bounds(self) -> Region:
        hello = self._hello
        low, high = hello.bounds
        if len(low) != len(high) or not all(map(operator.lt, low, high)):
            raise Wrong("bounds", "each part of the first corner must be below the second's")
        stops = [place for route in (hello.routes or {}).values() for place in route]
        for field, places in (("places", (hello.places or {}).values()), ("routes", stops)):
            if any(len(place) != len(low) for place in places):
                raise Wrong(field, f"a place must have {len(low)} numbers, like the bounds")
        return Region(low, high, Place(*((a + b) / 2 for a, b in zip(low, high, strict=True))))

    def _check_starting_values(self) -> None:
        for name, value in (self._hello.opinions or {}).items():
            with blaming(f"opinions.{name}"):
                known(name, self.tree.sections["opinions"], "opinion")
                if not 0 <= value <= 2:
                    raise ValueError("an opinion runs from 0 to 2")
        checker = Checker(len(self.bounds.low), Errors())
        self._variables = variables(self._hello.variables, self.tree, checker, "variables")
        for fault in checker.errors.faults:
            raise Wrong(fault.field, fault.message)


def _is_same_file(one: str, other: str) -> bool:
    return Path(one).exists() and Path(other).exists() and Path(one).samefile(other)


def variables(
    given: Mapping[str, Any] | None, tree: Tree, checker: Checker, field: str
) -> dict[str, Any]:
    declared = {**tree.variables, **{f"shared.{name}": each for name, each in tree.shared.items()}}
    types = {
        name: Fact(each.type)
        for name, each in declared.items()
        if (each.type.item or each.type).kind != "entity"
    }
    return checker.members(given or {}, types, field)
