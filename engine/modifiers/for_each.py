from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from ..contract.facts import NONE
from ..expressions import Expression, Parameter, Scope, Term, compile_expression, plain, reads
from ..expressions.types import ANY_LIST
from ..nodes import RUNNING, SUCCESS, Status
from ..nodes.keeper import Keeper
from ..notes import Note
from ..reading import Document, Entries, Holds, Mistake, Scalar
from ..reading.declaration import describe
from ..wording import shown
from .modifier import Modifier


class Each(NamedTuple):
    name: Scalar
    items: Expression

    def key(self, path: str) -> str:
        """Where the item is kept, in the context's locals."""
        return f"{path}#{self.name}"

    def scope(self, outside: Scope, path: str) -> Scope:
        """The item is like a fixed argument. In quotes, its name leads to nothing outside."""
        held = Expression("", self.name.spot, Term("None", self.items.type.item or NONE))
        written = Scalar.at(self.name.spot, str(self.name), "'")
        item = Parameter(written, outside, fixed=self.key(path), held=held)
        return replace(outside, parameters={**outside.parameters, str(self.name): item})


def read_each(written: Document, scope: Scope) -> Each:
    if not isinstance(written, Entries) or len(written) != 1:
        found = "several" if isinstance(written, Entries) and written else describe(written)
        hint = "write it as in {stop: level.patrol}; in braces, put quotes round what has a comma"
        raise Mistake(f"expected one name and its list, not {found}", hint, code="wrong-type")
    [(name, items)] = written.items()
    scope.check_new_name(name, "an item", bare=True)
    return Each(name, compile_expression(items, ANY_LIST, scope))


class ItemNote(Note, kind="item"):
    """The item that a `for_each` has reached."""

    topic = "for_each"
    name: str
    value: Any
    number: int
    count: int

    def aside(self) -> str:
        return f"{self.name} = {shown(self.value)}, which is {self.number} of {self.count}"


class ForEach(Modifier, Keeper):
    """Runs the node once for each item of a list, in order, and fails when one of those does. The
    list is read as it starts; with no items it succeeds at once.

    The node, all below it, and its `retry` and `finally` can read the item by the name given.

    ```yaml
    wait: pause
    for_each: {pause: [1, 2, 3]}
    ```
    """

    key = "for_each"
    takes = Annotated[Any, reads(read_each), Holds("item", each=Expression, declares=True)]
    running_state = ("_items", "_at")
    _items: tuple[Any, ...] = ()
    _at = 0

    def initialise(self) -> None:
        self._items, self._at = self.take_up() or (self._listed(), 0)

    def update(self) -> Status:
        if self.decorated.status is not RUNNING:
            # An entity that a load could not find has gone.
            while self._at < len(self._items) and self._items[self._at] is None:
                self._at += 1
            if self._at == len(self._items):
                return SUCCESS
            self.context.locals[self.argument.key(self.spec.path)] = self._items[self._at]
            self.recap()
        status = super().update()
        if status is not SUCCESS:
            return status
        self.forget_errands()
        self._at += 1
        return RUNNING if self._at < len(self._items) else SUCCESS

    def progress(self) -> Any:
        return self._items, self._at

    def terminate(self, new_status: Status) -> None:
        super().terminate(new_status)
        if not self.left_at:
            self.forget_errands()

    def recap(self) -> None:
        notebook, value = self.context.notebook, plain(self._items[self._at])
        if notebook and notebook.is_news(self, (value, self._at, len(self._items))):
            note = ItemNote(str(self.argument.name), value, self._at + 1, len(self._items))
            self.context.note(note, self)

    def _listed(self) -> tuple[Any, ...]:
        return tuple(self.argument.items.evaluate(self.context) or ())
