"""The game contract: what a game declares, and how companions act in it."""

from .body import Body, Intent, Job, Refusal
from .game import Action, Event, Game
from .places import Place, Region
from .scene import Effect, Marker, Scene, Sprite
from .world import Input, World
