"""Follows a party tick by tick, to judge expectations and to see which nodes ran."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...behaviours import Party
from ...behaviours.party.agent import Agent
from ...behaviours.party.party import runtime_of
from ...engine.expressions import Fault
from ...engine.reading import Spot
from ...engine.tree import Tree
from ..node_states import settled
from .language import Expectation


@dataclass(frozen=True)
class Miss:
    """One expectation that one run did not meet."""

    spot: Spot
    message: str
    tick: int


class Lookout:
    """Sees the companions that run `tree`. `seen` has each (index, status) that their nodes had,
    and `names` each of them that has been in the party.
    """

    def __init__(self, party: Party, tree: Tree) -> None:
        self.party, self.runtime, self.tree = party, runtime_of(party), tree
        self.states: Mapping[Agent, Mapping[int, str]] = {}
        self.seen: set[tuple[int, str]] = set()
        self.names: set[str | None] = set()

    @property
    def tick(self) -> int:
        """The tick just past."""
        return max(self.party.ticks - 1, 0)

    def look(self) -> None:
        """Call it after each tick."""
        watched = (agent for agent in self.runtime.agents if agent.tree is self.tree)
        self.states = {agent: settled(agent, self.states.get(agent, {})) for agent in watched}
        for agent, states in self.states.items():
            self.names.add(agent.name)
            self.seen.update(states.items())

    def fault(self, spot: Spot) -> Miss | None:
        """A fault in a tree fails any test, whatever it expected."""
        for each in self.party.faults:
            message = f"the tree had a fault at {each.file}:{each.line}: {each.message}"
            return Miss(spot, message, self.tick)
        return None


class Watch:
    """One `expect`, `never` or `always`, from now until `ticks` have passed or `end` is called."""

    def __init__(self, expected: Expectation, lookout: Lookout, ticks: int | None) -> None:
        sign = expected.expect or expected.never or expected.always
        assert sign is not None
        self._kind, self._sign, self._spot = expected.kind, sign, expected.spot()
        self._lookout, self._ticks, self._passed = lookout, ticks, 0
        self._last_watched: list[Agent] = []
        self.is_settled = False
        self.miss: Miss | None = None

    def judge(self) -> None:
        """Call it after each tick, once the lookout has looked."""
        if self.is_settled:
            return
        self._passed += 1
        sign, states, runtime = self._sign, self._lookout.states, self._lookout.runtime
        agents = [agent for agent in states if sign.companion in (None, agent.name)]
        self._last_watched = agents or self._last_watched
        try:
            showing = [agent for agent in agents if sign.shows_in(runtime, agent, states[agent])]
        except Fault as fault:
            self._fail(fault.message)
            return
        if self._kind == "expect":
            self.is_settled = bool(showing)
        elif self._kind == "never" and showing:
            self._fail(sign.account(runtime, showing[0]))
        elif self._kind == "always" and len(showing) < len(agents):
            self._fail(sign.account(runtime, next(each for each in agents if each not in showing)))
        if self._passed == self._ticks:
            self.end()

    def end(self) -> None:
        if self.is_settled:
            return
        self.is_settled = True
        if not self._last_watched:
            # Or a `never` would pass for want of anybody to break it.
            who = f" called '{self._sign.companion}'" if self._sign.companion else ""
            self._fail(f"no companion{who} was running this tree")
        elif self._kind == "expect":
            account = self._sign.account(self._lookout.runtime, self._last_watched[0])
            self._fail(f"at the end {account}")

    def _fail(self, instead: str) -> None:
        seconds = (self._ticks or 0) / self._lookout.tree.game.ticks_per_second
        time = "the match"
        if self._ticks is not None:
            time = "one tick" if self._ticks == 1 else f"{seconds:g} s"
        wanted = {
            "expect": f"that {self._sign} within {time}",
            "never": f"never to see that {self._sign}",
            "always": f"that {self._sign} throughout {time}",
        }[self._kind]
        self.is_settled = True
        self.miss = Miss(self._spot, f"expected {wanted}; but {instead}", self._lookout.tick)


@dataclass(frozen=True)
class Run:
    """What one seed of one test came to. `misses` are keyed by the check, or else by None."""

    misses: Mapping[int | None, Miss]
    seen: set[tuple[int, str]]
