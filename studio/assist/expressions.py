"""What may come next in an expression. The compiler itself says what type each part has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...behaviours.sections.learners import Classifier
from ...behaviours.sections.opinion_names import outlines
from ...engine.contract.facts import NONE, Type
from ...engine.expressions import Scope, Term, compile_expression
from ...engine.expressions.names import UnknownMember
from ...engine.reading import Mistake, Scalar
from ..declared import prose
from .mending import CARET
from .sheet import type_of
from .slots import NOWHERE

_BUILT_IN = {
    "event": "The fields of the event that has just been heard.",
    "it": "Each candidate in turn.",
    "level": "The level's named places and routes.",
    "me": "This companion.",
    "opinion": "Each opinion of the player, from 0 to 2.",
    "order": "The player's order, if there is one.",
    "plan": "What an earlier node of this sequence has chosen to do.",
    "refusal": "The game's word for why it last turned this companion down.",
    "shared": "The variables that the whole party has.",
    "state": "The `name` of the state that it is in, and its `age` in seconds.",
    "time": "Seconds since the match began.",
}
_COMPARED = re.compile(r"\s*(?:[=!]=|\bin\s*\[[^\]]*)\s*['\"]?$")
_LOOP = re.compile(r"\bfor\s+(\w+)\s+in\s+((?:[\w.]|\([^()]*\))+)")


@dataclass(frozen=True)
class Suggestion:
    """`kind` is one of key, node, name, fact, variable, function, word and file. `after` is what
    usually follows it."""

    label: str
    kind: str
    detail: str = ""
    doc: str = ""
    after: str = ""


def in_expression(before: str, whole: str, scope: Scope) -> list[Suggestion]:
    """`before` ends where the word that is being typed starts."""
    for name, items in _LOOP.findall(whole.replace(CARET, "")):
        item = getattr(type_of(items, scope), "item", None) or NONE
        scope = replace(scope, bound={**scope.bound, name: Term(name, item)})
    if before.endswith("."):
        return _members(_last_operand(before[:-1]), scope)
    if re.search(r"\bleans\(\s*$", before):
        return opinions(scope)
    if found := re.search(r"\bleans\(\s*(\w+)\s*,\s*$", before):
        return poles(found[1], scope)
    if re.search(r"\bplayer_next\(\s*$", before):
        learners = scope.sections["learners"].items()
        named = (name for name, each in learners if each and each.kind is Classifier)
        return [Suggestion(name, "name", "classifier") for name in named]
    if re.search(r"\bplayer_((share|last)\(|next\(\s*\w+\s*,)\s*$", before):
        return [Suggestion(a.name, "name", "action", a.doc) for a in scope.game.actions.values()]
    if re.search(r"\b(can|legal)\(\s*$", before):
        actions = scope.game.actions.values()
        return [Suggestion(each.name, "name", "action", each.doc) for each in actions if each.place]
    if found := _COMPARED.search(before):
        type_ = type_of(_last_operand(before[: found.start()]), scope)
        if type_ and type_.choices:
            return [Suggestion(word, "word") for word in type_.choices]
    return list(_names(scope))


def opinions(scope: Scope) -> list[Suggestion]:
    known = outlines(scope).values()
    return [Suggestion(each.name, "name", " to ".join(each.poles)) for each in known]


def poles(opinion: str, scope: Scope) -> list[Suggestion]:
    outline = outlines(scope).get(opinion)
    ends = zip(outline.poles if outline else (), ("low end", "high end"), strict=False)
    return [Suggestion(pole, "word", end) for pole, end in ends]


def _names(scope: Scope) -> Iterator[Suggestion]:
    hidden = {"event": scope.event is None, "shared": not scope.shared}
    for name in dict.fromkeys([*scope.names(), *["refusal"] * bool(scope.game.refusals)]):
        if "." in name or hidden.get(name):
            continue
        fact, type_ = scope.game.schema.get(name), type_of(name, scope)
        is_own = name in scope.variables or name in scope.parameters or name in scope.outputs
        doc = "" if is_own else (fact and fact.doc) or _BUILT_IN.get(name, "")
        if not is_own and (define := scope.defines.get(name)) and not define.parameters:
            is_own, doc = True, f"`{define}`"
        is_group = not is_own and (type_ is None or type_.kind == "group")
        detail = "parameter" if name in scope.parameters else "" if is_group else str(type_ or "")
        yield Suggestion(name, "variable" if is_own else "fact", detail, doc, "." * is_group)
    game = scope.game
    lacking = {"tile": not game.tile, "sees": not game.sight, "walk": not game.walking}
    for name, define in scope.defines.items():
        if define.parameters:
            yield Suggestion(name, "function", define.usage, f"`{define}`", "(")
    for name, function in sorted(scope.functions.items()):
        usage, _, doc = prose(function).partition(": ")
        if not lacking.get(name):
            yield Suggestion(name, "function", usage, doc, "(")
    yield from (Suggestion(word, "word") for word in ("true", "false", "none"))


def _members(owner: str, scope: Scope) -> list[Suggestion]:
    known: dict[str, Any] = {}
    try:
        compile_expression(Scalar.at(NOWHERE, f"({owner}.{CARET})"), None, scope)
    except UnknownMember as unknown:
        known = dict(unknown.known)
    except Mistake:
        pass
    dotted = (name.partition(".") for name in scope.bound)
    known |= {member: None for name, _, member in dotted if name == owner and member}
    found = []
    for name, member in known.items():
        type_: Type | None = type_of(f"{owner}.{name}", scope)
        after = "." * bool(type_ and type_.kind == "group")
        found.append(Suggestion(name, "fact", str(type_ or ""), getattr(member, "doc", ""), after))
    return found


def _last_operand(text: str) -> str:
    """The name, call or index that `text` ends with."""
    start, depth = len(text), 0
    while start:
        letter = text[start - 1]
        depth += (letter in ")]") - (letter in "([")
        if depth < 0 or not (depth or letter.isalnum() or letter in "._(["):
            break
        start -= 1
    return text[start:]
