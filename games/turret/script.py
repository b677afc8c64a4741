"""The script of a teaching level, as its file gives it."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, PlainValidator, model_validator

from ...engine.reading import Declaration, Entries, Mistake, Scalar, Word
from ..kit.level import LevelPlace, Written
from .kinds import ActionName

# As a step's `ask`: every opinion with a question that the script does not name.
THE_REST = "the rest"


def _wordings(written: Any) -> tuple[tuple[frozenset[str], str], ...]:
    if isinstance(written, Scalar):
        return ((frozenset(), str(written)),)
    if isinstance(written, Entries) and all(isinstance(text, Scalar) for text in written.values()):
        return tuple((frozenset(poles.split()), str(text)) for poles, text in written.items())
    raise Mistake("this must be text, or a text for each pole", "write 'follow: ...' below it")


Wordings = Annotated[tuple[tuple[frozenset[str], str], ...], PlainValidator(_wordings)]


class Step(Declaration):
    """It ends when all that it waits for has happened: `reach`, `do`, `seconds`, `win`."""

    ask: Written | None = None
    """An opinion. Its question comes first, and the step is left out if the tree has none."""
    say: Wordings = ()
    """One text, or several, each under the poles that the opinions must lean to."""
    reach: LevelPlace | None = None
    do: Annotated[ActionName, Word] | None = None
    seconds: float = Field(default=0, ge=0, le=600)
    win: bool = False
    restart: bool = False
    """Begin with a new turret, and everybody back at the start."""
    alarm: bool = False
    wound: float | None = Field(default=None, gt=0, le=1)
    """The share of their health that the companions are left with."""

    @model_validator(mode="after")
    def _ends(self) -> Step:
        if not (self.ask or self.reach or self.do or self.seconds or self.win):
            hint = "give it 'ask', 'reach', 'do', 'seconds' or 'win'"
            raise Mistake("this step waits for nothing, so nobody would see it", hint)
        return self

    def text(self, leanings: set[str]) -> str:
        return next((text for poles, text in self.say if poles <= leanings), "")
