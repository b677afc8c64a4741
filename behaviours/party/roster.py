"""Who is in a party, and which version of which tree each of them runs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...engine.contract import Body
from ...engine.expressions import Variable
from ...engine.reading import LoadError, Spot, did_you_mean
from ...engine.tree import Tree
from .agent import Mind
from .companion import Companion
from .recording import Recording
from .services import Commons


class Roster:
    """A companion who has not been enlisted gets the `main` tree."""

    def __init__(self, commons: Commons, main: Tree, recording: Recording | None) -> None:
        self._commons, self._main, self._recording = commons, main.name, recording
        self._roles: dict[str, tuple[str, Mapping[str, Any]]] = {}
        self._joined = 0
        self.companions: dict[Mind, Companion] = {}
        self._declare(main)

    def enlist(self, name: str, tree: Tree | None, variables: Mapping[str, Any]) -> None:
        if tree is not None and tree.name not in self._commons.trees:
            self._declare(runnable(tree, self._commons.game.name))
        self._roles[name] = (tree.name if tree else self._main, variables)

    def join(self, name: str, body: Body) -> Companion:
        commons = self._commons
        if any(mind.name == name for mind in commons.minds):
            raise ValueError(f"a companion called {name!r} has joined already")
        tree_name, variables = self._roles.get(name, (self._main, {}))
        mind = Mind(commons, commons.trees[tree_name], name, variables)
        mind.body, mind.facts, mind.index = body, body.facts, self._joined
        self._joined += 1
        mind.grow(mind.tree)
        commons.minds.append(mind)
        if self._recording:
            self._recording.follow(mind, "join")
        self.companions[mind] = Companion(mind)
        return self.companions[mind]

    def leave(self, name: str) -> None:
        commons = self._commons
        by_name = {str(mind.name): mind for mind in commons.minds}
        mind = by_name[known(name, by_name, "companion")]
        mind.stop()
        commons.minds = [each for each in commons.minds if each is not mind]
        del self.companions[mind]
        commons.learning.drop_unused()
        if self._recording:
            self._recording.drop(mind)

    def replace(self, tree: Tree) -> None:
        """Start those who run an older version of `tree` on this one."""
        commons = self._commons
        minds = [mind for mind in commons.minds if mind.tree.name == tree.name]
        for mind in minds:
            mind.stop()
        changed = self._forget_changed(commons.trees[tree.name], tree)
        self._declare(tree)
        for mind in minds:
            mind.grow(tree)
            mind.variables |= {name: tree.variables[name].start for name in changed}
            if self._recording:
                self._recording.follow(mind, "reload")
        commons.learning.drop_unused()

    def _forget_changed(self, old: Tree, new: Tree) -> list[str]:
        """Gives the variables that are declared anew. A value that was set for one from outside
        is dropped: it would hide the designer's edit, and may now be of the wrong type."""
        changed = _changed(old.variables, new.variables)
        stale = {*changed, *(f"shared.{name}" for name in _changed(old.shared, new.shared))}

        def kept(values: Mapping[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in values.items() if name not in stale}

        self._commons.overrides = kept(self._commons.overrides)
        for companion, (tree_name, variables) in self._roles.items():
            if tree_name == new.name:
                self._roles[companion] = (tree_name, kept(variables))
        return changed

    def _declare(self, tree: Tree) -> None:
        self._commons.declare(tree)
        if self._recording:
            self._recording.writer.tree_id(tree)


def _changed(old: Mapping[str, Variable], new: Mapping[str, Variable]) -> list[str]:
    return [name for name, variable in new.items() if not variable.is_like(old.get(name))]


def runnable(tree: Tree, game: str | None = None) -> Tree:
    """Raises `LoadError` for a file with no root, or one for another game."""
    if not isinstance(tree, Tree):
        raise TypeError(f"a party needs a tree from pardner.load(), not {tree!r}")
    spot = Spot(tree.sources[tree.name])
    if tree.root is None:
        hint = "add one, or use this file through 'include'"
        raise LoadError([spot.problem("no-tree", "this file has no 'tree' to run", hint)])
    if game not in (None, tree.game.name):
        message = f"this tree is for '{tree.game.name}', but the party plays '{game}'"
        raise LoadError([spot.problem("wrong-game", message, f"write 'game: {game}'")])
    return tree


def known(name: str, names: Mapping[str, Any], what: str) -> str:
    if name not in names:
        raise ValueError(
            f"{name!r} is not a known {what}; {did_you_mean(name, names)}".rstrip("; ")
        )
    return name
