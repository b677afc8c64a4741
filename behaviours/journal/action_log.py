"""Every action of a match, for its digest. A hash in the making can't be saved, and this can."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from ...engine.saving.envelope import squeezed, unsqueezed

_PAGE_BYTES = 32_000


class ActionLog:
    def __init__(self, pages: Sequence[str] = ()) -> None:
        self._pages, self._latest = list(pages), bytearray()
        self._hash, self._hashed = hashlib.sha256(), 0

    def add(self, entry: bytes) -> None:
        self._latest += entry
        if len(self._latest) >= _PAGE_BYTES:
            self._pages, self._latest = self.pages(), bytearray()

    def pages(self) -> list[str]:
        return [*self._pages, squeezed(bytes(self._latest))] if self._latest else [*self._pages]

    def digest(self, ending: bytes) -> str:
        """A hash of every action so far, and then of `ending`."""
        for page in self._pages[self._hashed :]:
            self._hash.update(unsqueezed(page))
        self._hashed = len(self._pages)
        digest = self._hash.copy()
        digest.update(bytes(self._latest) + ending)
        return digest.hexdigest()
