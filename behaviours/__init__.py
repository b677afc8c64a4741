"""The leaves, the `opinions` and `learners` sections, and the party that companions join."""

from .companion import Companion
from .loading import load
from .party import Party
from .plugins import Plugin

__all__ = ["Companion", "Party", "Plugin", "load"]
