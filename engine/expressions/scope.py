"""What an expression may name, at one place in a file."""

from __future__ import annotations

import ast
import keyword
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ..contract import Game
from ..contract.facts import NONE, Fact, Type
from ..reading import Document, Mistake, Scalar, Source, Spot, did_you_mean, fold
from ..reading.declaration import describe
from ..reading.document import as_text, is_blank
from ..reading.mistakes import echo
from .expression import Expression, Reading, Term

if TYPE_CHECKING:
    from .compiler import Compiler

LITERALS = ("true", "false", "none")
# This never grows: a name that a later release adds gives way to a user's own.
_RESERVED = ("me", "time", "shared", "plan", "event", "level", "opinion")


@dataclass(frozen=True)
class Variable:
    type: Type
    start: Any
    spot: Spot

    def known_type(self) -> Type:
        """A variable whose declaration is wrong has none, and its uses can't be checked."""
        if self.type is NONE:
            raise echo()
        return self.type

    def is_like(self, other: Variable | None) -> bool:
        """Whether `other` is the same declaration, in another version of the file."""
        if other is None or self.type.choices != other.type.choices:
            return False
        return (str(self.type), self.start) == (str(other.type), other.start)


@dataclass
class Parameter:
    """A subtree's argument as it was written, to be read in the caller's scope.

    It is blank if it was not given. `usual` is the type of the parameter's default, if that has
    a type of its own. A `fixed` one has the value of `held` kept in the context's locals,
    under that key.
    """

    written: Document
    scope: Scope
    usual: Type | None = None
    fixed: str | None = None
    held: Expression | None = None
    read_at: set[Spot] = field(default_factory=set)
    compiled: dict[Any, Expression | Mistake] = field(default_factory=dict)


class Site(NamedTuple):
    """Where a compiler is reading."""

    scope: Scope
    written: Scalar
    reading: Reading


@dataclass(kw_only=True)
class Given(Parameter):
    """A define's argument: a `node` of the expression at `site`. One that is random is `drawn`
    once, into a Python name."""

    node: ast.expr
    site: Site
    drawn: tuple[str, Term] | None = None


@dataclass(frozen=True)
class Define:
    """An expression with a name."""

    name: Scalar
    parameters: tuple[str, ...]
    body: Document

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else str(self.name)

    def __str__(self) -> str:
        return f"{self.usage}: {as_text(self.body)}"


@dataclass(frozen=True)
class Member:
    """`name` was asked of a namespace, as in `plan.action` or `opinion.danger[key]`."""

    name: str
    expected: Type | None
    scope: Scope
    spot: Spot
    key: Term | None = None


@dataclass(frozen=True)
class Scope:
    """One is made for a file; subtrees and event rules use copies that share its tables.

    `sections` holds what each section of the vocabulary has declared, by name. A namespace in
    `keyed` takes `[key]` after its member. `used` gathers (section, name) for all that is named,
    `level_names` what the tree expects of a level, and `doubts` the warnings that reading gives.
    `bound` has the name in each `for` around the expression, and those of a query's `candidate`.
    A subtree's `outputs`, and the `event` of an `on_event`, have keys in the context's locals.
    `within` are the defines being read, and `spent` counts the terms that all have come to.
    """

    game: Game
    variables: dict[str, Variable] = field(default_factory=dict)
    shared: dict[str, Variable] = field(default_factory=dict)
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    outputs: Mapping[str, tuple[str, Variable]] = field(default_factory=dict)
    event: Mapping[str, Fact] | None = None
    event_key: str | None = None
    bound: Mapping[str, Term] = field(default_factory=dict)
    candidate: Mapping[str, Term] = field(default_factory=dict)
    defines: dict[str, Define] = field(default_factory=dict)
    within: tuple[str, ...] = ()
    spent: Counter[str] = field(default_factory=Counter)
    sections: dict[str, dict[str, Any]] = field(default_factory=dict)
    namespaces: dict[str, Callable[[Member], Term]] = field(default_factory=dict)
    keyed: set[str] = field(default_factory=set)
    functions: dict[str, Callable[[Compiler, list[ast.expr]], Term]] = field(default_factory=dict)
    used: set[tuple[str, str]] = field(default_factory=set)
    level_names: dict[tuple[str, str], Spot] = field(default_factory=dict)
    doubts: dict[tuple[Spot, str], tuple[str, str]] = field(default_factory=dict)

    def warn(self, spot: Spot, code: str, message: str, hint: str) -> None:
        self.doubts[spot, code] = (message, hint)

    def names(self) -> list[str]:
        """Every word that has a value here, or leads to one."""
        declared = [
            *self.bound,
            *self.parameters,
            *self.outputs,
            *self.variables,
            *(name for name, each in self.defines.items() if not each.parameters),
            *self.game.schema,
        ]
        return [*declared, *self.namespaces, "me", "time"]

    def knows(self, name: str) -> bool:
        tables = (
            self.bound,
            self.parameters,
            self.outputs,
            self.variables,
            self.game.schema,
            self.namespaces,
        )
        if name == "refusal" and self.game.refusals:
            return True
        if name in self.defines and not self.defines[name].parameters:
            return True
        return name in ("me", "time") or any(name in table for table in tables)

    def is_word(self, name: str) -> bool:
        """Whether `name` names nothing, and so may be text."""
        return not self.knows(name) and name.lower() not in LITERALS

    def check_new_name(self, name: Scalar, what: str, bare: bool = False) -> None:
        """A `bare` name is used with no prefix, so it could hide a fact or a built-in."""
        if not name.isidentifier() or keyword.iskeyword(name):
            hint = "use letters, digits and underscores, as in 'my_name', and no reserved word"
            raise Mistake(f"'{name}' can't be the name of {what}", hint, name.spot, "bad-name")
        hint = f"choose another, such as 'my_{name}'"
        if bare and (name in _RESERVED or name.lower() in LITERALS):
            message = f"'{name}' is built in, so it can't be the name of {what}"
            raise Mistake(message, hint, name.spot, "shadow")
        if bare and name in self.game.schema:
            message = f"this hides the fact '{name}' of {self.game.name} from your expressions"
            self.warn(name.spot, "shadow", message, hint)

    def variable(self, name: str, read_in: Source) -> Variable | None:
        """A user's variable hides a fact or a built-in name, but not from a shipped file."""
        variable = self.variables.get(name)
        is_foreign = variable and read_in.is_shipped and not variable.spot.source.is_shipped
        hides = name in self.game.schema or name in self.namespaces
        return None if is_foreign and hides else variable

    def define(self, name: str, read_in: Source, is_called: bool = False) -> Define | None:
        """Of two meanings of a name, a user's file reads the user's, and a shipped file its own."""
        define = self.defines.get(name)
        if define is None or bool(define.parameters) != is_called:
            return None
        is_shipped = define.name.spot.source.is_shipped
        if not is_called and name in self.variables:
            return define if is_shipped == read_in.is_shipped else None
        built_in = self.functions if is_called else (*self.game.schema, *self.namespaces)
        return None if read_in.is_shipped and not is_shipped and name in built_in else define

    def spelt_out(self, text: str) -> str:
        """`text`, followed by that of each define that it leads to."""
        texts, left = [text], dict(self.defines)
        for each in texts:
            words = re.findall(r"(?<![\w.])\w+", each)
            texts += [as_text(left.pop(word).body) for word in words if word in left]
        return " ".join(texts)

    def follow(self, written: Document) -> tuple[Document, Scope]:
        """What the caller gave, and in what scope, if `written` is just a subtree parameter."""
        scope = self
        while isinstance(written, Scalar) and not written.quoted and written in scope.parameters:
            parameter = scope.parameters[written]
            written, scope = parameter.written, parameter.scope
            if is_blank(written):
                raise echo()
        return written, scope

    def word(self, written: Document) -> str:
        """What was given, folded, to compare with a word such as `forever`. A list has none."""
        given = self.follow(written)[0]
        return fold(given) if isinstance(given, Scalar) else ""

    def pick(self, written: Document, what: str, known: Mapping[str, Any]) -> Scalar:
        """The name of one of `known`, written directly or through a subtree parameter."""
        name = written if isinstance(written, Scalar) and written in known else None
        if name is None or name in self.parameters:
            name = self.follow(written)[0]
        if not isinstance(name, Scalar) or name.blank:
            message = f"expected the name of the {what}, not {describe(name)}"
            raise Mistake(message, did_you_mean("", known) or "write a name", name.spot)
        if name not in known:
            nothing = f"no {what} is declared yet"
            if what in ("action", "event"):
                nothing = f"{self.game.name} has none; does the file say 'game: ...' at the top?"
            hint = did_you_mean(name, known) or nothing
            if " if " in name or name in self.variables:
                hint = f"this takes one {what}'s name; use a selector with an 'if' on each choice"
            raise Mistake(f"unknown {what} '{name}'", hint, name.spot, "unknown-name")
        self.used.add((what, str(name)))
        return name
