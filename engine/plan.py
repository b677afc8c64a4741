"""The plan: what a branch means to do, handed from node to node along a sequence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from .contract.places import Place, place_of

if TYPE_CHECKING:
    from .nodes.spec import NodeSpec

_DECIMALS = 4


@dataclass(eq=False, slots=True)
class Claim:
    """A companion's hold on an action at a place or entity. `perform` spends it."""

    action: str
    target: Any
    spent: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """Ranked (action, confidence) pairs; the first is the one to do, at `target` with `params`.

    A plan is never changed, so a branch that fails can't disturb one that another branch holds.
    `evidence` says why an action was ranked, `located` how the place was chosen, and `places`
    offers others for when that one is taken. `ruled_out` has a reason for each dropped action.
    `cue` names what a shortcut follows on from, so that it is followed only once. `maker` is
    the learned leaf that made it, and `answer` how the player let it go ahead.
    """

    choices: tuple[tuple[str, float], ...]
    source: str
    target: Any = None
    params: Mapping[str, Any] = field(default_factory=dict)
    ruled_out: tuple[tuple[str, str], ...] = ()
    evidence: Callable[[str], Mapping[str, Any]] | None = None
    places: Callable[[str], Iterable[tuple[Place, Any]]] | None = None
    located: Mapping[str, Any] | None = None
    claim: Claim | None = None
    cue: object = None
    maker: NodeSpec | None = None
    answer: str | None = None

    @property
    def action(self) -> str:
        return self.choices[0][0]

    @property
    def confidence(self) -> float:
        return self.choices[0][1]

    @property
    def place(self) -> Place | None:
        return place_of(self.target)

    @property
    def likeness(self) -> float | None:
        return self.located.get("likeness") if self.located else None

    @property
    def wanted(self) -> float | None:
        return self.located.get("wanted") if self.located else None

    @property
    def pattern(self) -> str | None:
        """What most recommended its place to a placer."""
        return self.located.get("pattern") if self.located else None

    def record(self, grounds: bool = True) -> dict[str, Any]:
        """The plan as plain data, for a trace; its evidence is worked out only with `grounds`."""
        return {
            "source": self.source,
            "ranking": [[action, round(share, _DECIMALS)] for action, share in self.choices],
            "ruled_out": [list(each) for each in self.ruled_out],
            "place": self.place,
            "evidence": self.evidence(self.action) if self.evidence and grounds else None,
            "located": self.located,
        }

    def without_first(self, reason: str) -> Plan | None:
        """The plan for the next ranked action, if there is one."""
        if len(self.choices) == 1:
            return None
        return replace(
            self,
            choices=self.choices[1:],
            ruled_out=(*self.ruled_out, (self.action, reason)),
            target=None,
            params={},
            located=None,
            claim=None,
            answer=None,
        )
