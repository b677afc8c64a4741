"""The trees that ship with Pardner."""

from pathlib import Path

from ..engine.tree import Library

LIBRARY = Library(Path(__file__).parents[1] / "trees")
