"""Which types may stand for which, and what to say when one may not."""

from __future__ import annotations

from ..contract.facts import Type

ANY_LIST = Type("list")

_CALLED = {
    "number": "a number",
    "boolean": "true or false",
    "text": "text",
    "place": "a place",
    "entity": "an entity",
    "list": "a list",
    "group": "a group of facts",
    "none": "none",
}


def fits(actual: Type, expected: Type) -> bool:
    if actual.kind == "none":
        return True
    if actual.kind != expected.kind:
        return False
    return actual.item is None or expected.item is None or fits(actual.item, expected.item)


def called(type_: Type) -> str:
    return f"a {type_}" if type_.item else _CALLED[type_.kind]


def mismatch(text: str, actual: Type, expected: Type) -> tuple[str, str]:
    """A message and a hint."""
    message = f"'{text}' is {called(actual)}, but {called(expected)} is needed here"
    if actual.kind == "boolean":
        message = f"'{text}' is a condition, but {called(expected)} is needed here"
    suitable = [name for name, fact in actual.fields.items() if fits(fact.type, expected)]
    if expected.kind == "boolean":
        cures = {"number": f"{text} > 0", "text": f"{text} == ...", "list": f"len({text}) > 0"}
        return message, f"write a condition, such as '{cures.get(actual.kind, f'known({text})')}'"
    if text == "me" and expected.kind == "text":
        return message, "write 'me.name'"
    if expected.kind == "list" and expected.item and fits(actual, expected.item):
        return message, f"write '[{text}]' for a list of one"
    if suitable:
        return message, f"pick one of its facts, such as '{text}.{suitable[0]}'"
    if expected.kind == "place":
        return message, "give a place or an entity, such as 'place(3, 4)'"
    if expected.kind == "text":
        return message, "put it in quotes if it is meant as text"
    if actual.kind == "boolean" and expected.kind == "number":
        return message, f"write '1 if {text} else 0'"
    if actual.kind == "text":
        return message, f"give {called(expected)}; a variable that starts in quotes holds text"
    return message, f"give {called(expected)}"
