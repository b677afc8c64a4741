"""What study files and tuning files may say."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from ...behaviours.learning.abilities import Without
from ...engine.expressions.parse import quantity
from ...engine.reading import (
    Declaration,
    Entries,
    Holds,
    Items,
    Mistake,
    Report,
    Scalar,
    Source,
    Word,
    fold,
    read_document,
    validate,
)
from ...engine.reading.declaration import describe
from ...engine.reading.formats import in_format
from ...games.kit.level import MAX_COMPANIONS

STUDY_FORMAT = 1
MAX_MATCHES = 100_000
MAX_SECONDS = 1e9
USUAL_TIMEOUT = 600
LEAST_TRIALS = 10
MOST_TRIALS = 10_000
MOST_STEPS = 1_000_000
_LONGEST_SEED = 15


def _name(written: Any) -> Scalar:
    if not isinstance(written, Scalar) or written.blank:
        raise Mistake(f"expected a name, not {describe(written)}", "write one name here")
    return written


def _value(written: Any) -> Scalar:
    """A value as `--set` would be given it."""
    if isinstance(written, Items):
        return Scalar.at(written.spot, f"[{', '.join(map(_item, written))}]")
    if not isinstance(written, Scalar) or written.blank:
        raise Mistake(f"expected a value, not {describe(written)}", "write a number or a word")
    return written


def _item(written: Any) -> str:
    value = _value(written)
    return repr(str(value)) if value.quoted else value


def _listed(written: Any, form: Callable[[str], str] = str) -> list[Any]:
    """A list, or one item, or items with commas between them. No two may have the same `form`."""
    if isinstance(written, Scalar) and not written.quoted:
        parts = [] if written.blank else written.split(",")
        written = [Scalar.at(written.spot, part.strip()) for part in parts]
    items = written if isinstance(written, list) else [written]
    if not items:
        raise Mistake("this list is empty", "give it an entry, or remove the key")
    seen = set()
    for item in (each for each in items if isinstance(each, Scalar)):
        if form(item) in seen:
            raise Mistake(f"'{item}' is in this list twice", "remove one", item.spot)
        seen.add(form(item))
    return items


def _whole(written: Any) -> int:
    if not isinstance(written, Scalar) or not written.isdecimal() or len(written) > _LONGEST_SEED:
        hint = "write a count such as 10, a list such as [3, 7], or {from: 100, to: 109}"
        raise Mistake(f"expected a whole number, not {describe(written)}", hint, written.spot)
    return int(written)


def _seeds(written: Any) -> int | tuple[int, ...]:
    """A count, or the seeds themselves."""
    if isinstance(written, Entries):
        ends = {fold(key): _whole(value) for key, value in written.items()}
        if set(ends) != {"from", "to"}:
            raise Mistake("a range of seeds has 'from' and 'to'", "write {from: 100, to: 109}")
        seeds = range(ends["from"], ends["to"] + 1)
    elif isinstance(written, Items):
        seeds = list(dict.fromkeys(map(_whole, _listed(written))))
    else:
        seeds = range(_whole(written))
    if not 1 <= len(seeds) <= MAX_MATCHES:
        message = f"this gives {len(seeds):,} seeds"
        raise Mistake(message, f"give from 1 to {MAX_MATCHES:,}", code="range")
    return len(seeds) if isinstance(written, Scalar) else tuple(seeds)


def _quantity(written: Any, units: tuple[str, ...], example: str) -> float:
    number = quantity(written) if isinstance(written, Scalar) else None
    if number is None or number[1] not in ("", *units):
        raise Mistake(f"expected a number, not {describe(written)}", f"write it as {example}")
    return number[0]


def _seconds(written: Any) -> float:
    seconds = _quantity(written, ("s", "ms"), "90 or 90s")
    if not 0 < seconds <= MAX_SECONDS:
        raise Mistake(f"a match can't last {written} seconds", "give a time above 0", code="range")
    return seconds


Name = Annotated[Scalar, PlainValidator(_name)]
Names = Annotated[list[Name], BeforeValidator(lambda written: _listed(written, fold))]
Value = Annotated[Scalar, PlainValidator(_value)]
Values = Annotated[list[Value], BeforeValidator(lambda written: _listed(written))]
Seeds = Annotated[int | tuple[int, ...], PlainValidator(_seeds)]
Number = Annotated[float, PlainValidator(lambda n: _quantity(n, ("%", "s", "ms"), "0.5 or 50%"))]


def seeds_from(first: int, seeds: int | tuple[int, ...]) -> tuple[int, ...]:
    return tuple(range(first, first + seeds)) if isinstance(seeds, int) else seeds


class Matches(Declaration):
    """The keys that both kinds of file have."""

    format: int = STUDY_FORMAT
    description: str = ""
    levels: Names = Field(default_factory=list)
    players: Annotated[Names, Holds("player")] = Field(default_factory=list)
    seeds: Seeds = 10
    seconds: Annotated[float, PlainValidator(_seconds)] | None = None
    companions: int | None = Field(default=None, ge=0, le=MAX_COMPANIONS)
    measure: Name | None = None
    goal: Annotated[Literal["highest", "lowest"], Word] | None = None
    fit: Name | None = None
    set: dict[Name, Value] = Field(default_factory=dict)
    without: Without = ()
    timeout: Annotated[float, PlainValidator(_seconds)] = USUAL_TIMEOUT
    data: Annotated[list[Name], BeforeValidator(lambda written: _listed(written))] = Field(
        default_factory=list
    )

    _in_format = in_format(STUDY_FORMAT, "file")


class Entry(Declaration):
    """One of a study's trees. With `vary`, it stands for every combination of the values."""

    tree: Annotated[Name, Holds("file")]
    name: Name | None = None
    without: Without | None = None
    set: dict[Name, Value] = Field(default_factory=dict)
    vary: dict[Name, Values] = Field(default_factory=dict)


def _entry(written: Any) -> Any:
    return written if isinstance(written, Entries) else {"tree": written}


_Entry = Annotated[Entry, BeforeValidator(_entry)]


class StudyFile(Matches):
    trees: Annotated[list[_Entry], BeforeValidator(lambda written: _listed(written)), Holds("file")]
    vary: dict[Name, Values] = Field(default_factory=dict)


class Range(Declaration):
    low: Number = Field(alias="from")
    high: Number = Field(alias="to")
    step: Number | None = None

    @model_validator(mode="after")
    def _has_room(self) -> Range:
        if self.low >= self.high:
            raise Mistake("'to' must be above 'from'", "widen the range", code="range")
        if self.step is not None and not 0 < self.step <= (self.high - self.low) * (1 + 1e-9):
            raise Mistake("'step' must be above 0, and fit in the range", "change the step")
        if self.step is not None and (self.high - self.low) / self.step > MOST_STEPS:
            raise Mistake(f"this range has more than {MOST_STEPS:,} steps", "use a larger step")
        return self


def _range(written: Any) -> Any:
    if isinstance(written, Items) and len(written) == 2:
        return {"from": written[0], "to": written[1]}
    if not isinstance(written, Entries):
        raise Mistake("expected a range", "write [0, 400], or {from: 0, to: 400, step: 25}")
    return written


class TuningFile(Matches):
    tree: Annotated[Name, Holds("file")]
    search: dict[Name, Annotated[Range, BeforeValidator(_range)]] = Field(min_length=1)
    trials: int = Field(default=40, ge=LEAST_TRIALS, le=MOST_TRIALS)
    fresh_seeds: Seeds = 20


File = TypeVar("File", StudyFile, TuningFile)


def read_file(kind: type[File], path: Path, unsaved: Source | None = None) -> tuple[File, Entries]:
    """Raises `LoadError` with every problem in the file."""
    report = Report()
    document = read_document(unsaved or Source.read(path), report)
    keys = {fold(key): key for key in document} if isinstance(document, Entries) else {}
    if kind is StudyFile and "search" in keys:
        hint = "run it with 'pardner tune'"
        raise report.refuse(keys["search"].spot, "wrong-file", "this is a tuning file", hint)
    if kind is TuningFile and "trees" in keys and "search" not in keys:
        hint = "run it with 'pardner study'"
        raise report.refuse(keys["trees"].spot, "wrong-file", "this is a study file", hint)
    declared = validate(kind, document, report)
    report.raise_errors()
    assert declared is not None and isinstance(document, Entries)
    return declared, Entries.at(document.spot, {Scalar(k): document[v] for k, v in keys.items()})
