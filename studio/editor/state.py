"""One version of the files, checked, and as the page is told of it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ...behaviours.party.roster import runnable
from ...engine.reading import LoadError, Problem, Source
from ...engine.tree import read_tree
from ..assist.grammar import Grammar
from ..assist.project import Project
from ..output import problem_json
from . import offers
from .drafts import Drafts, path_of
from .findings import findings
from .pictures import Paths, pictures


class State:
    def __init__(self, drafts: Drafts, grammar: Grammar) -> None:
        self._drafts, self._grammar = drafts, grammar
        # A draft that is taken up again may include more files than the one on disk.
        while True:
            self.project = self._project({})
            self._parts = self.project.parts(drafts.name)
            if not drafts.open(self._parts):
                break

    def _project(self, texts: Mapping[str, str]) -> Project:
        name = self._drafts.name
        changed = {file: text.encode(errors="replace") for file, text in texts.items()}
        return Project(self._grammar, self._drafts.contents | changed, lambda: [name], name)

    @cached_property
    def _checked(self) -> tuple[list[Problem], Paths]:
        library, paths = self.project.library, {}
        try:
            source = library.open(self._drafts.name)
            tree = runnable(read_tree(source, self._grammar.vocabulary, library))
        except LoadError as error:
            return error.problems, {}
        for node in tree.nodes():
            spot = node.spot
            paths.setdefault((spot.source.name, spot.line, spot.column), []).append(node.path)
        return list(tree.warnings), paths

    @property
    def problems(self) -> list[Problem]:
        return self._checked[0]

    def problems_with(self, texts: Mapping[str, str]) -> list[Problem]:
        return self._project(texts).problems(self._drafts.name)

    @cached_property
    def shown(self) -> dict[str, Any]:
        drafts, (problems, paths) = self._drafts, self._checked
        edited = (name for name, draft in drafts.files.items() if draft.is_edited)
        sheets = [self.project.sheet(name) for name in self._parts]
        return {
            "id": drafts.keeper.id,
            "name": drafts.name,
            "game": sheets[0].scope.game.name,
            "isShipped": Source(drafts.name, b"").is_shipped,
            "canUndo": bool(drafts.undoable),
            "canRedo": bool(drafts.redoable),
            "files": [self._file(name) for name in dict.fromkeys([*self._parts, *edited])],
            "offers": [offers.shown(drafts, each) for each in drafts.offers],
            "pictures": [
                each for s in sheets for each in pictures(s, findings(s, problems), paths)
            ],
            "problems": list(map(problem_json, problems)),
        }

    def text(self, name: str) -> str:
        """As the page shows it, even if it can't be edited."""
        return self.project.text(name) or "\n".join(
            Source(name, self._drafts.files[name].data).lines
        )

    def _file(self, name: str) -> dict[str, Any]:
        draft = self._drafts.files[name]
        locked = self._drafts.why_locked(name)
        return {
            "name": name,
            "path": path_of(name),
            "text": self.text(name),
            "locked": locked,
            "isShipped": Source(name, b"").is_shipped,
            "isUnsaved": draft.data != draft.on_disk,
        }
