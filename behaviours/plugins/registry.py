"""What a programmer can add to the language: games, leaves and classifiers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any, TypeVar

from py_trees.behaviour import Behaviour

from ...engine.contract import Game
from ...engine.nodes import Node
from ...engine.reading import Problem, fold
from ...engine.tree import Vocabulary
from ...learners.settings import CLASSIFIERS
from ..leaves import LEAVES
from ..sections import LearnersSection, OpinionsSection, OrdersSection
from ..sections.start_with import StartWith
from . import reserved
from .errors import GAMES_GROUP, PLUGINS_GROUP, PluginError, blame, summary
from .game_file import game_beside
from .leaf import as_leaf

Loaded = TypeVar("Loaded")


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """Games, leaves and classifiers that trees may name.

    A leaf is a subclass of py_trees' `Behaviour`. `HoldBreath` is `hold_breath` in a tree, and
    its constructor's arguments are the node's keys, but for `name` and `companion`, which are
    filled in. `classifiers` maps a name to a function that makes an unfitted scikit-learn
    classifier.
    """

    games: Sequence[Game] = ()
    leaves: Sequence[type[Behaviour]] = ()
    classifiers: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    _nodes: Mapping[type[Behaviour], type[Node]] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        """Checked now, so that the error points at the line that makes the plug-in."""
        for game in self.games:
            if not isinstance(game, Game):
                raise TypeError(f"a game is a pardner.Game, not {game!r}")
        for name, make in self.classifiers.items():
            if fold(name) in CLASSIFIERS:
                raise ValueError(f"the classifier '{name}' is built in; choose another name")
            if not callable(make):
                raise TypeError(f"give the classifier '{name}' as a class or a function")
        object.__setattr__(self, "_nodes", {leaf: as_leaf(leaf) for leaf in self.leaves})
        for node in self._nodes.values():
            if fold(node.key) in reserved.NODES | reserved.KEYS:
                raise ValueError(f"'{node.key}' has a meaning in trees; rename {node.__name__}")


class _Games(Mapping[str, Game]):
    """The plug-ins' games and the installed ones. An installed game loads when it is named."""

    def __init__(self, given: Iterable[Game]) -> None:
        self._given = {game.name: game for game in given}

    def __getitem__(self, name: str) -> Game:
        if name in self._given:
            return self._given[name]
        return _load(self._installed[name], Game)

    @cached_property
    def _installed(self) -> EntryPoints:
        return entry_points(group=GAMES_GROUP)

    def __iter__(self) -> Iterator[str]:
        installed = (point.name for point in self._installed)
        return iter(dict.fromkeys([*installed, *self._given]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def vocabulary(plugins: Sequence[Plugin] = ()) -> Vocabulary:
    """The language with the installed plug-ins and these. The later of two namesakes wins."""
    points = sorted(entry_points(group=PLUGINS_GROUP), key=lambda point: point.name)
    plugins = [*(_load(point, Plugin) for point in points), *plugins]
    classifiers = {name: make for each in plugins for name, make in each.classifiers.items()}
    return Vocabulary(
        leaves=[*LEAVES, *(node for each in plugins for node in each._nodes.values())],
        sections=[OrdersSection(), OpinionsSection(), LearnersSection(classifiers)],
        games=_Games(game for each in plugins for game in each.games),
        attachments=[StartWith()],
        game_beside=game_beside,
    )


def _load(point: EntryPoint, expected: type[Loaded]) -> Loaded:
    culprit = f"the installed plug-in '{point.name}'"
    try:
        loaded = point.load()
        if not isinstance(loaded, expected):
            raise TypeError(f"{point.value} is not a pardner.{expected.__name__}")
    except Exception as error:
        hint = f"mend or uninstall {point.dist.name if point.dist else 'it'}"
        whole = Problem(point.module, 1, 1, "plugin", f"{culprit} raised {summary(error)}", hint)
        raise PluginError([blame(error, culprit) or whole]) from error
    return loaded
