"""What may be written at one place in a file, worked out from the field that declares it."""

from __future__ import annotations

import contextlib
import functools
import typing
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Literal, NoReturn

from pydantic import BaseModel, PlainValidator

from ...engine.expressions import Assignment, Expression, Scope, Template
from ...engine.expressions.assignments import Destination
from ...engine.reading import Document, Holds, Mistake, Scalar, Source, Spot, fold
from ...engine.tree import SANDBOX
from ..declared import keys_of, prose
from ..splicing import Piece

# In an `argument`, words in quotes are text. A `query` has `it`.
EXPRESSIONS = ("expression", "query", "argument")
NOWHERE = Spot(Source("", b""))


@dataclass(frozen=True, eq=False)
class Slot:
    """A `value` `holds` text, speech, an expression, or the name of something such as an action.
    A `record` has fixed `keys`, and a `table` has `each` under names of the kind that it `holds`.
    A `node` has the keys of its type, and those of the `role` that its parent gives it.
    A record may be of several `kinds`. A value that `is_closed` is one of its `choices`."""

    shape: Literal["value", "record", "table", "node"] = "value"
    holds: str = "text"
    doc: str = ""
    default: str = ""
    is_required: bool = False
    may_be_list: bool = False
    declares: bool = False
    choices: tuple[str, ...] = ()
    is_closed: bool = False
    kinds: tuple[Any, ...] = ()
    keys: Callable[[Piece | None], Mapping[str, Slot]] = lambda _: {}
    each: Slot | None = None
    role: type[BaseModel] | None = None
    reader: PlainValidator | None = None

    def accepts(self, name: str, scope: Scope) -> bool:
        try:
            _read(self.reader, name, scope)
        except Mistake:
            return False
        return True


@functools.cache
def slots_of(model: type[BaseModel]) -> dict[str, Slot]:
    return {
        key.name: replace(
            slot_of(field.rebuild_annotation()),
            doc=key.doc,
            default=key.default,
            is_required=key.is_required,
        )
        for key, field in zip(keys_of(model), model.model_fields.values(), strict=True)
    }


def slot_of(annotation: Any) -> Slot:
    parts = list(_parts(annotation))
    hint = next((part for part in parts if isinstance(part, Holds)), Holds())
    if hint.each is not None:
        return Slot("table", hint.kind, each=slot_of(hint.each), declares=hint.declares)
    slot = _by_type(parts) if hint.like is None else slot_of(hint.like)
    if hint.kind == "node":
        return Slot("node", may_be_list=slot.may_be_list)
    slot = replace(slot, holds=hint.kind, reader=None) if hint.kind else slot
    return replace(slot, choices=hint.choices or slot.choices)


def _by_type(parts: list[Any]) -> Slot:
    origins = [typing.get_origin(part) for part in parts]
    reader = next((part for part in parts if isinstance(part, PlainValidator)), None)
    is_list = list in origins or tuple in origins
    if Assignment in parts:
        return Slot("table", "variable", each=Slot(holds="argument"))
    if dict in origins:
        return Slot("table", each=slot_of(typing.get_args(parts[origins.index(dict)])[1]))
    classes = (p for p, origin in zip(parts, origins, strict=True) if not origin)
    if models := tuple(p for p in classes if isinstance(p, type) and issubclass(p, BaseModel)):
        keys, kinds = functools.partial(_keys, models), models if models[1:] else ()
        return Slot("record", keys=keys, kinds=kinds, may_be_list=is_list)
    if Expression in parts:
        return Slot(holds="query" if is_list else "expression")
    if Template in parts or Destination in parts:
        return Slot(holds="speech" if Template in parts else "variable", may_be_list=is_list)
    words = [w for part in parts if typing.get_origin(part) is Literal for w in part.__args__]
    choices = ("true", "false") if bool in parts else tuple(words)
    holds = _picked_by(reader) or ("argument" if reader and Any in parts else "text")
    return Slot(
        holds=holds, may_be_list=is_list, choices=choices, is_closed=bool(words), reader=reader
    )


def _keys(kinds: tuple[Any, ...], entry: Piece | None) -> Mapping[str, Slot]:
    """Those of its kind; until it has one, the first key of each kind, which tells them apart."""
    written, starts = set(entry.entries() if entry else ()), {}
    for kind in kinds:
        key, slot = next(iter(slots_of(kind).items()), ("", Slot()))
        if not kinds[1:] or fold(key) in written:
            return slots_of(kind)
        starts[key] = replace(slot, doc=f"{prose(kind)} {slot.doc}", is_required=False)
    return starts | next((slots_of(kind) for kind in kinds if written & {*kind.keys()}), {})


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in () if typing.get_origin(annotation) is dict else typing.get_args(annotation):
        yield from _parts(inner)


class _Asked(Exception):
    pass


class _Listener(Scope):
    def pick(self, written: Document, what: str, known: Mapping[str, Any]) -> NoReturn:
        raise _Asked(what)


def _picked_by(reader: PlainValidator | None) -> str | None:
    """A field that names an action, a learner or the like says which when it asks its scope."""
    # Any other reader may want more than this empty scope has.
    with contextlib.suppress(Exception):
        try:
            _read(reader, "name", _Listener(SANDBOX, sections=defaultdict(dict)))
        except _Asked as asked:
            return str(asked)
    return None


def _read(reader: PlainValidator | None, text: str, scope: Scope) -> None:
    if reader is not None:
        read: Any = reader.func
        read(Scalar.at(NOWHERE, text), SimpleNamespace(context=scope, data={}))
