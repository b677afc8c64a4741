"""Who may speak. Lines are offered during a tick, and at most one is taken up as it ends."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from ...engine.clock import Clock
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.saving import record


@record
@dataclass(frozen=True)
class Line:
    """It is shown up to the tick `ends`, and its `topic` is closed until the tick `reopens`.
    A translation is made from how it was `written`, and the `values` in that."""

    text: str
    ends: int
    priority: float = 0
    topic: str | None = None
    reopens: int = 0
    pool: str | None = None
    written: str = ""
    values: tuple[str, ...] = ()


class Floor:
    running_state = ("_rng", "said", "_closed", "_left", "_latest")

    def __init__(self, clock: Clock, rng: Random) -> None:
        self._clock, self._rng = clock, rng
        # Each companion's latest line, with the one who spoke longest ago first.
        self.said: dict[str, Line] = {}
        self._closed: dict[str, int] = {}
        # For each pool, the lines left in this round, the next one last; and the latest used.
        self._left: dict[str, list[int]] = {}
        self._latest: dict[str, int] = {}
        self._offers: list[tuple[Node, Line]] = []

    def saying(self, name: str | None) -> Line | None:
        line = self.said.get(str(name))
        return line if line and self._clock.tick <= line.ends else None

    def objection(self, priority: float, topic: str | None) -> str | None:
        tick = self._clock.tick
        if topic is not None and tick < self._closed.get(topic, 0):
            return f"the topic '{topic}' is closed until tick {self._closed[topic]}"
        for name, line in self.said.items():
            if tick < line.ends and line.priority >= priority:
                return f"{name} is speaking"
        return None

    def next_of(self, pool: str, size: int) -> int:
        """Every line is used before any repeats, and none twice running."""
        left = self._left.get(pool)
        if not left or max(left) >= size:
            left = self._left[pool] = self._rng.sample(range(size), size)
            if left[-1] == self._latest.get(pool):
                left.reverse()
        return left[-1]

    def offer(self, node: Node, line: Line) -> None:
        self._offers.append((node, line))

    def say(self, node: Node, line: Line) -> None:
        name = str(node.context.name)
        last = self.said.pop(name, None)
        if last is None or last.text != line.text or self._clock.tick >= last.ends:
            node.context.note(SayNote(line.text), node)
        self.said[name] = line

    def settle(self) -> None:
        """The most urgent offer wins, and of those the one whose speaker has been quiet longest."""
        if not self._offers:
            return
        offers, self._offers = self._offers, []
        turns = {name: turn for turn, name in enumerate(self.said)}
        offers.sort(
            key=lambda offer: (-offer[1].priority, turns.get(str(offer[0].context.name), -1))
        )
        for node, line in offers:
            if reason := self.objection(line.priority, line.topic):
                note_silence(node, reason)
            else:
                self._take_up(node, line)

    def _take_up(self, node: Node, line: Line) -> None:
        for name, other in self.said.items():
            if other.ends >= self._clock.tick:
                self.said[name] = Line(other.text, self._clock.tick - 1)
        if line.topic is not None:
            self._closed[line.topic] = line.reopens
        if line.pool is not None:
            self._latest[line.pool] = self._left[line.pool].pop()
        self.say(node, line)


def note_silence(node: Node, reason: str) -> None:
    notebook = node.context.notebook
    if notebook is not None and notebook.is_news(node, reason, for_seconds=5):
        node.context.note(SilentNote(reason), node)


class SayNote(Note, kind="say", group="Speech", mark=None):
    says, topic = '{agent} says "{text}"', "speech"
    text: str

    def aside(self) -> str:
        return ""


class SilentNote(Note, kind="silent", group="Speech", mark=None):
    says, topic = "{agent} stays silent: {reason}", "speech"
    reason: str
