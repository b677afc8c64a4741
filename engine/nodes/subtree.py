from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from ..expressions import Scope, plain, reads
from ..expressions.assignments import Assignment, Destination
from ..notes import Note
from ..reading import Declaration, Document, Entries, Holds, Mistake, Scalar
from ..reading.declaration import Argument, describe
from ..shortcuts import Provisos
from ..wording import listed
from .keeper import Keeper
from .node import RUNNING, SUCCESS, Status


def _name(written: Document, scope: Scope) -> Scalar:
    # A parameter can't choose the subtree: a tree's size must be known before it is built.
    if isinstance(written, Scalar) and written in scope.sections["subtrees"]:
        scope.used.add(("subtree", str(written)))
        return written
    if isinstance(written, Scalar) and written in scope.parameters:
        hint = "use a selector with an 'if' on each choice"
        raise Mistake("a parameter can't choose which subtree runs", hint)
    return scope.pick(written, "subtree", scope.sections["subtrees"])


def arguments(written: Document, scope: Scope) -> Entries:
    if not isinstance(written, Entries):
        message = f"expected names and values, not {describe(written)}"
        raise Mistake(message, "write them as in {sure: 0.3}", code="wrong-type")
    return written


_Given = Annotated[Entries | None, reads(arguments), Holds("parameter", each=Argument)]
_Into = Annotated[Entries | None, reads(arguments), Holds("parameter", each=Destination)]


class Subtree(Keeper):
    """Runs its own copy of a tree declared under `subtrees`.

    The values in `with` are expressions, read in the caller's scope each time they are used.
    Those in `fixed` are worked out once, as it starts. A subtree sets its `outputs` as it
    would variables, and when it succeeds `into` copies them to the caller's.

    ```yaml
    subtrees:
      pause:
        params: {seconds: 1}
        tree: {wait: seconds}
    tree:
      subtree: pause
      with: {seconds: 3}
    ```
    """

    key = "subtree"

    class Params(Declaration):
        subtree: Annotated[Scalar, reads(_name)]
        with_: _Given = Field(None, alias="with")
        """A value for each of the subtree's parameters."""
        fixed: _Given = None
        """The same, for values that must not change while it runs."""
        into: _Into = None
        """For each output that is wanted, the variable to put it in."""

    def update(self) -> Status:
        status = super().update()
        if status is SUCCESS and self.spec.closing:
            for assignment in self.spec.closing:
                assignment.apply(self.context, self.spec.index)
            self._note(IntoNote, self.spec.closing)
        return status

    def repeats_if(self) -> Provisos:
        sets_nothing = not (self.spec.opening or self.spec.closing)
        return [] if sets_nothing or self.status is RUNNING else None

    def initialise(self) -> None:
        opening = self.spec.opening
        if self.take_up():
            # Its outputs start again only if all that set them does.
            kept = (each for each in self.decorated.iterate() if isinstance(each, Keeper))
            goes_on = any(each.can_go_on() for each in (*self.resumes_inside, *kept))
            fixed = self.params.fixed or ()
            opening = () if goes_on else [each for each in opening if each.target.name not in fixed]
        for assignment in opening:
            assignment.apply(self.context, self.spec.index)
        if fixed := self.params.fixed:
            self._note(FixedNote, (each for each in self.spec.opening if each.target.name in fixed))

    def progress(self) -> bool:
        return bool(self.spec.opening)

    def terminate(self, new_status: Status) -> None:
        super().terminate(new_status)
        if self.spec.opening and not self.left_at:
            self.forget_errands()

    def _note(self, kind: type[FixedNote], made: Iterable[Assignment]) -> None:
        context = self.context
        if context.notebook is not None:
            targets = (each.target for each in made)
            values = {each.name: plain(getattr(context, each.table)[each.key]) for each in targets}
            if context.notebook.is_news((self, kind), values):
                context.note(kind(values), self)


class FixedNote(Note, kind="fixed"):
    """What a subtree was given to keep, when that differs from the last time."""

    topic = "fixed"
    values: dict[str, Any]

    def aside(self) -> str:
        return f"fixed {listed(self.values)}"


class IntoNote(FixedNote, kind="into"):
    """What a subtree handed back, when that differs from the last time."""

    topic = "into"

    def aside(self) -> str:
        return f"handed back {listed(self.values)}"
