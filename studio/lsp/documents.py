"""Between the protocol's documents and positions, and Pardner's files and offsets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import Workspace

from ...behaviours.shipped import LIBRARY
from ...engine.reading import Problem
from ..assist.grammar import Grammar
from ..assist.project import Project
from ..checking import check_file
from ..folders import neighbours


def name_of(uri: str) -> str:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path).as_posix() if path else uri


class Documents:
    """The workspace as it is at one moment."""

    def __init__(self, workspace: Workspace, grammar: Grammar, plugins: Sequence[Path]) -> None:
        self._workspace, self._plugins = workspace, plugins
        opened = workspace.text_documents.values()
        self.uris = {name_of(each.uri): each.uri for each in opened}
        unsaved = {name_of(each.uri): each.source.encode(errors="replace") for each in opened}
        self.project = Project(grammar, unsaved, self._others)

    def _others(self) -> Iterator[str]:
        yield from self.uris
        roots = [name_of(uri) for uri in self._workspace.folders] or [self._workspace.root_path]
        folders = {Path(root) for root in roots if root}
        folders = folders or {Path(name).parent for name in self.uris}
        yield from neighbours(sorted(folders))

    def problems(self, name: str) -> list[Problem]:
        """What `pardner check` would say of it, less the warnings about other files."""
        project = self.project
        found = check_file(name, project.grammar.vocabulary, self._plugins, project.library)
        return [each for each in found if each.file == name or each.severity == "error"]

    def uri(self, name: str) -> str:
        return self.uris.get(name) or from_fs_path(str(LIBRARY.path(name).absolute())) or name

    def place(self, at: types.TextDocumentIdentifier, position: types.Position) -> tuple[str, int]:
        """The file's name, and the offset in it."""
        text = self.project.text(name := name_of(at.uri))
        lines = text.split("\n")
        if position.line >= len(lines):
            return name, len(text)
        line, units = lines[position.line], self._workspace.position_codec.client_num_units
        column = min(position.character, len(line))
        while units(line[:column]) > position.character:
            column -= 1
        return name, sum(len(each) + 1 for each in lines[: position.line]) + column

    def range(self, name: str, start: int, end: int) -> types.Range:
        text = self.project.text(name)
        return types.Range(self._position(text, start), self._position(text, end))

    def location(self, name: str, start: int, end: int) -> types.Location:
        return types.Location(self.uri(name), self.range(name, start, end))

    def _position(self, text: str, offset: int) -> types.Position:
        before = text[text.rfind("\n", 0, offset) + 1 : offset]
        units = self._workspace.position_codec.client_num_units(before)
        return types.Position(text.count("\n", 0, offset), units)
