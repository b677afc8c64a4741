"""The window that every game shares. A game adds its `Art` and its controls in a `Screen`."""

import os

# pygame greets on standard output as it loads, which would spoil a command's results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from .art import Art
from .canvas import Canvas
from .display import can_open
from .looks import Look, Tile
from .menu import Choice, choose
from .pen import Pen
from .pictures import screenshot, sprite_sheet
from .playing import play
from .screen import Overlay, Screen
from .sounds import Note
from .tips import Tip
from .ui import Ui
from .window import Window

__all__ = [
    "Art",
    "Canvas",
    "Choice",
    "Look",
    "Note",
    "Overlay",
    "Pen",
    "Screen",
    "Tile",
    "Tip",
    "Ui",
    "Window",
    "can_open",
    "choose",
    "play",
    "screenshot",
    "sprite_sheet",
]
