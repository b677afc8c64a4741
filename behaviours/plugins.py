"""What a programmer can add to the language: games, leaves and classifiers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Any

from ..engine.contract import Game
from ..engine.nodes import Node
from ..engine.tree import Vocabulary
from .leaves import LEAVES
from .sections import LearnersSection, OpinionsSection

GAMES_GROUP = "pardner.games"


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """`classifiers` maps a name to a function that makes an unfitted scikit-learn classifier."""

    games: Sequence[Game] = ()
    leaves: Sequence[type[Node]] = ()
    classifiers: Mapping[str, Callable[[], Any]] = field(default_factory=dict)


class _Games(Mapping[str, Game]):
    """The plug-ins' games and the installed ones. An installed game loads when it is named."""

    def __init__(self, given: Iterable[Game]) -> None:
        self._given = {game.name: game for game in given}

    def __getitem__(self, name: str) -> Game:
        if name in self._given:
            return self._given[name]
        return entry_points(group=GAMES_GROUP)[name].load()

    def __iter__(self) -> Iterator[str]:
        installed = (point.name for point in entry_points(group=GAMES_GROUP))
        return iter(dict.fromkeys([*installed, *self._given]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def vocabulary(plugins: Sequence[Plugin] = ()) -> Vocabulary:
    classifiers = {name: make for each in plugins for name, make in each.classifiers.items()}
    return Vocabulary(
        leaves=[*LEAVES, *(leaf for each in plugins for leaf in each.leaves)],
        sections=[OpinionsSection(), LearnersSection(classifiers)],
        games=_Games(game for each in plugins for game in each.games),
    )
