"""The JSON Schema of the protocol, made from the messages' own declarations."""

from __future__ import annotations

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from .messages import MESSAGES
from .replies import REPLIES
from .wire import PROTOCOL


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def protocol_schema() -> dict[str, Any]:
    """Any line fits the whole; `#/$defs/message` and `#/$defs/reply` are the two directions."""
    sides = {"message": list(MESSAGES.values()), "reply": REPLIES}
    models = [model for side in sides.values() for model in side]
    refs, schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_Untitled
    )
    for name, side in sides.items():
        schema["$defs"][name] = {"oneOf": [refs[model, "validation"] for model in side]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of the Pardner protocol, version {PROTOCOL}",
        "oneOf": [{"$ref": f"#/$defs/{name}"} for name in sides],
        **schema,
    }
