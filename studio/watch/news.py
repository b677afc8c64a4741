"""What the live page and the terminal are told."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from ..output import shown
from ..replay import Difference
from ..viewer import edition, page


@dataclass(frozen=True)
class News:
    """`run` counts the runs that have ended since the command started. With `follows`, the
    run is that of a game that is still going."""

    run: int = 0
    state: Literal["running", "done", "broken"] = "running"
    status: str = "Running…"
    score: Mapping[str, Any] | None = None
    difference: Mapping[str, Any] | None = None
    problems: tuple[Mapping[str, str], ...] = ()
    follows: bool = False

    def lines(self) -> list[str]:
        parts = [self.status, *(each["text"] for each in (self.score, self.difference) if each)]
        problems = [line for each in self.problems for line in each["text"].split("\n")]
        return ["  ".join(parts), *problems]


class Bulletin:
    """The latest news and run. The runs' thread posts them, and the server's reads them.

    `more` is a folder of scripts and styles to add to the page."""

    def __init__(self, announce: Callable[[News], None], more: Path | None = None) -> None:
        self._announce, self._more = announce, more
        # One tuple, so that a reader never sees one run's news with another's data.
        self._latest: tuple[News, Mapping[str, Any]] = (News(), {"id": None})
        # Gives what there is so far of a run that has not been posted.
        self.glimpse: Callable[[], Mapping[str, Any]] = dict

    @property
    def news(self) -> News:
        return self._latest[0]

    def post(self, news: News, exported: Mapping[str, Any] | None = None) -> None:
        # Numbers begin again with each start of the command, and a page may outlast several.
        run = {**exported, "id": uuid.uuid4().hex} if exported else self._latest[1]
        self._latest = (news, run)
        if news.state != "running":
            self._announce(news)

    def headlines(self) -> dict[str, Any]:
        """The news, with the `id` of the latest run and the `edition` of the page that shows it."""
        return self._headlines(*self._latest)

    def run(self) -> Mapping[str, Any]:
        return self._latest[1]

    def page(self) -> str:
        news, run = self._latest
        return page(run, self._headlines(news, run), self._more)

    def _headlines(self, news: News, run: Mapping[str, Any]) -> dict[str, Any]:
        return {**asdict(news), "id": run["id"], "edition": edition(self._more)}


def score_news(was: Any, now: Any) -> dict[str, Any]:
    text, trend = f"Score {shown(now)}.", "level"
    if was == now:
        text = f"Score {shown(now)}, as before."
    elif isinstance(was, int | float) and isinstance(now, int | float):
        trend, sign = ("up", "+") if now > was else ("down", "-")
        text = f"Score {shown(was)} → {shown(now)} ({sign}{shown(abs(now - was))})."
    return {"was": was, "now": now, "trend": trend, "text": text}


def difference_news(difference: Difference | None, is_comparable: bool) -> dict[str, Any]:
    """Two runs are comparable if each had a companion while the other lasted."""
    if difference is None:
        text = "Every decision is as before." if is_comparable else "No decisions to compare."
        return {"tick": None, "agent": None, "text": text}
    who = difference.agent or "the world"
    text = f"First difference, tick {difference.tick}: {who} {difference.now}"
    return {**asdict(difference), "text": f"{text} (before: {difference.was})."}
