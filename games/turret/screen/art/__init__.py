"""Every picture in Turret Yard. Loading a module adds its drawings to `ART`."""

from . import effects, enemies, ground, people
from .registry import ART
