"""What a game can ask of one companion."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from py_trees.behaviour import Behaviour

from ...engine.contract import Intent, Place
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.tree import Tree
from .agent import Agent
from .language import line_id


class Companion:
    """`Party.join` makes one."""

    def __init__(self, mind: Agent, leaf: Node | None = None) -> None:
        self._agent, self._leaf = mind, leaf

    @property
    def name(self) -> str:
        return self._agent.name or ""

    @property
    def index(self) -> int:
        """Its place in the order of joining, from 0."""
        return self._agent.index or 0

    @property
    def tree(self) -> Tree:
        return self._agent.tree

    @property
    def root(self) -> Behaviour:
        """Its tree's root, for py_trees' displays and visitors.

        Make it the child of a hand-built tree, and that tree decides when it is ticked; the
        party still keeps its time and carries out its intents.
        """
        return self._agent.root

    @property
    def facts(self) -> Any:
        """The game's facts as it sees them."""
        return self._agent.facts

    @property
    def time(self) -> float:
        """Game seconds since the party was made."""
        return self._agent.time

    @property
    def random(self) -> Random:
        """Its own generator. A leaf that draws from no other keeps runs repeatable."""
        return self._agent.rng

    @property
    def variables(self) -> dict[str, Any]:
        return self._agent.variables

    @property
    def opinions(self) -> dict[str, float]:
        """Each opinion as it would read it; one with a value for each key is `name[key]`."""
        agent, values = self._agent, {}
        for name, declared in agent.tree.sections["opinions"].items():
            if declared.is_keyed and declared.own_key is None:
                by_key = agent.services.opinions[name].opinion.values()
                values |= {f"{name}[{key}]": value for key, value in by_key.items()}
            else:
                values[name] = agent.opinion(name)
        return values

    @property
    def branch(self) -> str:
        """The name of the root's child that ran in the last tick; empty if the tree failed."""
        return self._agent.branch

    @property
    def purpose(self) -> str:
        """Why it is doing that, for the player: the nearest `name` at or above the running leaf."""
        acting = (booking.node for booking in self._agent.channels.holders.values())
        # Going by the leaf that has just ended keeps the words from blinking between two jobs.
        agent = self._agent
        leaves = (agent.last_tip if agent.waits_to_ask else agent.root.tip(), *acting)
        return next(filter(None, map(_nearest_name, leaves)), "")

    @property
    def action(self) -> str | None:
        """What its body is doing; with several channels busy, what the tree asked for first."""
        return self._intent and self._intent.action

    @property
    def place(self) -> Place | None:
        """Where it is doing that."""
        return self._intent and self._intent.place

    @property
    def speech(self) -> str | None:
        """What it is saying, for as long as that takes to read."""
        services = self._agent.services
        line = services.floor.saying(self._agent.name)
        return line and services.language.line(line)

    @property
    def speech_id(self) -> str | None:
        """Which line that is, for a recorded voice. `pardner lines` lists the ids."""
        line = self._agent.services.floor.saying(self._agent.name)
        return line and line_id(line.written or line.text)

    @property
    def order(self) -> str | None:
        """The name of the order that it is under."""
        return self._agent.order and self._agent.order.name

    @property
    def actions(self) -> Mapping[str, int]:
        """How many times it has completed each action."""
        return self._agent.channels.completed

    def note(self, note: Note) -> None:
        """Tell the trace, if there is one. `why` shows a leaf's note under that leaf."""
        self._agent.note(note, self._leaf)

    @property
    def _intent(self) -> Intent | None:
        return next((order.intent for order in self._agent.channels.holders.values()), None)

    def __repr__(self) -> str:
        return f"<Companion {self.name}>"


def _nearest_name(node: Any) -> str | None:
    while isinstance(node, Node) and not node.spec.name:
        node = node.parent
    return node.spec.name if isinstance(node, Node) else None
