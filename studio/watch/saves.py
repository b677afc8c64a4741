"""Notices when a file that a run was made from has been saved."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from ...behaviours.party.reloading import contents

_POLL_SECONDS = 0.1


class Saves:
    """It compares contents, so it sees an editor that saves by renaming, and a missing include
    that turns up, and it ignores a save that changes nothing."""

    def __init__(self) -> None:
        self._contents: dict[Path, bytes | None] = {}

    def follow(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._contents:
                self._contents[path] = contents(path)

    @property
    def have_happened(self) -> bool:
        return self._now() != self._contents

    def wait(self) -> None:
        """Until a file has changed, and has then stayed the same for a moment."""
        earlier = self._contents
        while (now := self._now()) == self._contents or now != earlier:
            earlier = now
            time.sleep(_POLL_SECONDS)
        self._contents = now

    def _now(self) -> dict[Path, bytes | None]:
        return {path: contents(path) for path in self._contents}
