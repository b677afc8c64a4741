"""The jobs that the game has been given, or is about to be."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...engine.contract import Intent, Job, Place
from ...engine.expressions import plain
from .replies import Move, Start
from .views import Thing


@dataclass(slots=True)
class Posted:
    """`place` is where the game last heard that it is."""

    job: Job
    companion: str
    is_told: bool = False
    place: Place | None = None


class Jobs:
    def __init__(self) -> None:
        self._count = 0
        self._live: dict[int, Posted] = {}

    def post(self, companion: str, intent: Intent) -> Job:
        self._count += 1
        self._live[self._count] = posted = Posted(Job(intent), companion)
        return posted.job

    def take(self, number: int) -> Posted | None:
        """None for one that is over: its end and its cancellation may cross on the way."""
        if not 0 < number <= self._count:
            raise ValueError(f"there has been no job {number}")
        return self._live.pop(number, None)

    def news(self) -> tuple[list[int], list[Start], list[Move]]:
        cancel, start, moved = [], [], []
        for number, posted in list(self._live.items()):
            place = posted.job.intent.place
            if not posted.job.running:
                del self._live[number]
                cancel += [number] * posted.is_told
            elif not posted.is_told:
                start.append(_start(number, posted))
            elif place != posted.place:
                moved.append(Move(job=number, place=place))
            posted.is_told, posted.place = True, place
        return cancel, start, moved


def _start(number: int, posted: Posted) -> Start:
    intent = posted.job.intent
    return Start(
        job=number,
        companion=posted.companion,
        action=intent.action,
        place=intent.place,
        target=intent.target._id if isinstance(intent.target, Thing) else None,
        params={name: _sent(value) for name, value in intent.params.items()} or None,
        resumed=intent.resumed,
    )


def _sent(value: Any) -> Any:
    if isinstance(value, Thing):
        return {"id": value._id, "place": getattr(value, "place", None)}
    return list(map(_sent, value)) if type(value) is list else plain(value, None)
