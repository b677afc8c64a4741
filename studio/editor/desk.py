"""Answers the page: what the files hold, and each change to them. One request at a time."""

from __future__ import annotations

import os
import threading
import uuid
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ...engine.tree import Vocabulary
from ...learners import LearningError
from ..assist.grammar import Grammar
from ..assist.mending import CARET, at_caret
from ..assist.project import refuse_new_errors
from ..assist.sheet import Sheet
from ..assist.suggestions import names_of, suggest
from ..splicing import Address, Layout, Refused, check_anchors
from ..splicing.layout import layout_of
from ..splicing.splices import find, sound
from . import offers, operations, several
from .drafts import OVERTAKEN, Drafts
from .findings import findings
from .forms import Forms
from .merging import merged
from .moments import Moments
from .pairing import followed
from .palette import palette
from .renaming import renamed, state_renamed
from .state import State

Reply = dict[str, Any]
# These bring text of the user's, which is kept if it can't go where it was meant to.
_BRINGING = (operations.set_value, operations.add, operations.declare, several.paste)
_GONE = "that has just changed, on disk or in another window"
_STAYS = "Not all was {}: what has since changed on disk, or in another window, stays."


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
            if self._drafts.is_behind:
                with self._drafts.turn():
                    self._refresh()

    def state(self, version: str = "") -> Reply:
        """Nothing, if that is still the version."""
        with self._lock:
            self.look_at_disk()
            return (
                {} if version == self._version else {"version": self._version, **self._state.shown}
            )

    def change(self, act: Callable[[], Reply | None]) -> Reply:
        """Makes a change, and gives the new state with whatever `act` has to add."""
        with self._lock:
            self.look_at_disk()
            drafts, before = self._drafts, (self._drafts.contents, [*self._drafts.offers])
            with drafts.turn():
                if (drafts.contents, drafts.offers) != before:
                    self._refresh()
                more = act() or {}
            self._refresh()
            if drafts.trouble:
                more["warning"] = (
                    f"Save soon: this edit will not outlast a restart ({drafts.trouble})."
                )
            return {"version": self._version, **self._state.shown, **more}

    def splice(
        self,
        operation: Callable[..., operations.Changed],
        file: str,
        base: str,
        others: list[Address],
        given: dict[str, Any],
    ) -> Reply:
        """Its addresses are those of `base`, the text that the user saw. It is made where those
        places are now. If they have changed or gone, it is held back."""
        file = self._named(file)
        now = self._drafts.text(file)
        places = {key: given[key] for key in ("address", "to") if key in given}
        found = {key: _found(operation, base, now, each) for key, each in places.items()}
        beside = [_found(operation, base, now, each) for each in others]
        if None in (*found.values(), *beside):
            if operation not in _BRINGING:
                raise Refused(_GONE)
            changed = several.apply(operation, self._sound_sheet(file, base), others, **given)[0]
            text, losers = merged(base, now, changed)
            for patch in [(now, each) for each in losers] if text == now else [(base, changed)]:
                self._drafts.offer(file, *patch, OVERTAKEN)
            return {}
        sheet, beside = self._sound_sheet(file, now), [each for each in beside if each]
        text, address = several.apply(operation, sheet, beside, **given | found)
        if operation is operations.set_value and not beside and (place := found["address"]):
            name = given["text"].strip()
            text = state_renamed(self._drafts, sheet, place, name).get(file, text)
        if text != sheet.layout.text:
            check_anchors(text)
        if operation is operations.extract:
            refuse_new_errors(self._state.problems, self._state.problems_with({file: text}))
        self._drafts.change({file: text})
        return {"address": address, "followed": found["address"]}

    def _named(self, file: str) -> str:
        """What a page kept while it had no server names its file by the whole path."""
        return self._drafts.named(file) if os.path.isabs(file) else file  # noqa: PTH117

    def _sound_sheet(self, file: str, text: str) -> Sheet:
        if reason := self._drafts.why_locked(file):
            raise Refused(reason)
        sound(text)
        return self._sheet(file, layout_of(text))

    def write(self, file: str, text: str, base: str) -> None:
        self._drafts.receive(self._named(file), base, text)

    def rename(self, file: str, base: str, address: Address, name: str) -> Reply:
        file = self._named(file)
        now = self._drafts.text(file)
        if (place := followed(base, now, address)) is None:
            raise Refused(_GONE)
        texts = renamed(self._drafts, self._sound_sheet(file, now), place, name)
        self._drafts.open(texts)
        self._drafts.change(texts)
        elsewhere = ", ".join(each for each in texts if each != file)
        warning = elsewhere and f"It is also renamed in {elsewhere}."
        return {"followed": (*place[:-1], name), "warning": warning}

    def undo(self) -> Reply:
        return {} if self._drafts.undo() else {"warning": _STAYS.format("undone")}

    def redo(self) -> Reply:
        return {} if self._drafts.redo() else {"warning": _STAYS.format("redone")}

    def save(self, copy: str = "") -> None:
        try:
            self._drafts.save(copy)
        except (LearningError, Refused) as error:
            self._refresh()  # it may have got part of the way
            raise Refused(str(error)) from None

    def settle(self, id: str, choice: offers.Choice) -> None:
        offers.settle(self._drafts, id, choice)

    def set_aside(self, file: str, text: str, reason: str) -> Reply:
        """For words that were typed, and that have nowhere to go."""
        self._drafts.offer(self._named(file), None, text, reason, asks=False)
        return {"warning": f"{reason} It is kept under 'Set aside'."}

    def form(self, file: str, base: str, address: Address) -> Reply:
        with self._lock:
            sheet = self._sheet(file)
            if base != self._state.text(file):
                raise Refused(_GONE)
            return Forms(sheet, findings(sheet, self._state.problems)).of(
                find(sheet.layout, address)
            )

    def copy(self, file: str, base: str, addresses: list[Address]) -> Reply:
        with self._lock:
            return {"text": several.copied(self._sheet(file, sound(base)), addresses)}

    def palette(self) -> Reply:
        with self._lock:
            return {"entries": palette(self._sheet(self._drafts.name))}

    def _sheet(self, file: str, layout: Layout | None = None) -> Sheet:
        if file not in self._drafts.files:
            raise Refused(self._drafts.why_locked(file))
        return self._state.project.sheet(file, layout)

    def attempt(
        self, file: str, base: str, address: Address, text: str, before: str, check: bool
    ) -> Reply:
        """For a field that holds `text`, with the caret after `before`: what could be typed next,
        and with `check`, what would be wrong with it."""
        with self._lock:
            sheet = self._sound_sheet(file, base)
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
            if found is None:
                return _offer("", [])
            return _offer(*suggest(self._sheet(file, found[0]), *found[1:]))

    def value(self, text: str, holds: str, path: str | None, agent: str, tick: int) -> Reply:
        with self._lock:
            scope = self._sheet(self._drafts.name).scope
        return self.moments.value(text, holds == "speech", scope, path, agent, tick) or {}


def _found(operation: Callable[..., Any], base: str, now: str, address: Address) -> Address | None:
    """Nothing is replaced or deleted but what the user saw."""
    place = followed(base, now, address)
    if place is None or operation not in (operations.set_value, operations.delete):
        return place
    old, new = layout_of(base).at(address), layout_of(now).at(place)
    return place if (old and old.meaning()) == (new and new.meaning()) else None


def _offer(word: str, suggestions: list[Any]) -> Reply:
    return {"word": word, "suggestions": list(map(asdict, suggestions))}
