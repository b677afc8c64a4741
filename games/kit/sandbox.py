"""Where a tree with no game runs: companions and a clock, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...engine.contract import Input, Intent, Place, Refusal, Region
from ...engine.tree import SANDBOX
from .playable import Playable, Stage
from .saving import Saving

_SECONDS = 10


class _Bystander:
    facts = SANDBOX.facts()

    def places(self, action: str, region: Region | None) -> Iterable[Place]:
        return ()

    def start(self, intent: Intent) -> Refusal:
        return Refusal("the sandbox has no actions")


class _Sandbox:
    outcome = None
    score = 0

    def __init__(self, stage: Stage[Any]) -> None:
        for name in stage.companions:
            stage.party.join(name, _Bystander())

    def metrics(self) -> Mapping[str, float]:
        return {}

    def step(self, inputs: Sequence[Input]) -> None:
        """Only time passes."""

    def scene(self) -> None:
        return None


PLAYABLE_SANDBOX = Playable(_Sandbox, time_limit=_SECONDS, saving=Saving([__name__]))
