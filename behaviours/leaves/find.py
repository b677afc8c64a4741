from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from ...engine.contract.facts import NONE, Type
from ...engine.contract.places import place_of
from ...engine.expressions import Expression, Scope, compile_expression, reads
from ...engine.expressions.assignments import Destination, destination
from ...engine.expressions.types import ANY_LIST, called, fits
from ...engine.nodes import SUCCESS, Node, Status
from ...engine.nodes.outlook import TEST
from ...engine.reading import Declaration, Document, Mistake, Scalar
from ...engine.reading.declaration import describe
from ...engine.reading.mistakes import echo
from ..places.notes import note_query
from ..places.query import Terms, Tests, about, read_terms, read_tests
from ..places.ranking import run_query, within_limit


def _variable(written: Document, scope: Scope) -> Destination:
    if not isinstance(written, Scalar) or written.blank:
        hint = "write 'find: spot', with 'among' and the other keys beside it"
        raise Mistake(f"expected a variable's name, not {describe(written)}", hint)
    try:
        return destination(written, scope)
    except Mistake as mistake:
        if mistake.hint.startswith("declare it"):
            mistake.hint += f", as in '{written.rpartition('.')[2]}: {{type: place}}'"
        raise


def _among(written: Document, info: ValidationInfo) -> Expression:
    target: Destination | None = info.data.get("find")
    # Words and pairs of numbers are read as what the variable holds, but entities stay entities.
    wanted = Type("list", item=target.type) if target and target.type.kind == "text" else ANY_LIST
    among = compile_expression(written, wanted, info.context)  # pyright: ignore[reportArgumentType]
    item = among.type.item or NONE
    if target and not fits(item, target.type) and (item.kind, target.type.kind) != _AS_PLACE:
        message = (
            f"each of these is {called(item)}, but '{target.name}' holds {called(target.type)}"
        )
        raise Mistake(message, f"declare it as {{type: {item.kind}}}", code="wrong-type")
    return among


def _about_each(read: Callable[[Document, Scope], Any]) -> PlainValidator:
    def validate(written: Document, info: ValidationInfo) -> Any:
        if "among" not in info.data:
            raise echo()
        return read(written, about(info.data["among"].type.item or NONE, info.context))  # pyright: ignore[reportArgumentType]

    return PlainValidator(validate)


_AS_PLACE = ("entity", "place")


class Find(Node):
    """Sets a variable to the best of a list: of places, entities, numbers or words.

    In `where` and `score`, `it` is each in turn. Ties go to the earliest, and one whose score is
    absent, or that has a fault, is left out. With none left it fails, and sets nothing.

    ```yaml
    game: towers
    variables:
      spot: {type: place}
    tree:
      find: spot
      among: around(me, 6)
      where: can(build_tower, it)
      score: -distance(it, player)
    ```
    """

    key = "find"
    outlook = TEST

    class Params(Declaration):
        find: Annotated[Destination, reads(_variable)]
        among: Annotated[Expression, PlainValidator(_among)]
        """The candidates: any list, of at most 100,000."""
        where: Annotated[Tests, _about_each(read_tests)] = ()
        """What `it` must pass. Put the cheapest part of an `and` first."""
        score: Annotated[Terms, _about_each(read_terms)] = ()
        """The highest wins. With none, the first that passes does."""

    def update(self) -> Status:
        params, context = self.params, self.context
        candidates = within_limit(params.among.evaluate(context) or (), params.among)
        outcome = run_query(self, candidates, params.where, params.score)
        note_query(self, outcome)
        if not outcome.passed:
            return self.fail(outcome.why_none())
        best = place_of(outcome.best) if params.find.type.kind == "place" else outcome.best
        params.find.write(context, self.spec.index, lambda: best)
        return SUCCESS
