"""The files that are being written, taken together: includes, references and renaming."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ...behaviours.shipped import LIBRARY
from ...engine.reading import LoadError, Problem, Source
from ...engine.tree import Library, read_tree
from ..splicing import Layout, Refused, decoded
from .grammar import Grammar
from .mending import mended
from .mentions import Mention, Symbol, mentions
from .settings import settings
from .sheet import Sheet

_MEANINGS_OF_A_WORD = ("variable", "learner", "opinion", "order")
_BARE = ("variable", "parameter")


class Project:
    """`unsaved` files are read in place of those on disk. `others` gives the files that might
    include one of them. Each part's names are those of `tree`, if that is given."""

    def __init__(
        self,
        grammar: Grammar,
        unsaved: Mapping[str, bytes],
        others: Callable[[], Iterable[str]] = tuple,
        tree: str | None = None,
    ) -> None:
        self.grammar, self._others, self._tree = grammar, others, tree
        self.library = Library(LIBRARY.shipped, unsaved)
        self._sheets: dict[str, Sheet] = {}
        self._names: dict[object, str] = {}
        for name in unsaved:
            self._known(name)

    def _known(self, name: str) -> str:
        """The one name that a file goes by here, however it is spelt."""
        return self._names.setdefault(self.library.identity(name), name)

    def sheet(self, name: str, layout: Layout | None = None) -> Sheet:
        """With `layout`, as the file would be if it held that."""
        if layout is not None:
            return Sheet(name, layout, self.grammar, self.library, self._tree)
        if name not in self._sheets:
            self._sheets[name] = self.sheet(name, mended(self.text(name)))
        return self._sheets[name]

    def text(self, name: str) -> str:
        try:
            return decoded(self.library.open(name).data)
        except (LoadError, Refused):
            return ""

    def beside(self, name: str, reference: str) -> str | None:
        """The file that another refers to."""
        with contextlib.suppress(LoadError):
            return self._known(self.library.open_beside(reference, Source(name, b"")).name)
        return None

    def parts(self, name: str) -> list[str]:
        """A file and all that it includes. Of two declarations, the one that wins comes first."""
        found: dict[str, None] = {}

        def add(name: str) -> None:
            found[name] = None
            listed = self.sheet(name).layout.root.entries().get("include")
            for reference in reversed(list(listed.walk())) if listed else ():
                part = reference.text and self.beside(name, reference.text)
                if part and part not in found:
                    add(part)

        add(name)
        return list(found)

    def mention_at(self, name: str, offset: int) -> Mention | None:
        return next((each for each in self._in(name) if each.start <= offset <= each.end), None)

    def _in(self, name: str) -> dict[Mention, list[str]]:
        """A file's mentions, each with the trees that it is about."""
        sheet = self.sheet(name)
        if sheet.kind == "tree":
            return {each: [name] for each in mentions(sheet)}
        return {
            each: [tree for reference in named if (tree := self.beside(name, reference))]
            for each, named in settings(sheet)
        }

    def references(self, mention: Mention, is_thorough: bool = True) -> list[Mention]:
        """Its declarations first, and none at all if nothing declares it. Only a thorough search
        looks in the files that include, test or study this one."""
        return self._search(mention, self._others() if is_thorough else ())[0]

    def _search(
        self, mention: Mention, others: Iterable[str]
    ) -> tuple[list[Mention], list[Mention], list[str]]:
        """Those of one name, those of all names, and the trees that were searched."""
        files = list(dict.fromkeys(map(self._known, [*others, mention.file])))
        about = self._in(mention.file).get(mention, [mention.file])
        users = [name for name in files if self.sheet(name).kind != "tree"]
        trees = {name: self.parts(name) for name in [*about, *files] if name not in users}
        near, every, same, symbol, reached = [], [], [], mention.symbol, set(about)
        # Each tree that is drawn in may have the name in a part that yet another includes.
        while (wider := [name for name, parts in trees.items() if reached & {*parts}]) != near:
            near = wider
            every = self._mentions(part for name in near for part in trees[name])
            symbol = _meaning(mention.symbol, every)
            same = [each for each in every if each.symbol == symbol]
            reached |= {each.file for each in same if not Source(each.file, b"").is_shipped}
        if not any(each.is_declaration for each in same):
            return [], [], near
        used = (each for name in users for each, own in self._in(name).items() if {*own} & {*near})
        same += [each for each in used if each.symbol == symbol]
        return sorted(same, key=lambda each: not each.is_declaration), every, near

    def _mentions(self, names: Iterable[str]) -> list[Mention]:
        sheets = (self.sheet(name) for name in dict.fromkeys(names))
        found = [each for sheet in sheets if sheet.kind == "tree" for each in mentions(sheet)]
        declared = [each for each in found if each.is_declaration]
        return [replace(each, symbol=_meaning(each.symbol, declared)) for each in found]

    def renaming(self, mention: Mention, new: str) -> list[Mention]:
        """All that must be changed to `new`. Raises `Refused` if that would change a meaning."""
        same, every, trees = self._search(mention, self._others())
        old = mention.symbol.name
        if not same:
            raise Refused(f"'{old}' is not a name that a tree declares")
        if shipped := next((each for each in same if Source(each.file, b"").is_shipped), None):
            raise Refused(f"'{old}' is also in {shipped.file}, which is shipped and can't change")
        kind = same[0].symbol.kind
        rivals = _BARE if kind in (*_BARE, "item") else (kind,)
        if any(each.symbol.name == new and each.symbol.kind in rivals for each in every):
            raise Refused(f"'{new}' already means something here")
        if kind == "function" and new.lower() in self.sheet(same[0].file).scope.functions:
            raise Refused(f"'{new}' is a function already")
        if captured := next((each for each in same if new in each.bound), None):
            line = self.sheet(captured.file).layout.line(captured.start) + 1
            raise Refused(f"'{new}' already names the items of a loop at {captured.file}:{line}")
        for name in dict.fromkeys(each.file for each in same):
            self._refuse_shared_setting(name, same, trees)
            if self.sheet(name).layout.text != self.text(name) or self.sheet(name).layout.error:
                raise Refused(f"{name} is not valid YAML; mend that first")
        changed = {name: text.encode() for name, text in self.renamed(same, new).items()}
        after = Project(self.grammar, {**self.library.stored, **changed})
        for tree in trees:
            refuse_new_errors(self.problems(tree), after.problems(tree))
        return same

    def _refuse_shared_setting(self, name: str, same: list[Mention], trees: list[str]) -> None:
        """One line of a study may set a name in two trees that have nothing else in common."""
        about = (tree for each, own in self._in(name).items() if each in same for tree in own)
        for tree in () if self.sheet(name).kind == "tree" else set(about) - set(trees):
            if any(each.symbol == same[0].symbol for each in self._mentions(self.parts(tree))):
                raise Refused(f"{name} also sets '{same[0].symbol.name}' for {tree}")

    def renamed(self, same: list[Mention], new: str) -> dict[str, str]:
        texts = {each.file: self.text(each.file) for each in same}
        for each in sorted(same, key=lambda each: -each.start):
            texts[each.file] = texts[each.file][: each.start] + new + texts[each.file][each.end :]
        return texts

    def problems(self, tree: str) -> list[Problem]:
        try:
            source = self.library.open(tree)
            return list(read_tree(source, self.grammar.vocabulary, self.library).warnings)
        except LoadError as error:
            return error.problems


def refuse_new_errors(before: list[Problem], after: list[Problem]) -> None:
    was = Counter(each.code for each in before if each.severity == "error")
    for problem in (each for each in after if each.severity == "error"):
        was[problem.code] -= 1
        if was[problem.code] < 0:
            raise Refused(f"it would cause an error: {problem.message}")


def _meaning(symbol: Symbol, among: list[Mention]) -> Symbol:
    if symbol.kind != "word":
        return symbol
    declared = {each.symbol for each in among if each.is_declaration}
    meanings = (Symbol(kind, symbol.name) for kind in _MEANINGS_OF_A_WORD)
    return next((each for each in meanings if each in declared), Symbol("variable", symbol.name))
