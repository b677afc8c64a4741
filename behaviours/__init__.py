"""The leaves, the `opinions` and `learners` sections, and the party that companions join."""

from .loading import load
from .party.companion import Companion
from .party.party import Party
from .plugins.registry import Plugin

__all__ = ["Companion", "Party", "Plugin", "load"]
