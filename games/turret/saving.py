"""What a save leaves out of Turret Yard. All else in its rules, facts and bots is saved."""

from ..kit.saving import Saving
from .rules.body import Body
from .rules.lesson import Lesson
from .world.board import Board
from .world.rings import Rings
from .world.terrain import Terrain

SAVING = Saving(
    [f"{__package__}.{part}" for part in ("world", "facts", "rules", "bots")],
    fixed=[Board, Rings, Terrain],
    caches={Body: dict.fromkeys(("_tiles", "_walked_from", "_walks")), Lesson: {"steps": None}},
)
