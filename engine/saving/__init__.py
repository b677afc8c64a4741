"""Turns running state into JSON and back. A save only ever picks among the classes listed here or
by a game; it names nothing to import or call. See docs/saving.md."""

from .decoder import Decoder
from .encoder import Encoder
from .envelope import SaveError, opened, reading, sealed
from .migrations import Migration
from .schema import Form, Schema, classes_under, put_back, record, state_of
