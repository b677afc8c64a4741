"""What the server sends: one reply to each message. A field with nothing new is left out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from .wire import PLACE_SCHEMA, Part, doc

Spot = Annotated[Any, PLACE_SCHEMA]


class Order(Part):
    name: str
    key: str
    needs_place: bool
    label: str


class Needs(Part):
    """What the trees ask of the game."""

    reads: list[str] = doc("The facts that a tree or its learners read, by dotted name.")
    unread: list[str] = doc("The others, which need not be sent with a tick.")
    features: list[str] = doc("The facts that a demonstration keeps.")
    orders: list[Order] = doc("What the player can tell a companion to do.")


class Listening(Part):
    """With `--port`, the one line on standard output."""

    kind: Literal["listening"]
    port: int
    token: str = doc("What the first `hello` must bring.")


class Ready(Part):
    """The reply to `hello`."""

    kind: Literal["ready"]
    protocol: int
    pardner: str = doc("The server's version.")
    game: str
    ticks_per_second: float
    needs: Needs = doc("`reads`, `unread`, `features` and `orders`.")
    problems: Sequence[str] = doc("Warnings about the tree.", ())


class Start(Part):
    job: int
    companion: str
    action: str
    place: Spot | None = None
    target: int | str | None = doc("The id of the entity to follow, if it has one.", None)
    params: dict[str, Any] | None = None
    resumed: bool = doc("It was under way in a save, so its cost has been paid.", False)


class Move(Part):
    job: int
    place: Spot | None = doc("Null once the entity has gone.")


class State(Part):
    companion: str
    branch: str
    speech: str | None
    speech_id: str | None = doc("Which line that is, in any language. See `pardner lines`.")
    order: str | None


class Request(Part):
    request: int
    companion: str
    action: str
    place: Spot | None
    confidence: float
    seconds: float = doc("How long it will wait.")


class Correction(Part):
    id: int
    companion: str
    action: str
    place: Spot | None
    how: str = doc("`undone`, `stopped` or `not_now`.")


class Opinion(Part):
    name: str
    about: str | None
    value: float
    poles: tuple[str, str]


class Question(Part):
    question: int
    about: Literal["places", "tile", "sees", "walk"]
    companion: str | None = doc("Who asks, for `places` and `walk`.", None)
    action: str | None = None
    at: Spot | None = None
    to: Spot | None = None


class Fault(Part):
    field: str = doc("Its path in the message, such as `saw[0].action`; empty for the whole.")
    message: str


class NodeState(Part):
    title: str
    depth: int
    status: Literal["running", "success", "failure", "interrupted", "done", "off"] | None = doc(
        "Null if it was not reached; `done` if its sequence has got past it."
    )
    cause: str = doc("Why it failed or was interrupted.")
    is_open: bool = doc("Whether its children are worth showing.")


class Mind(Part):
    companion: str
    tree: str = doc("The name of its tree's file.")
    reason: str = doc("What it is doing and why, in a sentence or two.")
    nodes: list[NodeState] = doc("Every node, each before its children.")
    variables: dict[str, str] = doc("With its opinions, as a person would read them.")


class Update(Part):
    tick: int = doc("The number of the next tick.")
    cancel: list[int] | None = doc("Jobs to stop, before any is started.", None)
    start: list[Start] | None = doc("Jobs to start.", None)
    moved: list[Move] | None = doc("Where the entities that jobs follow are now.", None)
    states: list[State] | None = doc("Each changed `branch`, `speech` and `order`.", None)
    requests: list[Request] | None = doc("All that wait for the player, if changed.", None)
    opinions: list[Opinion] | None = doc("All of them, if any has changed.", None)
    corrections: list[Correction] | None = doc("All that are held, if changed.", None)
    banned: list[str] | None = doc("All that the player has said Never to, if changed.", None)
    questions: list[Question] | None = doc("What the trees lacked.", None)
    needs: Needs | None = doc("Given again after a tree is reloaded or added.", None)
    problems: list[str] | None = doc("Faults in a tree, and refused reloads.", None)
    errors: list[Fault] | None = doc("The parts of the message that were left out.", None)


class Ticked(Update):
    """The reply to `tick`."""

    kind: Literal["ticked"]
    checkpoint: str | None = doc("If asked for: what `saved` would give as `data`.", None)
    minds: list[Mind] | None = doc("If asked to `inspect`: what each companion thought.", None)


class Saved(Update):
    """The reply to `save`."""

    kind: Literal["saved"]
    data: str = doc("To keep in the game's own save.")


class Loaded(Update):
    """The reply to `load`. Old jobs are cancelled, and those in the save start again."""

    kind: Literal["loaded"]
    restored: bool = doc("False if the data was refused; the party then goes on as it was.")


class Error(Part):
    """The reply to a message that could not be used at all. Nothing has changed."""

    kind: Literal["error"]
    errors: list[Fault]


class Closed(Part):
    """The reply to `bye`."""

    kind: Literal["closed"]


REPLIES: list[type[Part]] = [Listening, Ready, Ticked, Saved, Loaded, Closed, Error]
