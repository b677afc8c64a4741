"""Takes demonstrations and opinions out of one game's part of a profile, and puts them back."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..data.history import Demonstration, History
from ..errors import require
from ..opinions import check_saved
from .merging import Part, history_of

Where = Callable[[Demonstration], bool]


@dataclass(frozen=True)
class Forgotten:
    """What goes, or comes back. `kept_up_to` is the highest id that stayed: later play may use the
    ids after it again.
    """

    game: str
    demonstrations: tuple[Demonstration, ...]
    opinions: dict[str, list[dict[str, Any]]]
    kept_up_to: int

    def __bool__(self) -> bool:
        return bool(self.demonstrations or self.opinions)

    def counts(self) -> dict[str, int]:
        return dict(Counter(row.action for row in self.demonstrations).most_common())

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "history": History.of(self.demonstrations, None).to_json(),
            "opinions": self.opinions,
            "kept_up_to": self.kept_up_to,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Forgotten":
        for entries in data["opinions"].values():
            check_saved(entries)
        rows = tuple(History.from_json(data["history"], None))
        return cls(str(data["game"]), rows, data["opinions"], int(data["kept_up_to"]))


def without(
    game: str,
    part: Part,
    action: str | None,
    where: Where | None,
    last: int | None,
    opinion: str | None,
) -> tuple[Part, Forgotten]:
    picks_rows = (action, where, last) != (None, None, None)
    hint = "give an action, a condition, a number of the latest demonstrations or an opinion"
    require(picks_rows or opinion is not None, "forget what?", hint)
    require(last is None or last >= 1, "last must be 1 or more")
    history, opinions = history_of(part), dict(part.get("opinions", {}))
    hint = f"the actions are: {', '.join(history.counts()) or 'none'}"
    is_known = action is None or action in history.counts()
    require(is_known, f"there is no demonstration of {action!r} in {game}", hint)
    hint = f"the opinions are: {', '.join(opinions) or 'none'}"
    require(opinion in (None, *opinions), f"there is no opinion {opinion!r} in {game}", hint)
    rows = [row for row in history if picks_rows and action in (None, row.action)]
    rows = list(filter(where, rows))[-(last or 0) :]
    history.forget(row.id for row in rows)
    dropped = {} if opinion is None else {opinion: opinions.pop(opinion)}
    kept_up_to = max((row.id for row in history), default=-1)
    rest = {**part, "history": history.to_json(), "opinions": opinions}
    return rest, Forgotten(game, tuple(rows), dropped, kept_up_to)


def restored(part: Part, forgotten: Forgotten) -> Part:
    """Each demonstration goes back where it was, and play since then stays after them all."""
    rows = list(history_of(part))
    earlier = {row.id: row for row in rows if row.id <= forgotten.kept_up_to}
    earlier |= {row.id: row for row in forgotten.demonstrations}
    history = History.of(earlier[id] for id in sorted(earlier))
    history.extend(row for row in rows if row.id > forgotten.kept_up_to)
    opinions = {**part.get("opinions", {}), **forgotten.opinions}
    return {**part, "history": history.to_json(), "opinions": opinions}
