"""A tree's files as they are being edited: undoing, saving, and changes on disk meanwhile."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...behaviours.party.reloading import contents
from ...behaviours.shipped import LIBRARY
from ...engine.reading import Source
from ...engine.reading.problems import MAX_FILE_BYTES
from ...learners.data.files import write_atomically
from ..splicing import Refused, decoded, encoded
from .keeping import Keeper
from .merging import merged

_SUFFIXES = (".yaml", ".yml")
_MOST_UNDONE = 500


@dataclass
class Draft:
    """`base` is the version on disk that `data` grew from. `on_disk` is None if there is none."""

    base: bytes
    data: bytes
    on_disk: bytes | None

    @property
    def is_unsaved(self) -> bool:
        return self.data != self.on_disk

    @property
    def is_in_conflict(self) -> bool:
        return self.on_disk not in (None, self.base)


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
        self.undoable: list[dict[str, bytes]] = []
        self.redoable: list[dict[str, bytes]] = []
        self._keeper = Keeper(LIBRARY.path(self.name))
        self.open([self.name])

    @property
    def contents(self) -> dict[str, bytes]:
        return {name: draft.data for name, draft in self.files.items()}

    def open(self, names: Iterable[str]) -> bool:
        """Whether any was new. Work that an earlier run left unsaved is taken up again."""
        new = [name for name in names if name not in self.files]
        for name in new:
            on_disk = contents(LIBRARY.path(name))
            base, data = self._keeper.take(LIBRARY.path(name)) or (on_disk or b"", on_disk or b"")
            self.files[name] = Draft(data if on_disk == data else base, data, on_disk)
            self.undoable += [{name: base}] if base != data else []
        return bool(new)

    def why_locked(self, name: str) -> str:
        if name not in self.files:
            return f"{name} is not one of this tree's files"
        if name != self.name and Source(name, b"").is_shipped:
            return f"{name} is shipped; to change a part of it, declare one of the same name"
        if len(self.files[name].data) > MAX_FILE_BYTES:
            return "this file is larger than the limit of 1 MB"
        try:
            decoded(self.files[name].data)
        except Refused as refusal:
            return str(refusal)
        return ""

    def change(self, texts: Mapping[str, str]) -> None:
        """As one step to undo."""
        for reason in filter(None, map(self.why_locked, texts)):
            raise Refused(reason)
        new = {name: encoded(text, self.files[name].data) for name, text in texts.items()}
        if any(len(data) > MAX_FILE_BYTES for data in new.values()):
            raise Refused("the file would be larger than the limit of 1 MB")
        self._step(new)

    def _step(self, new: Mapping[str, bytes]) -> None:
        if changed := {name: data for name, data in new.items() if data != self.files[name].data}:
            self.undoable = [*self.undoable[-_MOST_UNDONE:], self._exchange(changed)]
            self.redoable = []

    def undo(self) -> None:
        if not self.undoable:
            raise Refused("there is nothing to undo")
        self.redoable.append(self._exchange(self.undoable.pop()))

    def redo(self) -> None:
        if not self.redoable:
            raise Refused("there is nothing to redo")
        self.undoable.append(self._exchange(self.redoable.pop()))

    def _exchange(self, new: Mapping[str, bytes]) -> dict[str, bytes]:
        old = {name: self.files[name].data for name in new}
        for name, data in new.items():
            self.files[name].data = data
        return old

    def keep(self) -> None:
        """Puts what is unsaved where the next run will find it."""
        changed = {n: each for n, each in self.files.items() if each.data != each.base}
        self._keeper.keep({LIBRARY.path(n): (each.base, each.data) for n, each in changed.items()})

    def look_at_disk(self) -> bool:
        """Whether anything there has changed. A file with no unsaved edits follows the disk."""
        changed = False
        for name, draft in self.files.items():
            if (now := contents(LIBRARY.path(name))) == draft.on_disk:
                continue
            draft.on_disk, changed = now, True
            if now is not None and draft.data in (draft.base, now):
                draft.base = now
                self._step({name: now})
        return changed

    def settle(self, name: str, is_merging: bool) -> None:
        """Ends a conflict: with both sets of changes, or with the version on disk."""
        draft = self.files.get(name)
        if draft is None or draft.on_disk is None or not draft.is_in_conflict:
            raise Refused("that file has not changed on disk")
        data = draft.on_disk
        if is_merging:
            data = encoded(merged(*map(decoded, (draft.base, draft.data, data))), data)
        draft.base = draft.on_disk
        self._step({name: data})

    def save(self, copy: str = "") -> None:
        """A shipped tree is saved as `copy`, in the current folder, and that is edited from now."""
        self.look_at_disk()
        for name in (name for name, draft in self.files.items() if draft.is_in_conflict):
            raise Refused(f"{name} has changed on disk; merge that, or take it, first")
        if Source(self.name, b"").is_shipped:
            self._become(copy)
        for name, draft in self.files.items():
            if draft.is_unsaved and (draft.data != draft.base or name == self.name):
                if draft.on_disk is not None and not os.access(name, os.W_OK):
                    raise Refused(f"{name} is read-only")
                if draft.on_disk is None and os.path.exists(name):  # noqa: PTH110
                    raise Refused(f"{name} can't be read, so it may have changed")
                write_atomically(Path(name), draft.data)
                draft.base = draft.on_disk = draft.data

    def _become(self, copy: str) -> None:
        if Path(copy).name != copy or Path(copy).suffix not in _SUFFIXES or not copy.isprintable():
            raise Refused("a copy needs a name such as pal.yaml, with no folder")
        if os.path.lexists(copy):
            raise Refused(f"{copy} exists; choose another name")
        data = self.files[self.name].data
        write_atomically(Path(copy), data)
        del self.files[self.name]
        self.files = {copy: Draft(data, data, data), **self.files}
        for step in (*self.undoable, *self.redoable):
            step |= {copy: step.pop(self.name)} if self.name in step else {}
        self._keeper.keep({})
        self.name, self._keeper = copy, Keeper(Path(copy))
