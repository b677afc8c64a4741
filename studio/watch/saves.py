"""Notices when a file that a run was made from has been saved."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...behaviours.party.reloading import contents

POLL_SECONDS = 0.1


class _Version(NamedTuple):
    written: int | None
    contents: bytes | None


class Saves:
    """It compares contents, so it sees an editor that saves by renaming, and a missing include
    that turns up, and between runs it ignores a save that changes nothing."""

    def __init__(self) -> None:
        self._seen: dict[Path, _Version] = {}
        self._have_happened = False

    def follow(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._seen:
                self._seen[path] = _version(path)

    @property
    def have_happened(self) -> bool:
        """Since the last `wait`. A save that was undone counts: the run may have read it."""
        self._have_happened = self._have_happened or self._now() != self._seen
        return self._have_happened

    def wait(self) -> None:
        """Until a file has changed, and has then stayed the same for a moment."""
        if not self.have_happened:
            while all(contents(path) == seen.contents for path, seen in self._seen.items()):
                time.sleep(POLL_SECONDS)
        self.settle()

    def settle(self) -> None:
        earlier = None
        while (now := self._now()) != earlier:
            earlier = now
            time.sleep(POLL_SECONDS)
        self._seen, self._have_happened = now, False

    def _now(self) -> dict[Path, _Version]:
        return {path: _version(path) for path in self._seen}


def _version(path: Path) -> _Version:
    try:
        return _Version(path.stat().st_mtime_ns, contents(path))
    except (OSError, ValueError):
        return _Version(None, None)
