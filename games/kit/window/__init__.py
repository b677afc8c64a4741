"""The window that every game shares. A game adds its `Art` and its controls in a `Screen`."""

from . import people
from .art import Art
from .canvas import Canvas
from .looks import Look, Tile
from .pen import Pen
from .sounds import Note
from .tips import Tip
from .ui import Ui
from .window import Screen, Window

__all__ = [
    "Art",
    "Canvas",
    "Look",
    "Note",
    "Pen",
    "Screen",
    "Tile",
    "Tip",
    "Ui",
    "Window",
    "people",
]
