"""A tree's files as they are being edited.

Every change, whether from the page, the disk or an undo, says which text it was made on, and is
merged with what has happened since. Whatever loses a clash becomes an `Offer`, and is kept.
"""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...behaviours.party.reloading import contents
from ...behaviours.shipped import LIBRARY, is_same_file
from ...engine.reading import Source
from ...engine.reading.problems import MAX_FILE_BYTES
from ...learners import LearningError
from ...learners.data.files import write_atomically
from ..splicing import Refused, decoded, encoded
from .keeping import Keeper, Kept, Offer
from .merging import merged

_SUFFIXES = (".yaml", ".yml")
_MOST_UNDONE = 500
# Some programs save by emptying a file and then filling it.
_SETTLING_SECONDS = 0.05
ON_DISK = "The file changed on disk where you had changed it."
OVERTAKEN = "The file changed, on disk or in another window, where you were changing it."


@dataclass
class Draft:
    """`base` is the version on disk that `data` grew from, and `on_disk` is that or None.
    `replaced` is the one that a save from here wrote over, until the disk changes again."""

    base: bytes
    data: bytes
    on_disk: bytes | None
    replaced: bytes | None = None

    @property
    def is_edited(self) -> bool:
        return self.data != self.base


class Step(NamedTuple):
    """Each file before and after, and the offers that go and come."""

    files: dict[str, tuple[bytes, bytes]]
    going: Sequence[Offer] = ()
    coming: Sequence[Offer] = ()


def path_of(name: str) -> str:
    return os.path.realpath(LIBRARY.path(name))


class Drafts:
    """`name` is the tree's own file, which need not exist yet."""

    def __init__(self, tree: str) -> None:
        is_new = (
            Path(tree).suffix in _SUFFIXES
            and Path(tree).parent.is_dir()
            and not os.path.lexists(tree)
        )
        self.name = tree if is_new else LIBRARY.open(tree).name
        self.files: dict[str, Draft] = {}
        self.offers: list[Offer] = []
        self.undoable: list[Step] = []
        self.redoable: list[Step] = []
        self.keeper = Keeper(LIBRARY.path(self.name))
        # Why the last change could not be kept.
        self.trouble = ""
        self.open([self.name])
        with self.turn():
            edited = {name: each for name, each in self.files.items() if each.is_edited}
            self.undoable = [Step({name: (each.base, each.data)}) for name, each in edited.items()]

    @property
    def contents(self) -> dict[str, bytes]:
        return {name: draft.data for name, draft in self.files.items()}

    def text(self, name: str) -> str:
        if reason := self.why_locked(name):
            raise Refused(reason)
        return decoded(self.files[name].data)

    def open(self, names: Iterable[str]) -> bool:
        """Whether any was new."""
        new = [name for name in names if name not in self.files]
        for name in new:
            on_disk = contents(LIBRARY.path(name))
            self.files[name] = Draft(on_disk or b"", on_disk or b"", on_disk)
        return bool(new)

    def named(self, path: str) -> str:
        """What the file at a path is called here, or would be."""
        known = (each for each in self.files if path_of(each) == path or is_same_file(each, path))
        is_near = Path(path).is_relative_to(Path.cwd()) and Path(path).suffix
        return next(known, Path(os.path.relpath(path) if is_near else path).as_posix())

    def why_locked(self, name: str) -> str:
        if name not in self.files:
            return f"{name} is not one of this tree's files"
        if name != self.name and Source(name, b"").is_shipped:
            return f"{name} is shipped; to change a part of it, copy that into your file"
        return _why_unreadable(self.files[name].data)

    @property
    def is_behind(self) -> bool:
        stale = (contents(LIBRARY.path(name)) != each.on_disk for name, each in self.files.items())
        return self.keeper.has_news or any(stale)

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """Catches up with other servers and with the disk, and afterwards keeps what is unsaved."""
        with self.keeper.turn():
            if self.keeper.has_news:
                self._take_up(self.keeper.take())
            for name, draft in self.files.items():
                self._follow_disk(name, draft)
            try:
                yield
            finally:
                self._keep()

    def _take_up(self, kept: Kept) -> None:
        unkept = {
            name: each for name, each in self.files.items() if each.is_edited and self.trouble
        }
        self.offers = [
            *kept.offers,
            *(o for o in self.offers if self.trouble and o not in kept.offers),
        ]
        for name, draft in unkept.items():
            self.offer(name, decoded(draft.base), decoded(draft.data), OVERTAKEN)
        for draft in self.files.values():
            draft.data = draft.base
        for path, (base, data) in kept.files.items():
            self.files[self.named(path)] = Draft(base, data, base)

    def _keep(self) -> None:
        edited = {
            path_of(n): (each.base, each.data) for n, each in self.files.items() if each.is_edited
        }
        try:
            self.keeper.keep(Kept(files=edited, offers=self.offers))
            self.trouble = ""
        except (LearningError, OSError) as error:
            self.trouble = str(error)

    def _follow_disk(self, name: str, draft: Draft) -> None:
        seen = draft.on_disk
        while (now := contents(LIBRARY.path(name))) != seen:
            seen = now
            time.sleep(_SETTLING_SECONDS * draft.is_edited)
        draft.on_disk = now
        if now is None or now == draft.base:
            return
        old, mine, replaced = draft.base, draft.data, draft.replaced
        draft.base, draft.data, draft.replaced = now, now, None
        if _why_unreadable(now):
            if mine != old:
                self.offer(name, decoded(old), decoded(mine), ON_DISK)
            return
        if mine != old:
            text, losers = merged(*map(decoded, (old, now, mine)))
            draft.data = encoded(text, now)
            for loser in losers:
                self.offer(name, text, loser, ON_DISK)
        if replaced is not None:
            # Another program, which had not read the last save, may have written over it.
            text, losers = merged(*map(decoded, (replaced, now, old)))
            for lost in losers or [text]:
                self.offer(
                    name, decoded(now), lost, "You saved this, and it changed on disk.", False
                )

    def offer(self, name: str, base: str | None, text: str, reason: str, asks: bool = True) -> None:
        offer = Offer(path=path_of(name), base=base, text=text, reason=reason, is_open=asks)
        is_known = any((each.base, each.text) == (base, text) for each in self.offers)
        self.offers += [] if is_known or base == text else [offer]

    def receive(self, name: str, base: str, changed: str) -> None:
        """A change that was made on an earlier text gives way to any made since."""
        text, losers = merged(base, self.text(name), changed)
        self.change({name: text})
        for loser in losers:
            self.offer(name, text, loser, OVERTAKEN)

    def change(
        self, texts: Mapping[str, str], going: Sequence[Offer] = (), coming: Sequence[Offer] = ()
    ) -> None:
        """As one step to undo."""
        for reason in filter(None, map(self.why_locked, texts)):
            raise Refused(reason)
        both = {
            n: (self.files[n].data, encoded(text, self.files[n].data)) for n, text in texts.items()
        }
        if any(len(new) > MAX_FILE_BYTES for _, new in both.values()):
            raise Refused("the file would be larger than the limit of 1 MB")
        step = Step(
            {name: (old, new) for name, (old, new) in both.items() if old != new}, going, coming
        )
        if any(step):
            self.undoable, self.redoable = [*self.undoable[-_MOST_UNDONE:], step], []
            self._make(step)

    def undo(self) -> bool:
        """Whether all of it could be undone. What came from elsewhere since then stays."""
        return self._reverse(self.undoable, self.redoable, "undo")

    def redo(self) -> bool:
        return self._reverse(self.redoable, self.undoable, "redo")

    def _reverse(self, steps: list[Step], others: list[Step], verb: str) -> bool:
        if not steps:
            raise Refused(f"there is nothing to {verb}")
        files, is_whole = {}, True
        for name, (before, after) in steps[-1].files.items():
            now = self.files[name].data
            if now != after:
                text, losers = merged(decoded(after), self.text(name), decoded(before))
                before, is_whole = encoded(text, now), is_whole and not losers
            files[name] = (now, before)
        _, going, coming = steps.pop()
        others.append(Step(files, coming, going))
        self._make(others[-1])
        return is_whole

    def _make(self, step: Step) -> None:
        for name, (_, data) in step.files.items():
            self.files[name].data = data
        replaced = {each.id for each in (*step.going, *step.coming)}
        self.offers = [*(each for each in self.offers if each.id not in replaced), *step.coming]

    def save(self, copy: str = "") -> None:
        """A shipped tree is saved as `copy`, in the current folder, and that is edited from now."""
        if Source(self.name, b"").is_shipped:
            self._become(copy)
        for name, draft in self.files.items():
            if draft.is_edited or (name == self.name and draft.on_disk is None):
                if draft.on_disk is not None and not os.access(name, os.W_OK):
                    raise Refused(f"{name} is read-only")
                if draft.on_disk is None and os.path.exists(name):  # noqa: PTH110
                    raise Refused(f"{name} can't be read, so it may have changed")
                if contents(Path(name)) != draft.on_disk:
                    raise Refused(f"{name} is changing on disk")
                write_atomically(Path(name), draft.data)
                draft.replaced, draft.base, draft.on_disk = draft.base, draft.data, draft.data

    def _become(self, copy: str) -> None:
        if Path(copy).name != copy or Path(copy).suffix not in _SUFFIXES or not copy.isprintable():
            raise Refused("a copy needs a name such as pal.yaml, with no folder")
        if os.path.lexists(copy):
            raise Refused(f"{copy} exists; choose another name")
        keeper, data = Keeper(Path(copy)), self.files[self.name].data
        if keeper.has_news:
            raise Refused(f"there is unsaved work on {copy}; choose another name")
        write_atomically(Path(copy), data)
        del self.files[self.name]
        self.files = {copy: Draft(data, data, data), **self.files}
        for files, *_ in (*self.undoable, *self.redoable):
            files |= {copy: files.pop(self.name)} if self.name in files else {}
        for offer in (each for each in self.offers if each.path == path_of(self.name)):
            offer.path = path_of(copy)
        self.keeper.keep(Kept())
        self.name, self.keeper = copy, keeper


def _why_unreadable(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        return "this file is larger than the limit of 1 MB"
    try:
        decoded(data)
    except Refused as refusal:
        return str(refusal)
    return ""
