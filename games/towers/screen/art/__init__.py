"""Every picture in Lord of Towers. Loading a module adds its drawings to `ART`."""

from . import buildings, effects, enemies, ground, icons, people, scenery
from .registry import ART
