"""The page's requests. Each is a POST of JSON, whose keys are those of the function it calls."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable
from dataclasses import make_dataclass
from functools import cache, partial
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...engine.reading import LoadError
from ...engine.reading.problems import MAX_FILE_BYTES
from ...learners import LearningError
from ..splicing import Address, Refused
from . import operations, several
from .desk import Desk

_QUESTIONS = ("state", "form", "palette", "attempt", "complete", "value", "copy")
_CHANGES = ("write", "rename", "undo", "redo", "save", "settle", "set_aside")
_SPLICES = (
    "add",
    "move",
    "delete",
    "duplicate",
    "wrap",
    "extract",
    "switch",
    "retype",
    "set_value",
    "declare",
    "append",
    "adopt",
    "paste",
)
_OBJECT = TypeAdapter(dict[str, Any])
# JSON may spend six bytes on one of a file's.
_LARGEST_REQUEST = 7 * MAX_FILE_BYTES


class _Seen(BaseModel):
    """The text that a splice's addresses are in, and the other nodes that are selected."""

    file: str
    base: str
    others: list[Address] = []


def answer(desk: Desk, name: str, given: dict[str, Any]) -> dict[str, Any]:
    """Raises `Refused`, or `ValidationError` for a request that the page would never make."""
    if name in _QUESTIONS:
        return getattr(desk, name)(**_arguments(getattr(Desk, name), given))
    if name in _CHANGES:
        return desk.change(partial(getattr(desk, name), **_arguments(getattr(Desk, name), given)))
    operation = getattr(several if name == "paste" else operations, name)
    arguments, seen = _arguments(operation, given), _Seen.model_validate(given)
    if not all([arguments["address"], arguments.get("to", True), *seen.others]):
        raise Refused("that needs a place in the file")
    return desk.change(partial(desk.splice, operation, given=arguments, **dict(seen)))


def _arguments(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, Any]:
    return vars(_reader(function).validate_python(given))


@cache
def _reader(function: Callable[..., Any]) -> TypeAdapter[Any]:
    """Of all its parameters but the first. Any other key is passed over."""
    _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
    required = [(each.name, each.annotation) for each in parameters if each.default is each.empty]
    optional = [(each.name, each.annotation, each.default) for each in parameters[len(required) :]]
    return TypeAdapter(make_dataclass("Request", [*required, *optional]))


def routes(desk: Desk) -> list[Route]:
    async def respond(name: str, request: Request) -> Response:
        if not 0 < int(request.headers.get("content-length", 0)) <= _LARGEST_REQUEST:
            return JSONResponse({"refused": "the file would be larger than the limit of 1 MB"}, 413)
        try:
            reply = await run_in_threadpool(
                answer, desk, name, _OBJECT.validate_python(await request.json())
            )
        except (Refused, LoadError, LearningError) as refusal:
            reply = {"refused": str(refusal)}
        except (ValidationError, json.JSONDecodeError):
            return JSONResponse({"refused": "the request makes no sense"}, 400)
        return Response(json.dumps(reply), media_type="application/json")

    names = (*_QUESTIONS, *_CHANGES, *_SPLICES)
    return [Route(f"/edit/{name}", partial(respond, name), methods=["POST"]) for name in names]
