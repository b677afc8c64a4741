"""From a line to a message, with errors that name their fields."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from ...engine.reading import LoadError, did_you_mean
from .messages import MESSAGES, Changes
from .replies import Fault
from .wire import PROTOCOL, Part, Wrong, field_name, unexpected

MAX_ERRORS = 20
Path = tuple[str | int, ...]


class Errors:
    """What is wrong with one message."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def add(self, field: str, message: object) -> None:
        if len(self.faults) < MAX_ERRORS:
            self.faults.append(Fault(field=field, message=str(message)))

    @contextlib.contextmanager
    def leaving_out(self, field: str) -> Iterator[None]:
        """Around one part of a message, which can fail without the rest."""
        try:
            yield
        except Wrong as wrong:
            self.add(f"{field}.{wrong.field}", wrong.message)
        except (ValueError, LoadError) as error:
            self.add(field, error)


@contextlib.contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LoadError) as error:
        raise Wrong(field, str(error)) from None


def read_message(line: bytes, dimensions: int | None, errors: Errors) -> Part | None:
    """One that holds changes loses only its wrong parts, as the rest will not be sent again. Any
    other with a fault gives None."""
    data = _object(line)
    model = MESSAGES[data["kind"]]
    if data["kind"] == "hello":
        dimensions = None
        if data.get("protocol", PROTOCOL) != PROTOCOL:
            message = f"this Pardner speaks protocol {PROTOCOL}; upgrade whichever side is older"
            raise Wrong("protocol", message)
    while True:
        try:
            return model.model_validate(data, context=dimensions)
        except ValidationError as error:
            details = error.errors(include_url=False)
        paths = [_path(data, each["loc"]) for each in details]
        for path, detail in zip(paths, details, strict=True):
            missing = detail["loc"][-1:] if detail["type"] == "missing" else ()
            errors.add(field_name((*path, *missing)), _words(detail, model))
        if not (issubclass(model, Changes) and all(paths)):
            return None
        _prune(data, set(map(_smallest_whole, paths)))


def _object(line: bytes) -> dict[str, Any]:
    try:
        data = from_json(line.decode("utf-8-sig"))
    except ValueError as error:
        raise Wrong("", f"this line is not JSON: {error}") from None
    if type(data) is not dict:
        raise Wrong("", str(unexpected("an object", data)))
    kind = data.get("kind")
    if type(kind) is not str or kind not in MESSAGES:
        raise Wrong("kind", str(unexpected(f"one of {', '.join(MESSAGES)}", kind)))
    return data


def _path(data: Any, location: Path) -> Path:
    """pydantic's location also names the members of unions, and keys that are missing."""
    path = []
    for part in location:
        is_item = type(data) is list and type(part) is int and part < len(data)
        if is_item or (type(data) is dict and part in data):
            data = data[part]  # pyright: ignore[reportArgumentType, reportCallIssue]
            path.append(part)
    return tuple(path)


def _smallest_whole(path: Path) -> Path:
    """An item of a list goes whole, as it would mean something else without one of its fields."""
    index = next((at for at, part in enumerate(path) if type(part) is int), len(path))
    return path[: index + 1]


def _prune(data: Any, paths: set[Path]) -> None:
    # From the back, so that no removal moves what another path leads to.
    for *inside, last in sorted(paths, reverse=True):
        owner = data
        for part in inside:
            owner = owner[part]
        del owner[last]


def _words(detail: ErrorDetails, model: type[Part]) -> str:
    if detail["type"] == "missing":
        return "this is missing"
    if detail["type"] == "extra_forbidden":
        known = model.model_fields if len(detail["loc"]) == 1 else ()
        return f"there is no such field; {did_you_mean(str(detail['loc'][-1]), known)}".rstrip("; ")
    if detail["type"] in ("model_type", "dict_type"):
        return str(unexpected("an object", detail["input"]))
    if detail["type"] in ("is_instance_of", "sequence_str", "tuple_type", "list_type"):
        return str(unexpected("a list", detail["input"]))
    if (wanted := detail["msg"].removeprefix("Input should be ")) != detail["msg"]:
        return str(
            unexpected(wanted.split(", ")[0] if "valid" in wanted else wanted, detail["input"])
        )
    return detail["msg"].removeprefix("Value error, ")
