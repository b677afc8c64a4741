"""Which columns of a log are read as what, so that a published one needs no editing."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import LearningError, require
from .csv_cells import read_heading

Heading = tuple[str, bool]
"""A column's name, and whether it describes the action rather than the state."""

_UNREAD: Heading = ("", False)


@dataclass(frozen=True)
class Roles:
    """Columns are named as a heading is: case and spaces do not matter."""

    action: str | None = None
    episode: str | None = None
    drop: tuple[str, ...] = ()

    def is_action(self, cell: str) -> bool:
        if self.action is None:
            return read_heading(cell) == ("action", True)
        return _plain(cell) == _plain(self.action)

    def headings(self, header: list[str]) -> list[Heading]:
        found, names = list(map(read_heading, header)), list(map(_plain, header))
        for typed in self.drop:
            # A heading may have a comma of its own.
            for part in [typed] if _plain(typed) in names else filter(str.strip, typed.split(",")):
                for at in _matching(part, names):
                    is_named = self.is_action(header[at]) and "*" not in part
                    require(not is_named, f"{part!r} holds the actions, so it can't be dropped")
                    found[at] = found[at] if self.is_action(header[at]) else _UNREAD
        for role, name in (("action", self.action), ("episode", self.episode)):
            if name is not None:
                at, *others = _matching(name, names)
                require(not others, f"{len(others) + 1} columns are called {name!r}", "rename one")
                is_free = role == "action" or not self.is_action(header[at])
                require(is_free, f"{name!r} can't be both the action and the episode")
                found = [(role, False) if each == (role, True) else each for each in found]
                found[at] = (role, True)
        return found


AS_NAMED = Roles()


def _plain(cell: str) -> str:
    return "_".join(read_heading(cell)[0].lower().split())


def _matching(typed: str, names: list[str]) -> list[int]:
    pattern = re.compile(".*".join(map(re.escape, re.split(r"\*+", _plain(typed)))))
    if found := [at for at, name in enumerate(names) if name and pattern.fullmatch(name)]:
        return found
    close = get_close_matches(_plain(typed), names, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the columns are: {', '.join(names)[:300]}"
    raise LearningError(f"there is no column called {typed.strip()!r}", hint)
