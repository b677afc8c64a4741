"""Gives one reply to each line, whatever is in it."""

from __future__ import annotations

import logging
import traceback
from typing import Self

from ...engine.saving import SaveError
from ...engine.trace import TraceError
from ...learners import LearningError
from . import messages, replies
from .news import Problems
from .opening import Defaults, Opening
from .reading import Errors, read_message
from .session import Session
from .wire import Part, Wrong

MAX_LINE_BYTES = 128_000_000
_log = logging.getLogger("pardner")


class Server:
    """Leaving its `with` saves the profile and finishes the trace. It raises if any party's
    could not be, so that the exit status says so.
    """

    def __init__(self, defaults: Defaults | None = None) -> None:
        self._defaults, self._problems = defaults or Defaults(), Problems()
        self._session: Session | None = None
        self._loss: Exception | None = None
        self.is_done = False

    def __enter__(self) -> Self:
        _log.addHandler(self._problems)
        return self

    def __exit__(self, *details: object) -> None:
        _log.removeHandler(self._problems)
        self._close()
        loss, self._loss = self._loss, None
        if loss:
            raise loss

    def exchange(self, line: bytes) -> bytes:
        errors, reply = Errors(), None
        try:
            if len(line) > MAX_LINE_BYTES:
                raise Wrong("", f"this line is longer than the limit of {MAX_LINE_BYTES:,} bytes")
            dimensions = self._session and self._session.mirror.dimensions
            if message := read_message(line, dimensions, errors):
                reply = self._answer(message, errors)
        except Wrong as wrong:
            errors.add(wrong.field, wrong.message)
        except (TraceError, SaveError, LearningError, OSError) as error:
            errors.add("", error)
        except Exception as error:  # a plug-in may raise anything, and the game must hear back
            traceback.print_exc()
            errors.add("", f"the server raised {type(error).__name__}: {error}")
        reply = reply or replies.Error(kind="error", errors=errors.faults)
        return reply.__pydantic_serializer__.to_json(reply, exclude_defaults=True) + b"\n"

    def rest(self) -> None:
        """The game has its reply, and is busy with the rest of its frame."""
        try:
            if self._session:
                self._session.catch_up()
        except Exception as error:  # as in `exchange`; the next reply tells of it
            traceback.print_exc()
            _log.warning("the server raised %s: %s", type(error).__name__, error)

    def _answer(self, message: Part, errors: Errors) -> Part:
        if isinstance(message, messages.Hello):
            opening = Opening(message, self._defaults)
            if self._session:
                opening.rehearse(self._session.opening)
            if loss := self._close():
                _log.warning("%s", loss)
            self._session = Session(opening, self._problems)
            return self._session.ready()
        if isinstance(message, messages.Bye):
            self.is_done = True
            if loss := self._close():
                raise loss
            return replies.Closed(kind="closed")
        if self._session is None:
            raise Wrong("kind", "there is no party yet; send 'hello' first")
        if isinstance(message, messages.Save):
            return self._session.save(message, errors)
        if isinstance(message, messages.Load):
            return self._session.load(message, errors)
        assert isinstance(message, messages.Tick)
        return self._session.tick(message, errors)

    def _close(self) -> Exception | None:
        session, self._session = self._session, None
        try:
            if session:
                session.party.close()
        except (TraceError, LearningError, OSError) as error:
            self._loss = error
            return error
        return None
