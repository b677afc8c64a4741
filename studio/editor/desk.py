"""Answers the page: what the files hold, and each change to them. One request at a time."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Literal

from ...engine.tree import Vocabulary
from ...learners import LearningError
from ..assist.grammar import Grammar
from ..assist.mending import CARET, at_caret
from ..assist.sheet import Sheet
from ..assist.suggestions import names_of, suggest
from ..splicing import Address, Layout, Refused, check_anchors
from ..splicing.splices import find, sound
from . import operations
from .drafts import Drafts
from .findings import findings
from .forms import Forms
from .merging import merged
from .moments import Moments
from .palette import palette
from .state import State

Reply = dict[str, Any]


class Desk:
    def __init__(self, tree: str, vocabulary: Vocabulary) -> None:
        self.grammar, self.moments = Grammar(vocabulary), Moments()
        self._drafts, self._lock = Drafts(tree), threading.RLock()
        self._refresh()

    def _refresh(self) -> None:
        self._state, self._version = State(self._drafts, self.grammar), uuid.uuid4().hex

    @property
    def files(self) -> tuple[str, dict[str, bytes]]:
        """The tree's name, and each file as it has been edited. A match that asks is held up
        until the page has had its answer."""
        with self._lock:
            return self._drafts.name, self._drafts.contents

    @property
    def game(self) -> str:
        with self._lock:
            return self._state.project.sheet(self._drafts.name).scope.game.name

    def look_at_disk(self) -> None:
        with self._lock:
            if self._drafts.look_at_disk():
                self._refresh()

    def state(self, version: str = "") -> Reply:
        """Nothing, if that is still the version."""
        with self._lock:
            self.look_at_disk()
            return (
                {} if version == self._version else {"version": self._version, **self._state.shown}
            )

    def change(self, version: str | None, act: Callable[[], Address | None]) -> Reply:
        """Makes a change, if the page that asks has seen the latest one."""
        with self._lock:
            self.look_at_disk()
            if version not in (None, self._version):
                raise Refused("the file had just changed, on disk or in another window")
            address = act()
            self._refresh()
            try:
                self._drafts.keep()
            except (LearningError, OSError) as error:
                warning = f"Save soon: this edit will not outlast a restart ({error})."
                return {**self.state(), "address": address, "warning": warning}
            return {**self.state(), "address": address}

    def splice(
        self, operation: Callable[..., operations.Changed], file: str, **given: Any
    ) -> Address | None:
        sheet = self._sound_sheet(file)
        text, address = operation(sheet, **given)
        if text != sheet.layout.text:
            check_anchors(text)
        if operation is operations.extract:
            self._state.refuse_new_errors({file: text})
        self._drafts.change({file: text})
        return address

    def _sound_sheet(self, file: str) -> Sheet:
        if reason := self._drafts.why_locked(file):
            raise Refused(reason)
        sound(self._state.project.text(file))
        return self._state.project.sheet(file)

    def write(self, file: str, text: str, base: str) -> None:
        """`base` is the text that was typed over. Any change since then is kept too."""
        now = self._state.project.text(file)
        self._drafts.change({file: text if now == base else merged(base, text, now)})

    def rename(self, file: str, address: Address, name: str) -> None:
        key, project = find(self._sound_sheet(file).layout, address).key, self._state.project
        mention = key and project.mention_at(file, key.body + bool(key.style))
        if not mention:
            raise Refused("that is not a name that can be changed")
        self._drafts.change(project.renamed(project.renaming(mention, name), name))

    def undo(self) -> None:
        self._drafts.undo()

    def redo(self) -> None:
        self._drafts.redo()

    def save(self, copy: str = "") -> None:
        try:
            self._drafts.save(copy)
        except (LearningError, Refused) as error:
            self._refresh()  # it may have got part of the way
            raise Refused(str(error)) from None

    def settle(self, file: str, how: Literal["merge", "take"]) -> None:
        self._drafts.settle(file, how == "merge")

    def form(self, file: str, address: Address) -> Reply:
        with self._lock:
            sheet = self._sheet(file)
            return Forms(sheet, findings(sheet, self._state.problems)).of(
                find(sheet.layout, address)
            )

    def palette(self) -> Reply:
        with self._lock:
            return {"entries": palette(self._sheet(self._drafts.name))}

    def _sheet(self, file: str, layout: Layout | None = None) -> Sheet:
        if file not in self._drafts.files:
            raise Refused(self._drafts.why_locked(file))
        return self._state.project.sheet(file, layout)

    def attempt(self, file: str, address: Address, text: str, before: str, check: bool) -> Reply:
        """For a field that holds `text`, with the caret after `before`: what could be typed next,
        and with `check`, what would be wrong with it."""
        with self._lock:
            sheet = self._sound_sheet(file)
            if operations.slot_at(sheet, address).shape == "table":
                marked = self._sheet(file, Layout(operations.declare(sheet, address, CARET)[0]))
                table = find(marked.layout, address)
                names = names_of(marked.slot(table).holds, marked, table)
                return _offer(before, [each for each in names if not table.child(each.label)])
            marked = self._sheet(file, Layout(operations.set_value(sheet, address, CARET)[0]))
            piece = find(marked.layout, address)
            piece.text = text
            offer = _offer(*suggest(marked, piece, before))
            if not check:
                return offer
            changed = operations.set_value(sheet, address, text)[0]
            after = self._sheet(file, Layout(changed))
            found = findings(after, self._state.problems_with({file: changed}))
            own = after.layout.at(address)
            return offer | {
                "problems": [each for p in (own.walk() if own else ()) for each in found.get(p, ())]
            }

    def complete(self, file: str, before: str, after: str) -> Reply:
        """For the text of a whole file, on each side of the caret."""
        with self._lock:
            found = at_caret(before + after, len(before))
            return (
                _offer(*suggest(self._sheet(file, found[0]), *found[1:]))
                if found
                else _offer("", [])
            )

    def value(self, text: str, holds: str, path: str | None, agent: str, tick: int) -> Reply:
        with self._lock:
            scope = self._sheet(self._drafts.name).scope
        return self.moments.value(text, holds == "speech", scope, path, agent, tick) or {}


def _offer(word: str, suggestions: list[Any]) -> Reply:
    return {"word": word, "suggestions": list(map(asdict, suggestions))}
