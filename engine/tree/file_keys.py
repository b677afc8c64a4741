"""The keys at the top of a tree file."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple

from ..reading import Holds
from ..reading.declaration import Argument
from .events import Remember
from .subtrees import Definition
from .variables import Start
from .vocabulary import Vocabulary

_Node = Annotated[Any, Holds("node")]
_File = Annotated[str, Holds("file")]


class FileKey(NamedTuple):
    """`takes` is its type. With `names`, it maps names of that kind to values of that type."""

    takes: Any
    doc: str | None
    names: str = ""


def file_keys(vocabulary: Vocabulary) -> dict[str, FileKey]:
    """In the order in which they are best written."""
    return {
        "game": FileKey(
            Annotated[str, Holds("game")], "Whose facts, actions and events this tree uses."
        ),
        "format": FileKey(int, "The version of the tree language."),
        "description": FileKey(str, "Free text."),
        "include": FileKey(
            list[_File], "Files, or shipped names, whose declarations are merged into this one."
        ),
        "variables": FileKey(
            Start, "Names and starting values. Each companion has its own copy.", "variable"
        ),
        "shared": FileKey(
            Start,
            "Names and starting values, with one copy for the party: `shared.NAME`.",
            "shared",
        ),
        "define": FileKey(
            Argument,
            "Names for expressions, as in `hurt: me.health < 0.4` or `far(p): walk(me, p) > 5`.",
            "define",
        ),
        "events": FileKey(
            list[Remember], "What to remember when something happens, whichever branch is running."
        ),
        **{
            each.key: FileKey(each.entry, each.__doc__, each.noun.split()[-1])
            for each in vocabulary.sections
        },
        **{each.key: FileKey(str, each.__doc__) for each in vocabulary.attachments},
        "subtrees": FileKey(Definition, "Named parts that `subtree` nodes use.", "subtree"),
        "think_every": FileKey(
            str, "How often each companion thinks, such as `0.3s`; with none, on every tick."
        ),
        "asks_per_tick": FileKey(
            int, "How often in a tick idle companions may ask a classifier or a placer."
        ),
        "tree": FileKey(_Node, "The root node."),
        "background": FileKey(
            list[_Node], "Nodes ticked after the tree on every tick, and restarted when they end."
        ),
    }
