"""What the studio lays over a game's window: the live tree, breakpoints, hot reload and saves."""

# The window kit must load before pygame does, to silence its greeting.
from ...games.kit import window as _window
from .inspector import Inspector
from .quick_saves import QuickSaves
from .reloader import Reloader
