"""The window that every game shares. A game adds its `Art` and its controls in a `Screen`."""

import os

# pygame greets on standard output as it loads, which would spoil a command's results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from . import people
from .art import Art
from .canvas import Canvas
from .looks import Look, Tile
from .pen import Pen
from .screen import Screen
from .sounds import Note
from .tips import Tip
from .ui import Ui
from .window import Window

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
