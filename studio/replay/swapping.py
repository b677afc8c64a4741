"""Puts another tree into a recorded match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...behaviours.party.reloading import files_of, version_of
from ...behaviours.party.roster import runnable
from ...behaviours.shipped import LIBRARY, is_same_file
from ...engine.contract import Input
from ...engine.reading import Source
from ...engine.trace import Trace
from ...engine.tree import Library, Tree, read_tree
from .recorded import Recorded


@dataclass(frozen=True)
class _SwappingLibrary(Library):
    """Gives a level's roles the new tree wherever they name the old one."""

    swaps: dict[str, Source] = field(default_factory=dict)

    def open_beside(self, reference: str, origin: Source) -> Source:
        source = super().open_beside(reference, origin)
        is_include = origin.name in self.stored
        return source if is_include else self.swaps.get(source.name, source)


def swap_tree(recorded: Recorded, trace: Trace, tree: Tree) -> Recorded:
    """`tree` stands in for the recorded tree from the same file, or else for the main one.

    The old tree's reloads are left out, and so is what was set or taught that only it declared.
    """
    setup, main = recorded.setup, recorded.setup.tree
    runnable(tree, main.game.name)
    names = list(dict.fromkeys(each["name"] for each in trace.trees.values()))
    main_name = trace.about("setup")["tree"]
    old = next((name for name in names if is_same_file(name, tree.name)), main_name)
    files = {**setup.library.stored, **files_of(tree)}
    library = _SwappingLibrary(LIBRARY.shipped, files, {old: tree.sources[tree.name]})
    others = [
        read_tree(Source(name, files[name]), main.vocabulary, library, main.game)
        for name in names
        if name != old
    ]
    trees = [tree, *others]
    poles = {
        name: opinion.settings.poles
        for each in reversed(trees)
        for name, opinion in each.sections["opinions"].items()
    }

    def still_applies(given: Input) -> bool:
        if given["kind"] == "teach":
            return given["pole"] in poles.get(given["opinion"], ())
        return given["kind"] != "reload" or given["tree"] != old

    setup = replace(
        setup,
        tree=tree if old == main_name else version_of(main, files),
        library=library,
        variables={
            name: value for name, value in setup.variables.items() if _is_declared(name, trees)
        },
        opinions={name: value for name, value in setup.opinions.items() if name in poles},
    )
    inputs = {tick: list(filter(still_applies, given)) for tick, given in recorded.inputs.items()}
    return Recorded(setup, inputs)


def _is_declared(name: str, trees: Sequence[Tree]) -> bool:
    """`name` is what `--set` was given: a variable, `shared.NAME` or `LEARNER.KEY`."""
    owner, _, member = name.partition(".")
    if not member:
        return any(name in tree.variables for tree in trees)
    if owner == "shared":
        return any(member in tree.shared for tree in trees)
    return any(owner in tree.sections["learners"] for tree in trees)
