"""The trees that ship with Pardner."""

from pathlib import Path

from ..engine.tree import Library

LIBRARY = Library(Path(__file__).parents[1] / "trees")


def is_same_file(name: str, other: str) -> bool:
    """Whether two trees' names lead to one file."""
    return LIBRARY.identity(name) == LIBRARY.identity(other)
