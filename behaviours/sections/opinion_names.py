"""`opinion.NAME` and `leans()` in expressions."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...engine.contract.facts import BOOLEAN, NUMBER, TEXT
from ...engine.expressions import Member, Scope, Term
from ...engine.expressions.compiler import Compiler
from ...engine.expressions.functions import wrong_count
from ...engine.expressions.names import choose_member
from ...engine.reading import (
    Document,
    Items,
    Mistake,
    Scalar,
    did_you_mean,
)
from ...engine.reading.document import folded


@dataclass(frozen=True)
class Outline:
    """What must be known of an opinion to check its uses, even those in its own rules."""

    name: str
    poles: tuple[str, ...]
    """The names of the low end and the high end."""
    per: str
    """Keep a separate value for each of these, such as `me.name` or `event.enemy`."""

    @classmethod
    def of(cls, name: str, entry: Document, scope: Scope) -> Outline:
        keys = folded(entry)
        poles = keys.get("poles")
        words = tuple(map(str, poles)) if isinstance(poles, Items) else ()
        return cls(name, words, scope.spelt_out(str(keys.get("per", ""))))

    @property
    def depends_on_event(self) -> bool:
        return bool(re.search(r"\bevent\.", self.per))

    def check_pole(self, pole: str) -> str:
        if self.poles and pole not in self.poles:
            message = f"'{pole}' is not a pole of {self.name}"
            raise Mistake(message, did_you_mean(pole, self.poles), code="unknown-name")
        return pole

    def check_key(self, has_key: bool, example: str) -> None:
        if has_key and not self.per:
            hint = "read it without one, or give the opinion a 'per'"
            raise Mistake(f"{self.name} has one value, so it takes no key", hint)
        if not has_key and self.depends_on_event:
            message = f"{self.name} has a value for each '{self.per}'"
            raise Mistake(message, f"say which, as in {example}")


def outlines(scope: Scope) -> dict[str, Outline]:
    return scope.sections["opinion outlines"]


def _value(member: Member) -> Term:
    known = outlines(member.scope)
    name = choose_member("opinion", member.name, known)
    known[name].check_key(member.key is not None, f"'opinion.{name}[...]'")
    member.scope.used.add(("opinion", name))
    about = f", {member.key.code}" if member.key else ""
    return Term(f"c.opinion({name!r}{about})", NUMBER)


def _leans(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """leans(opinion, pole): Whether the opinion is on that side of 1."""
    if len(arguments) not in (2, 3):
        raise wrong_count("leans(opinion, pole) or leans(opinion, pole, about)", arguments)
    scope, words = compiler.scope, []
    for node in arguments[:2]:
        word = str(node.value) if isinstance(node, ast.Constant) else compiler.show(node)
        words.append(Scalar.at(compiler.spot(node), word.removeprefix("opinion.")))
    outline = outlines(scope)[scope.pick(words[0], "opinion", outlines(scope))]
    pole = outline.check_pole(str(scope.follow(words[1])[0]))
    outline.check_key(len(arguments) == 3, f"'leans({outline.name}, {pole}, ...)'")
    about = "".join(f", {compiler.guess(node, TEXT).code}" for node in arguments[2:])
    compiler.is_constant = False
    if not compiler.draws and not (about and compiler.bound_reads):
        compiler.reads[f"opinion.{outline.name}"] = f"c.opinion({outline.name!r}{about})"
    return Term(f"(c.pole({outline.name!r}{about}) == {pole!r})", BOOLEAN, False)


def announce(entries: Mapping[Scalar, Document], scope: Scope) -> None:
    known = {str(name): Outline.of(str(name), entry, scope) for name, entry in entries.items()}
    scope.sections["opinion outlines"] = known
    scope.namespaces["opinion"] = _value
    scope.keyed.add("opinion")
    scope.functions["leans"] = _leans
