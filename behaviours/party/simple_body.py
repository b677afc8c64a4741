"""A ready-made body, for a game that would rather poll for jobs than be called."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ...engine.contract import Intent, Job, Refusal, Region
from ...engine.contract.places import place_of


class SimpleBody:
    """Accepts every intent, on open ground. On each tick the game works on its `jobs`, and ends
    each with `succeed` or `fail`.

    Override `places` if some are not legal, and `start` to refuse an intent at once.
    """

    _jobs: Sequence[Job] = ()

    def __init__(self, facts: Any) -> None:
        self.facts = facts

    @property
    def jobs(self) -> list[Job]:
        """Those that are running: at most one for each channel."""
        return [job for job in self._jobs if job.running]

    def places(self, action: str, region: Region | None) -> Iterable[Sequence[float]]:
        """The point wanted, or the nearest to it, then the region's middle. With no region, where
        it stands."""
        if region is not None:
            sides = list(zip(region.low, region.high, strict=True))
            nearest = [
                max(low, min(part, math.nextafter(high, low)))
                for part, (low, high) in zip(region.point, sides, strict=False)
            ]
            return [nearest, [(low + high) / 2 for low, high in sides]]
        me = getattr(self.facts, "me", None)
        if not hasattr(me, "place"):
            raise TypeError(
                f"{type(self.facts).__name__} has no fact 'me.place', which SimpleBody needs to "
                f"find a place to {action}; add it, or override SimpleBody.places"
            )
        here = place_of(me)
        return [] if here is None else [here]

    def start(self, intent: Intent) -> Job | Refusal:
        job = Job(intent)
        self._jobs = [*self.jobs, job]
        return job
