"""Notes: what a trace holds beside the ticking of nodes. Each kind is declared by its writer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from .expressions import plain
from .wording import at, listed, shown

MARKS = ("dot", "gem", "disc", "flag", "post", "arrow", "square", "ask", "bar", "stroke", "sign")
KINDS: dict[str, type[Note]] = {}
_ALWAYS_LOADED = tuple(f"pardner.{layer}." for layer in ("engine", "behaviours"))


@dataclass_transform(eq_default=False)
class Note:
    """A subclass is a kind of note, and its annotations are its fields, as in a dataclass.

    `says` is its sentence in `trace`, the Log and `why`. It may name the fields, `{agent}`, and
    `{at}` for its `place`. The Log lists it under `group`. The timeline draws its `mark` on its
    companion's lane, or on the `lane` of that name.
    """

    kind: ClassVar[str]
    says: ClassVar[str] = ""
    # What `why` files it under, at its node. A "note" is shown for as long as that node runs.
    topic: ClassVar[str | None] = "note"
    _defaults: ClassVar[dict[str, Any]]
    look: Mapping[str, str | None]
    # These are filled in as it is written or read. `mention` words a node of its tree.
    tick: int
    agent: Any
    node: Any = None
    mention: Callable[[int], str]

    def __init_subclass__(
        cls, kind: str = "", group: str = "", mark: str | None = "dot", lane: str = ""
    ) -> None:
        doc = cls.__doc__
        dataclass(cls, eq=False, repr=False).__doc__ = doc
        own = fields(cls)  # pyright: ignore[reportArgumentType]
        if mark not in (None, *MARKS):
            raise TypeError(f"a note's mark is None or one of {', '.join(MARKS)}")
        cls.kind = kind or cls.__name__
        cls.look = {"group": group or lane, "mark": mark, "lane": lane}
        cls._defaults = {each.name: each.default for each in own if each.default is not MISSING}
        if cls.__module__.startswith(_ALWAYS_LOADED):
            KINDS[cls.kind] = cls
        elif taken := [each.name for each in own if each.name in Note.__annotations__]:
            raise TypeError(f"a note's field can't be called '{taken[0]}'")
        try:
            cls.says.format_map(dict.fromkeys(["agent", "at", *(each.name for each in own)], ""))
        except KeyError as error:
            raise TypeError(f"{cls.__name__} says {{{error.args[0]}}}, which is no field") from None
        except (ValueError, LookupError, AttributeError):
            raise TypeError(f"{cls.__name__} may say only plain names in braces") from None

    def sentence(self) -> str:
        """Empty if it is not to be told."""
        if not self.says:
            return ""
        values = self._defaults | vars(self)
        words = {k: _worded(value) for k, value in values.items() if f"{{{k}" in self.says}
        return self.says.format_map(words | {"at": at(values.get("place"))})

    def aside(self) -> str:
        """What `why` says under its node."""
        return self.sentence().removeprefix(f"{self.agent} ")

    def news(self) -> tuple[object, object] | None:
        """A subject and what is said of it, for a kind that is told only when that changes."""
        return None

    def record(self, tick: int, agent: str | None, node: int | None = None) -> dict[str, Any]:
        """As a trace holds it. A field that has its default is left out."""
        if KINDS.get(self.kind) is not self.__class__:
            return PluginNote.of(self, tick, agent).record(tick, agent, node)
        data = {"tick": tick, "kind": self.kind, "agent": agent, "node": node, **vars(self)}
        if node is None:
            del data["node"]
        for name, default in self._defaults.items():
            if data[name] == default:
                del data[name]
        return data

    @staticmethod
    def read(data: Mapping[str, Any]) -> Note:
        """A kind that this version does not know has nothing to say."""
        note = object.__new__(KINDS.get(data["kind"], Note))
        vars(note).update(data)
        return note


def _worded(value: Any) -> str:
    """It may be as it was written, or as a trace gives it back."""
    return shown(value if isinstance(value, list | dict) else plain(value))


class PluginNote(Note, kind="plugin"):
    """A plug-in's own kind, with its words and its look, so that it reads without the plug-in."""

    says = "{text}"
    name: str
    values: dict[str, Any]
    text: str
    look: Mapping[str, str | None]

    @staticmethod
    def of(note: Note, tick: int, agent: str | None) -> PluginNote:
        names = [each.name for each in fields(note)]  # pyright: ignore[reportArgumentType]
        values = {name: plain(getattr(note, name)) for name in names}
        note.tick, note.agent = tick, agent
        text = note.sentence()
        if not note.says and type(note).sentence is Note.sentence:
            text = f"{agent} notes {note.kind}: {listed(values)}".removesuffix(": ")
        return PluginNote(note.kind, values, text, note.look)


class FaultNote(Note, kind="fault", lane="Faults", mark="sign"):
    says, topic = "Fault at {file}:{line}: {message}", None
    message: str
    file: str
    line: int
