"""A checked expression, and the terms that it is put together from."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from ..contract.facts import PLACE, Type
from ..reading import Source, Spot
from .runtime import HELPERS, Fault, plain

_FUNCTION = """
def evaluate(c, {names}):
    try:
        return {code}
    except Errors as error:
        raise fault(error, text, spot) from None
"""
_WITHOUT_NAN = {
    "number": "(n if (n := {}) == n else None)",
    "place": "present({})",
    "list of number": "presents({})",
    "list of place": "presents({})",
}
# A define in an expression: how deep it lies, its text, and the values that it sees.
Opened = tuple[int, str, dict[str, Any]]
_Probes = tuple[tuple[str, Callable[..., Any]], ...]
FIXED = "a fixed value"
# Each use of a define has temporary names of its own. The group is what only looks like one.
_TEMPORARY = re.compile(r"""('(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\.\w+)|\bt\d+\b""")
_NOWHERE = Spot(Source("", b""))


@dataclass(unsafe_hash=True, slots=True)  # as with `Spot`
class Term:
    """Python source over the context `c`, written by the compiler and never by a user.

    A query works it out for all its candidates at once. For that, one that `is_steady` is the same
    for them all, and any other may say what `form` it has, and of which `parts`.
    """

    code: str
    type: Type
    may_be_absent: bool = True
    form: tuple[str, ...] = ()
    parts: Sequence[Term] = field(default=(), compare=False)
    is_steady: bool = False

    @classmethod
    def of_fact(cls, code: str, type_: Type) -> Term:
        """A value of the game's, which may be an enum's member, or a NaN, which is absent."""
        if (type_.item or type_).enum:
            return cls(f"as_word({code})", type_)
        return cls(_WITHOUT_NAN.get(str(type_), "{}").format(code), type_)

    def as_place(self) -> Term:
        """An entity's place. Any other term is left as it is."""
        if self.type.kind != "entity":
            return self
        return Term(f"place_of({self.code})", PLACE, is_steady=self.is_steady)


@dataclass
class Reading:
    """What a trace can show of an expression, or of a define in it: the code for each name that it
    `reads`, and what is `inside` each define. A define's `own` names are it and its parameters."""

    text: str = ""
    own: tuple[str, ...] = ()
    reads: dict[str, str] = field(default_factory=dict)
    inside: dict[str, Reading] = field(default_factory=dict)

    def walk(self, depth: int = 0) -> Iterator[tuple[int, Reading]]:
        for each in self.inside.values():
            yield depth, each
            yield from each.walk(depth + 1)


@functools.lru_cache(maxsize=4096)
def _bytecode(code: str, names: str) -> CodeType:
    return compile(_FUNCTION.format(code=code, names=names), "<expression>", "exec")


@functools.lru_cache(maxsize=4096)
def _shared(code: str) -> Callable[..., Any]:
    return Expression.of(0).function(code)


def _renumbered(code: str) -> str:
    names: dict[str, str] = {}
    return _TEMPORARY.sub(lambda m: m[1] or names.setdefault(m[0], f"t{len(names)}"), code)


def _seen(probes: _Probes, context: Any) -> dict[str, Any]:
    values, work = {}, context.work
    for name, probe in probes:
        context.once = {}
        try:
            values[name] = plain(probe(context))
        except Fault:
            values[name] = None
        context.work = work
    return values


@dataclass(eq=False)
class Expression:
    """`evaluate(context)` gives its value, None if that is absent, or raises `Fault`.

    `size` counts its terms, with those of the subtree arguments that it uses. One that `is_costly`
    goes through lists. `uses` has each dotted name and namespace that it reads, and `FIXED` if it
    reads a value that a node holds for one run; those of its arguments count too.
    """

    text: str
    spot: Spot
    term: Term
    is_constant: bool = False
    is_random: bool = False
    is_costly: bool = False
    size: int = 1
    uses: Set[str] = frozenset()
    reading: Reading = field(default_factory=Reading)
    calls: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)

    @functools.cached_property
    def evaluate(self) -> Callable[[Any], Any]:
        """Compiled when first needed, as checking a file runs few of its expressions."""
        return self._function(self.term.code)

    @classmethod
    def of(cls, value: float) -> Expression:
        """A number, as a parameter's default."""
        return cls(str(value), _NOWHERE, Term(repr(value), Type("number"), False), is_constant=True)

    @classmethod
    def holding(cls, value: Any, type_: Type) -> Expression:
        return cls(str(value), _NOWHERE, Term("held(c)", type_), calls={"held": lambda _: value})

    @property
    def type(self) -> Type:
        return self.term.type

    @property
    def reads(self) -> set[str]:
        """The names and calls in it, with its defines written out."""
        every = [self.reading, *(each for _, each in self.reading.walk())]
        own = {name for each in every for name in each.own}
        return {name for each in every for name in each.reads} - own

    @property
    def constant(self) -> Any:
        """Its value if that never changes; otherwise None."""
        try:
            return self.evaluate(None) if self.is_constant else None
        except Fault:
            return None

    def sample(self, context: Any) -> dict[str, Any]:
        """The value of each name in it now. It draws no random numbers, and counts as no work."""
        return _seen(self._probes[0], context)

    def opened(self, context: Any) -> tuple[Opened, ...]:
        _, inside, defines = self._probes
        seen = [_seen(each, context) for each in inside]
        return tuple([(depth, text, seen[at]) for depth, text, at in defines])

    @functools.cached_property
    def _probes(self) -> tuple[_Probes, list[_Probes], list[tuple[int, str, int]]]:
        """Its own; its defines', once each; and which of those each define has."""

        def probes(at: Reading) -> _Probes:
            return tuple((name, self._probe(_renumbered(code))) for name, code in at.reads.items())

        inside: dict[_Probes, int] = {}
        defines = [
            (depth, at.text, inside.setdefault(probes(at), len(inside)))
            for depth, at in self.reading.walk()
        ]
        return probes(self.reading), list(inside), defines

    def _probe(self, code: str) -> Callable[..., Any]:
        """Conditions share these, as much of their cost is in being compiled and being cold."""
        is_own = any(name in code for name in self.calls)
        return self.function(code) if is_own else _shared(code)

    @functools.cached_property
    def function(self) -> Callable[..., Callable[..., Any]]:
        """Compiles the code of any part of it. That may take the `names` of loops after `c`."""
        return functools.cache(self._function)

    def _function(self, code: str, names: str = "") -> Callable[..., Any]:
        known: dict[str, Any] = {"__builtins__": HELPERS, "text": self.text, "spot": self.spot}
        known.update(self.calls)
        exec(_bytecode(code, names), known)
        return known["evaluate"]

    def __str__(self) -> str:
        return self.text
