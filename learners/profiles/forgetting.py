"""Takes demonstrations and opinions out of one game's part of a profile, and puts them back."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..data.history import Demonstration, History
from ..data.stored import stored_of
from ..errors import require
from ..opinions import check_saved
from . import rows
from .changes import Part

Where = Callable[[Demonstration], bool]


@dataclass(frozen=True)
class Forgotten:
    """What goes, or comes back."""

    game: str
    demonstrations: tuple[Demonstration, ...]
    opinions: dict[str, list[dict[str, Any]]]

    def __bool__(self) -> bool:
        return bool(self.demonstrations or self.opinions)

    def counts(self) -> dict[str, int]:
        return dict(Counter(row.action for row in self.demonstrations).most_common())

    def to_json(self) -> dict[str, Any]:
        history = stored_of(self.demonstrations)
        return {"game": self.game, "history": history, "opinions": self.opinions}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Forgotten":
        for entries in data["opinions"].values():
            check_saved(entries)
        return cls(
            str(data["game"]), (*History.from_json(data["history"], None),), data["opinions"]
        )


def take_out(
    game: str,
    part: Part,
    action: str | Sequence[str] | None,
    where: Where | None,
    last: int | None,
    opinion: str | None,
) -> Forgotten:
    picks_rows = (action, where, last) != (None, None, None)
    hint = "give an action, a condition, a number of the latest demonstrations or an opinion"
    require(picks_rows or opinion is not None, "forget what?", hint)
    require(last is None or last >= 1, "last must be 1 or more")
    stored, opinions = part.get("history", stored_of()), part.get("opinions", {})
    history = History.from_json(stored, None)
    hint = f"the actions are: {', '.join(history.counts()) or 'none'}"
    actions = [action] if isinstance(action, str) else action
    for each in actions or ():
        require(each in history.counts(), f"there is no demonstration of {each!r} in {game}", hint)
    hint = f"the opinions are: {', '.join(opinions) or 'none'}"
    require(opinion in (None, *opinions), f"there is no opinion {opinion!r} in {game}", hint)
    gone = [row for row in history if picks_rows and (actions is None or row.action in actions)]
    gone = list(filter(where, gone))[-(last or 0) :]
    part["history"] = rows.without(stored, {row.id for row in gone})
    return Forgotten(game, tuple(gone), {} if opinion is None else {opinion: opinions.pop(opinion)})


def put_back(part: Part, forgotten: Forgotten) -> None:
    """Each demonstration goes back where it was, and play since then stays after them all."""
    rows.put_back(part.setdefault("history", stored_of()), stored_of(forgotten.demonstrations))
    part["opinions"] = {**part.get("opinions", {}), **forgotten.opinions}
