"""Turns the types in a game file into the annotations that a programmer would have written."""

from __future__ import annotations

import keyword
import re
import unicodedata
from typing import Annotated, Any, Literal

from ...engine.contract import Place
from ...engine.reading import Document, Entries, Items, Mistake, Scalar, did_you_mean, fold
from ...engine.reading.declaration import describe
from ...engine.reading.document import folded, is_blank
from ...engine.reading.mistakes import read_each

MAX_GROUPS = 200
PLAIN: dict[str, Any] = {"number": float, "boolean": bool, "text": str, "place": Place}
_OTHER_WORDS = {
    **dict.fromkeys(("int", "integer", "float", "double"), "number"),
    **dict.fromkeys(("bool", "true", "false"), "boolean"),
    **dict.fromkeys(("string", "str"), "text"),
    **dict.fromkeys(("vector", "vector2", "vector3", "position", "point"), "place"),
}
_TYPE_KEYS = {"type", "of", "oneof", "doc"}
_LIST = re.compile(r"list\s+of\s+(.+)", re.IGNORECASE)


def plain_name(name: Scalar, what: str) -> str:
    """Names become attributes in compiled expressions, so nothing but an identifier will do."""
    is_plain = name.isidentifier() and name == unicodedata.normalize("NFKC", name)
    if not is_plain or name.startswith("_") or keyword.iskeyword(name):
        hint = "use a letter, then letters, digits and underscores, and no reserved word"
        raise Mistake(f"'{name}' can't be the name of {what}", hint, name.spot, "bad-name")
    return str(name)


def mapping(written: Document, example: str) -> dict[Scalar, Document]:
    if is_blank(written):
        return {}
    if not isinstance(written, Entries):
        message = f"expected 'key: value' lines, not {describe(written)}"
        raise Mistake(message, f"write lines such as '{example}'", written.spot, "wrong-type")
    return written


def text(written: Document | None) -> str:
    if written is not None and not isinstance(written, Scalar):
        raise Mistake(f"expected text, not {describe(written)}", "put it in quotes", written.spot)
    return " ".join((written or "").split())


class Types:
    """The classes of the named `kinds` are made empty first, so that they can hold each other."""

    def __init__(self) -> None:
        self.kinds: dict[str, type] = {}
        self._groups = 0

    def announce(self, name: Scalar) -> None:
        if fold(name) in (*PLAIN, "list"):
            hint = f"choose another, such as 'my_{name}'"
            raise Mistake(f"'{name}' is a type already", hint, name.spot, "shadow")
        self.kinds[str(name)] = self.group(name)
        plain_name(name, "a kind")

    def group(self, written: Document) -> type:
        self._groups += 1
        if self._groups > MAX_GROUPS:
            message = f"this file has more than the limit of {MAX_GROUPS} kinds and groups"
            raise Mistake(message, "declare fewer", written.spot, "too-large")
        return type("Facts", (), {})

    def fill(self, group: type, written: Document, may_be_empty: bool = False) -> type:
        group.__annotations__ = members = self.members(written)
        if not members and not may_be_empty:
            raise Mistake("this has no facts", "add one, such as 'place: place'", written.spot)
        if "place" in members and members["place"].__origin__ is not Place:
            spot = mapping(written, "")[Scalar("place")].spot
            hint = "write 'place: place', or give this fact another name"
            raise Mistake("a fact called 'place' says where an entity is", hint, spot, "wrong-type")
        return group

    def members(self, written: Document) -> dict[str, Any]:
        entries = mapping(written, "health: number")

        def member(name: Scalar) -> tuple[str, Any]:
            entry = entries[name]
            doc = text(folded(entry).get("doc"))
            return plain_name(name, "a fact"), Annotated[self.read(entry), doc]

        return dict(read_each((name for name in entries if fold(name) != "doc"), member))

    def read(self, written: Document) -> Any:
        if isinstance(written, Scalar):
            return self._named(written)
        if isinstance(written, Items):
            hint = "write {one_of: [rain, sun]} for a choice of words, or 'list of place'"
            raise Mistake("expected a type, not a list", hint, written.spot, "wrong-type")
        keys = folded(written)
        # An entity may well have a fact called `type`; it has other facts too.
        if not (keys.keys() <= _TYPE_KEYS and keys.keys() & {"type", "oneof"}):
            return self.fill(self.group(written), written)
        if "oneof" in keys:
            return _choices(keys["oneof"])
        is_list = isinstance(keys["type"], Scalar) and fold(keys["type"]) == "list"
        if is_list != ("of" in keys):
            message = "a list needs 'of'" if is_list else "only a list has 'of'"
            raise Mistake(message, "write {type: list, of: place}", written.spot)
        return self._list(keys["of"]) if is_list else self.read(keys["type"])

    def _list(self, item: Document) -> Any:
        read = self.read(item)
        if getattr(read, "__origin__", None) is list:
            raise Mistake("a list can't hold lists", "make it a list of a kind", item.spot)
        return list[read]

    def _named(self, word: Scalar) -> Any:
        if found := _LIST.fullmatch(word):
            return self._list(Scalar.at(word.spot, found[1]))
        if known := self.kinds.get(word) or PLAIN.get(fold(word)):
            return known
        choices = "write number, boolean, text, place, 'list of ...', or a name from 'kinds'"
        hint = did_you_mean(word, [*PLAIN, *self.kinds], choices)
        if fold(word) in _OTHER_WORDS:
            hint = f"write '{_OTHER_WORDS[fold(word)]}'"
        message = "this needs a type" if word.blank else f"unknown type '{word}'"
        raise Mistake(message, hint, word.spot, "unknown-name")


def _choices(written: Document) -> Any:
    if not isinstance(written, Items) or not written:
        raise Mistake("this needs a list of words", "write {one_of: [rain, sun]}", written.spot)
    return Literal[tuple(map(text, written))]
