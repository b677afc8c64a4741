"""What the player and the companions can do. Each is a job of a few seconds."""

from ...engine.contract import Action
from .kinds import BuildingKind, ThingKind


def _where_it_is(name: str, doc: str) -> Action:
    """The cave decides where these happen, so the player's places would teach nothing."""
    return Action(name, doc, place=True, learn_place=False)


ACTIONS = (
    _where_it_is("attack", "Fight a zombie; unless told which, the one nearest to the player."),
    _where_it_is("destroy_spawner", "Make for a spawner and strike at it, for a few seconds."),
    _where_it_is("mine_gold", "Dig one load of gold from a mine."),
    _where_it_is("chop_wood", "Cut one load of wood from a tree."),
    Action("build_tower", "Build a tower, which shoots at enemies and gives light.", place=True),
    Action("build_wall", "Build a wall, which stops zombies and lets the party by.", place=True),
    _where_it_is("repair", "Bring a damaged tower or wall back to full strength."),
    _where_it_is("explore", "Walk toward the edge of what the party has seen."),
    Action("move", "Walk toward a place, or after someone, for a few seconds.", place=True),
    Action("rest", "Sit and recover, until fully healed or hit."),
    Action("wait", "Stand still for a second."),
)

BUILDS: dict[str, BuildingKind] = {"build_tower": "tower", "build_wall": "wall"}
GATHERS: dict[str, ThingKind] = {"mine_gold": "mine", "chop_wood": "tree"}
FIGHTS = ("attack", "destroy_spawner")
# The player's alone, so it is an order and not an action.
KNOCK = "knock"
# The kinds of thing that each job is done to.
DONE_TO: dict[str, tuple[ThingKind, ...]] = {
    "destroy_spawner": ("spawner",),
    "mine_gold": ("mine",),
    "chop_wood": ("tree",),
    "repair": ("tower", "wall"),
    KNOCK: ("house",),
}
BY_NAME = {action.name: action for action in ACTIONS}

REFUSALS = {
    "gold": "The party has too little gold for the building.",
    "wood": "It has gold enough, but too little wood.",
    "occupied": "The tile is not bare floor, or a zombie is on it.",
    "nothing": "There is nothing there to do it to, or no longer.",
    "needless": "It is whole already: the building, or the companion who would rest.",
    "no_way": "The party knows no way there.",
    "far": "It is too far for one job; another goes on from here.",
    "hurt": "A zombie's blow has broken off the job.",
}
