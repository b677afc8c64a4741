"""What a game sends. Facts are checked later, against the game's own declaration."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Discriminator, StrictBool, Tag

from ...behaviours.party.requests import Answer
from ...learners.opinions import TEACHING_STEP
from .wire import Id, Number, Part, Point, doc

Facts = dict[str, Any]


class Hello(Part):
    """Starts a party, and ends any earlier one."""

    kind: Literal["hello"]
    protocol: int = doc("The version that the game speaks: 1.")
    token: str | None = doc("With `--port`, that of `listening`.", None)
    game: str | None = doc("The path of a `*.game.yaml`, unless the server knows the game.", None)
    tree: str | None = doc("The path of a tree, unless the server was given one.", None)
    files: dict[str, str] | None = doc("Text to use in place of files on disk, by path.", None)
    bounds: tuple[Point, Point] = doc("The map's lowest and highest corners, in 2D or 3D.")
    seed: int | None = doc("Equal seeds and equal messages give equal runs.", None)
    trace: str | None = doc("A file to record the run in.", None)
    profile: str | None = doc("Loaded now, and saved as play goes on.", None)
    language: str | None = doc("The path of a `.po` file that translates the trees' lines.", None)
    reload: StrictBool = doc("Whether each good save of a tree takes over.", False)
    variables: Facts | None = doc("Starting values, by name or `shared.NAME`.", None)
    opinions: dict[str, Number] | None = doc("Starting values, from 0 to 2.", None)
    without: list[Literal["learning", "opinions"]] | None = doc("What to switch off.", None)
    level: str | None = doc("The map's name. A place is barred only on its own map.", None)
    places: dict[str, Point] | None = doc("What a tree reads as `level.NAME`.", None)
    routes: dict[str, list[Point]] | None = doc("The same, for lists of places.", None)


class PlaceChanges(Part):
    add: list[Point] | None = None
    remove: list[Point] | None = None


def _form(value: Any) -> str:
    if type(value) is list and value and type(value[0]) is dict:
        return "(entities)"
    return {list: "(list)", dict: "(changes)"}.get(type(value), "(word)")


Places = Annotated[
    Annotated[list[Point], Tag("(list)")]
    | Annotated[list[Facts], Tag("(entities)")]
    | Annotated[PlaceChanges, Tag("(changes)")]
    | Annotated[Literal["anywhere", "ask"], Tag("(word)")],
    Discriminator(_form),
]


class Joining(Part):
    name: str = doc("What the companion is called from now on.", min_length=1)
    tree: str | None = doc("A tree of its own.", None)
    variables: Facts | None = doc("Starting values of its own.", None)
    returning: StrictBool = doc("It takes up the order that it was under when it left.", False)


class Own(Part):
    facts: Facts | None = doc("Changes to the facts as this companion sees them.", None)
    places: dict[str, Places] | None = doc("Used by it in place of the party's.", None)


class Tile(Part):
    at: Point
    facts: Facts | None = doc("Changes to its facts; null takes the tile away.")


class Changes(Part):
    """What is new in the world."""

    leave: list[str] | None = doc("Companions who leave.", None)
    join: list[Joining] | None = doc("Companions who join.", None)
    facts: Facts | None = doc("Changes to the facts that all see alike.", None)
    player: Facts | None = doc("Changes to the facts as the player sees them.", None)
    companions: dict[str, Own] | None = doc("Changes for one companion, by name.", None)
    places: dict[str, Places] | None = doc("Where each action is legal, best first.", None)
    tiles: list[Tile] | None = doc("Changes to facts about places.", None)
    gone: Sequence[Id] = doc("Entities that are no more.", ())


class Demonstration(Part):
    action: str
    at: Point | None = None
    target: Id | None = doc(
        "The entity that it is aimed at, if the action's places are such.", None
    )
    facts: Facts | None = doc("How the player's facts differed from the last tick's.", None)
    ago: Number = doc("The seconds since it began, if the game knows of it only now.", 0)


class Happening(Part):
    name: str
    fields: Facts | None = None


class Ending(Part):
    job: int
    status: Literal["success", "failure", "refused"]
    reason: str = doc("What the trace shows.", "")
    word: str | None = doc("One of the game's `refusals`.", None)


class Finding(Part):
    question: int
    value: Any


class Ordering(Part):
    name: str | None = doc("Null calls an order off.")
    to: str | None = doc("A companion; all, if left out.", None)
    at: Point | None = None


class Answering(Part):
    request: int
    answer: Answer


class Teaching(Part):
    opinion: str
    pole: str
    amount: Number = TEACHING_STEP
    about: str | None = None


class SceneSprite(Part):
    id: Id
    kind: str
    x: float
    y: float
    health: float | None = None
    angle: float = 0.0
    state: str = ""
    label: str = doc("A companion's sprite has its name.", "")


class SceneMarker(Part):
    kind: str
    x: float
    y: float
    radius: float = 0.0
    text: str = ""


class SceneEffect(Part):
    kind: str
    x: float
    y: float
    to_x: float | None = None
    to_y: float | None = None
    text: str = ""


class SceneParts(Part):
    """A part that is left out stays as it was, but for `effects`."""

    tiles: list[str] | None = doc("A row of letters for each row of the map.", None)
    legend: dict[str, str] | None = doc("What each letter is.", None)
    sprites: list[SceneSprite] | None = None
    markers: list[SceneMarker] | None = None
    effects: list[SceneEffect] | None = None
    stats: dict[str, int | float | str] | None = None


class Report(Changes):
    """All that has happened since the last message."""

    saw: Sequence[Demonstration] = doc("Actions that the player has started.", ())
    events: Sequence[Happening] = doc("For opinions, `events` rules and `on_event`.", ())
    ended: Sequence[Ending] = doc("Jobs that are over, or that the game will not start.", ())
    found: Sequence[Finding] = doc("Answers to the last reply's `questions`.", ())
    orders: Sequence[Ordering] = doc("The player's orders.", ())
    answers: Sequence[Answering] = doc("The player's answers to `requests`.", ())
    teach: Sequence[Teaching] = doc("Opinions to move toward a pole.", ())
    lift: Sequence[str] = doc("Actions that are no longer banned.", ())
    correct: Sequence[str] = doc("Companions who are told Not like that.", ())
    never: Sequence[str] = doc("Actions that are banned until they are lifted.", ())
    forget_corrections: Sequence[int] = doc("The ids of `corrections` to take back.", ())
    wait_a_bit: StrictBool = doc("For ten seconds nobody starts anything new.", False)
    accept_all: StrictBool | None = doc("Whether requests are granted unasked.", None)
    independence: Number | None = doc("From 0 to 1, for the trees' variable of that name.", None)
    player_gone: StrictBool | None = doc("Whether there is nobody to ask.", None)


class Tick(Report):
    """Ticks the party once."""

    kind: Literal["tick"]
    scene: SceneParts | None = doc("What the viewer shows for this tick.", None)
    checkpoint: StrictBool = doc("Asks for a save too, to go on from if the server dies.", False)
    inspect: StrictBool = doc("Asks for each companion's live tree, for a debugger.", False)


class Save(Report):
    """Asks for all that the party knows and is doing, once it has heard the rest."""

    kind: Literal["save"]


class Load(Changes):
    """Goes on from a save. The changes are those that loading has made to the world."""

    kind: Literal["load"]
    data: str = doc("What `saved` gave.")


class Bye(Part):
    """Saves the profile, finishes the trace, and ends the server."""

    kind: Literal["bye"]


MESSAGES: dict[str, type[Part]] = {
    "hello": Hello,
    "tick": Tick,
    "save": Save,
    "load": Load,
    "bye": Bye,
}
