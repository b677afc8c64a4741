"""Turns running state into JSON and back. A save only ever picks among the classes listed here or
by a game; it names nothing to import or call. See docs/saving.md."""

from .decoder import Decoder
from .encoder import Encoder
from .envelope import SAVE_FORMAT, SaveError, opened, reading, sealed
from .migrations import Migration
from .schema import Form, Schema, classes_under, put_back, record, state_of

__all__ = [
    "SAVE_FORMAT",
    "Decoder",
    "Encoder",
    "Form",
    "Migration",
    "SaveError",
    "Schema",
    "classes_under",
    "opened",
    "put_back",
    "reading",
    "record",
    "sealed",
    "state_of",
]
