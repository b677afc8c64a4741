"""The pictures of Lord of Caves. Each module declares its own in `ART` as it loads."""

from . import effects, enemies, ground, icons, people, things
from .registry import ART
