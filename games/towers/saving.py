"""What a save leaves out of Lord of Towers. All else in its rules, facts and bots is saved."""

from ..kit.saving import Saving
from .facts.places import Sites
from .facts.tiles import TileFacts
from .rules.body import Body
from .world.board import Board
from .world.buildings import Building
from .world.survey import Survey


def _tiles(body: Body) -> object:
    return {at: TileFacts(body._world, at) for at in body._world.board.ground.tiles()}


SAVING = Saving(
    [f"{__package__}.{part}" for part in ("world", "facts", "rules", "bots")],
    caches={
        Board: {"_forwardness": None, "_reachable": lambda _: None},
        Building: {"sprite": lambda _: None},
        Survey: dict.fromkeys(("_kept", "_laid", "_covers", "_grass", "_tiles")),
        Sites: {"_found": lambda _: (None, None)},
        Body: {"_tiles": _tiles, "_checked": lambda _: (None, None)},
    },
)
