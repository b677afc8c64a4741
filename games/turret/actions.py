"""What the player and the companions can do."""

from ...engine.contract import Action

ACTIONS = (
    Action("move", "Run to a place, upright.", place=True, learn_place=False),
    Action(
        "sneak",
        "Creep to a place: slower, but hidden wherever there is cover.",
        place=True,
        learn_place=False,
    ),
    Action(
        "duck",
        "Crouch for `seconds`. On or beside cover, that hides and shields.",
        params={"seconds": 0.5},
    ),
    Action("pop_out", "Stand upright for `seconds`.", params={"seconds": 0.2}),
    Action(
        "fire",
        "Fire `shots` at an enemy or a place. Each is aimed true with the chance `accuracy`.",
        place=True,
        learn_place=False,
        channel="gun",
        params={"accuracy": 0.5, "shots": 3},
    ),
    Action("mark", "Point out a tile to the others.", place=True, channel="voice"),
)

REFUSALS = {
    "down": "It is knocked out, as `me.down` says.",
    "no_shot": "A wall is in the way, or the target is out of range or dead.",
    "nowhere": "The place is not on the map, or the enemy that it was making for is dead.",
    "new_round": "A new round began, somewhere else.",
}
