"""What the engine is handed from above: leaves, sections and games."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from ..contract import Game
from ..expressions import Scope
from ..nodes import COMPOSITES, Node
from ..reading import Document, Report, Scalar, Source, fold

SANDBOX = Game("sandbox", object, description="No world: one companion and a clock.")


class Section(Protocol):
    """A top-level key that maps names to declarations, such as `opinions`. Its docstring is what
    an editor says of it."""

    key: str
    # What one entry is called in a message, with its article: "an opinion".
    noun: str
    # The type of one entry, as it is written.
    entry: Any

    def announce(self, entries: Mapping[Scalar, Document], scope: Scope) -> None:
        """Add the names and functions that expressions may use, before anything is read."""
        ...

    def read(self, name: Scalar, entry: Document, scope: Scope, report: Report) -> Any:
        """The entry's declaration; or None, with its problems reported."""
        ...


class Attachment(Protocol):
    """A top-level key that names a file of another kind, such as `start_with`."""

    key: str

    def read(self, name: Scalar, source: Source, scope: Scope, report: Report) -> Any: ...


@dataclass(frozen=True)
class Vocabulary:
    leaves: Sequence[type[Node]]
    sections: Sequence[Section]
    games: Mapping[str, Game]
    attachments: Sequence[Attachment] = ()
    # Looks for a game that is not among `games`, by its name as a file has it.
    game_beside: Callable[[Scalar], Game | None] | None = None

    @cached_property
    def node_types(self) -> Mapping[str, type[Node]]:
        """By folded key."""
        return {fold(each.key): each for each in (*COMPOSITES, *self.leaves)}
