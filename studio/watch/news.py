"""What the live page and the terminal are told."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from ..output import shown
from ..replay import Difference
from ..viewer import page


@dataclass(frozen=True)
class News:
    """`run` counts the runs that have ended; the page reloads when it changes."""

    run: int = 0
    state: Literal["running", "done", "broken"] = "running"
    status: str = "Running…"
    score: Mapping[str, Any] | None = None
    difference: Mapping[str, Any] | None = None
    problems: tuple[Mapping[str, str], ...] = ()

    def lines(self) -> list[str]:
        parts = [self.status, *(each["text"] for each in (self.score, self.difference) if each)]
        problems = [line for each in self.problems for line in each["text"].split("\n")]
        return ["  ".join(parts), *problems]


class Bulletin:
    """The latest news and run. The runs' thread posts them, and the server's reads them."""

    def __init__(self, announce: Callable[[News], None]) -> None:
        self._announce = announce
        # One tuple, so that a reader never sees one run's news with another's data.
        self._latest: tuple[News, Mapping[str, Any] | None] = (News(), None)

    @property
    def news(self) -> News:
        return self._latest[0]

    def post(self, news: News, exported: Mapping[str, Any] | None = None) -> None:
        self._latest = (news, exported or self._latest[1])
        if news.state != "running":
            self._announce(news)

    def page(self) -> str:
        news, exported = self._latest
        return page(exported, asdict(news))


def score_news(was: Any, now: Any) -> dict[str, Any]:
    text, trend = f"Score {shown(now)}.", "level"
    if was == now:
        text = f"Score {shown(now)}, as before."
    elif isinstance(was, int | float) and isinstance(now, int | float):
        trend, sign = ("up", "+") if now > was else ("down", "-")
        text = f"Score {shown(was)} → {shown(now)} ({sign}{shown(abs(now - was))})."
    return {"was": was, "now": now, "trend": trend, "text": text}


def difference_news(difference: Difference | None) -> dict[str, Any]:
    if difference is None:
        return {"tick": None, "agent": None, "text": "Every decision is as before."}
    who = difference.agent or "the world"
    text = f"First difference, tick {difference.tick}: {who} {difference.now}"
    return {**asdict(difference), "text": f"{text} (before: {difference.was})."}
