"""What a save leaves out of Lord of Caves. All else in its rules, facts and bots is saved."""

from ..kit.saving import Saving
from .rules.lookout import Lookout
from .world.expedition import Expedition
from .world.layout import Layout
from .world.narrows import Narrows
from .world.sight import Sight

SAVING = Saving(
    [f"{__package__}.{part}" for part in ("world", "facts", "rules", "bots")],
    # The seed makes the same cave again, and Narrows only drops what it won't be asked again.
    fixed=[Layout, Narrows],
    caches={
        Expedition: {"_chased": None},
        Lookout: dict.fromkeys(("_floor", "_clear", "_views")),
        Sight: dict.fromkeys(("_floor_seen", "_clear", "_views")),
    },
)
