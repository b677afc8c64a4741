"""Translates names: facts, variables, parameters and the built-in namespaces."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace

from ..contract.facts import BOOLEAN, ENTITY, NONE, NUMBER, PLACE, TEXT, Fact, Type, walk
from ..contract.game import Game
from ..reading import Mistake, did_you_mean
from .arguments import argument
from .compiler import Compiler
from .defines import given, use
from .expression import Term
from .lists import cut
from .scope import Given, Member, Scope
from .types import ANY_LIST, called

_LITERALS = {
    "true": Term("True", BOOLEAN, False),
    "false": Term("False", BOOLEAN, False),
    "none": Term("None", NONE),
}
_YES_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_NOT_NAMES = {
    "null": "write 'none', or test for a value with 'known(x)'",
    "nil": "write 'none', or test for a value with 'known(x)'",
    "once": "to run a node only once, give it 'cooldown: forever'",
    "it": "'it' has a value only in the 'where' and 'score' of 'find' and 'pick_location'",
    "state": "'state' has a value only inside 'states'",
    "order": "declare the player's orders under 'orders'",
    "refusal": "this game declares no words for its refusals",
    "forever": "only 'repeat', 'retry' and 'cooldown' take 'forever'",
}
_OWN = {"name": Term("c.name", TEXT), "index": Term("c.index", NUMBER)}
# `it` in a `pick_location`: a place that a learner has judged, and that may be an entity's.
OFFERED = Type("place")
JUDGEMENTS = ("likeness", "wanted", "welcome")
_TILE = ("apply", "c.ground.tile({})")
_AXES = {"x": "{}[0]", "y": "{}[1]", "z": "place_of({}).z"}


def name(compiler: Compiler, node: ast.Name, expected: Type | None) -> Term:
    scope, word = compiler.scope, node.id
    if word in scope.bound:
        compiler.is_constant = False
        compiler.bound_reads.append(scope.bound[word].code)
        return scope.bound[word]
    if word.lower() in _LITERALS:
        return _LITERALS[word.lower()]
    if word in scope.parameters:
        parameter = scope.parameters[word]
        if isinstance(parameter, Given):
            return given(compiler, parameter, expected)
        return argument(compiler, node, expected)
    if expected and (scope.is_word(word) or _is_choice(word, expected, scope)):
        if expected.kind == "text":
            return compiler.text(word, expected)
        if expected.kind == "boolean" and word.lower() in _YES_NO:
            return _LITERALS[_YES_NO[word.lower()]]
    if word not in scope.outputs and (define := scope.define(word, compiler.source)):
        return use(compiler, define, node, expected)
    compiler.is_constant = False
    return _value(compiler, word)


def _is_choice(word: str, expected: Type, scope: Scope) -> bool:
    """In `refusal == gold`, a fact or a variable called `gold` is meant only if it is text."""
    named = scope.outputs.get(word, (None, None))[1] or scope.variables.get(word)
    named = named or scope.game.schema.get(word)
    return word in expected.choices and not (named and named.type.kind == "text")


def _value(compiler: Compiler, word: str) -> Term:
    scope = compiler.scope
    compiler.uses.add(word)
    if word in scope.outputs:
        key, output = scope.outputs[word]
        return Term(f"c.locals.get({key!r})", output.known_type())
    if variable := scope.variable(word, compiler.source):
        scope.used.add(("variable", word))
        return Term(f"c.variables[{word!r}]", variable.known_type())
    if word == "time":
        return Term("c.time", NUMBER, False)
    if (word in scope.namespaces or word == "me") and word not in scope.game.schema:
        raise Mistake(f"'{word}' has no value of its own", f"write '{word}.NAME'")
    if word in scope.game.schema:
        scope.used.add(("fact", word))
        return Term.of_fact(f"c.facts.{word}", scope.game.schema[word].type)
    if word == "refusal" and scope.game.refusals:
        return Term("c.refusal", Type("text", choices=tuple(scope.game.refusals)))
    raise _unknown(word, scope)


def _unknown(word: str, scope: Scope) -> Mistake:
    nested = (name for name, _ in walk(scope.game.schema) if name.endswith(f".{word}"))
    meant = next(nested, None)
    if word in scope.sections.get("opinions", ()):
        meant = f"opinion.{word}"
    elif word in scope.shared:
        meant = f"shared.{word}"
    elif word in scope.functions or word in scope.defines:
        meant = meant or f"{word}(...)"
    otherwise = f"declare it under 'variables', or see 'pardner list {scope.game.name}'"
    if not scope.game.schema:
        otherwise = "declare it under 'variables'; for a game's facts, say 'game: ...' at the top"
    hint = f"did you mean '{meant}'?" if meant else _NOT_NAMES.get(word.lower())
    hint = hint or did_you_mean(word, scope.names(), otherwise)
    return Mistake(f"unknown name '{word}'", hint, code="unknown-name")


def attribute(compiler: Compiler, node: ast.Attribute, expected: Type | None) -> Term:
    scope, member = compiler.scope, node.attr
    if (dotted := compiler.show(node)) in scope.bound:
        return name(compiler, ast.Name(dotted), expected)
    if namespace := _namespace(compiler, node):
        compiler.uses.add(dotted)
        return namespace(Member(member, expected, scope, compiler.spot(node)))
    if compiler.show(node.value) in ("level.places", "level.routes") and member not in _AXES:
        hint = f"write 'level.{member}'"
        raise Mistake(f"unknown name '{compiler.show(node)}'", hint, code="unknown-name")
    is_me = isinstance(node.value, ast.Name) and node.value.id == "me"
    if is_me and (member in _OWN or "me" not in scope.game.schema):
        compiler.is_constant = False
        return _OWN[choose_member("me", member, _OWN)]
    was_used = (shown := compiler.show(node.value)) in compiler.uses
    owner = compiler.guess(node.value)
    if shown in compiler.uses and not was_used:
        compiler.uses.remove(shown)  # only this part of it is read
        compiler.uses.add(dotted)
    compiler.reads.pop(shown, None)
    if member in JUDGEMENTS and owner.type.kind == "place":
        if owner.type is not OFFERED:
            raise Mistake(f"only 'pick_location' has 'it.{member}'", "use that, with a learner")
        scope.used.add(("plan", member))
        judged = compiler.apply(f"c.likeness[{member!r}][{{}}]", [owner], NUMBER)
        return replace(judged, form=("judged", member))
    if owner.type is OFFERED and member not in _AXES:
        choose_member(
            shown, member, {**_AXES, **dict.fromkeys(JUDGEMENTS), **any_entity(scope.game)}
        )
        if member == "place":
            return owner
        owner = compiler.apply("getattr({}, 'entity', None)", [owner], ENTITY, certain=False)
    if owner.type.kind == "place":
        return compiler.apply(_AXES[choose_member(shown, member, _AXES)], [owner], NUMBER)
    if owner.type.kind not in ("entity", "group"):
        message = f"'{shown}' is {called(owner.type)}, so it has no '{member}'"
        raise Mistake(message, f"remove '.{member}'", code="wrong-type")
    fields = owner.type.fields or any_entity(scope.game)
    fact = fields[choose_member(shown, member, {**fields, **(_OWN if is_me else {})})]
    scope.used.add(("member", member))
    # An entity in a variable or a mixed list may be of a class that lacks this fact.
    term = compiler.apply(f"getattr({{}}, {member!r}, None)", [owner], fact.type, certain=False)
    term = Term.of_fact(term.code, fact.type)
    return replace(term, form=("tile", member), parts=owner.parts) if owner.form == _TILE else term


def _namespace(compiler: Compiler, node: ast.expr) -> Callable[[Member], Term] | None:
    if not (isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)):
        return None
    scope, word = compiler.scope, node.value.id
    is_hidden = (
        word in scope.bound
        or word in scope.parameters
        or word in scope.outputs
        or scope.variable(word, compiler.source)
        or scope.define(word, compiler.source)
    )
    namespace = None if is_hidden else scope.namespaces.get(word)
    if namespace is not None:
        compiler.is_constant = False
        compiler.uses.add(word)
    return namespace


def any_entity(game: Game) -> dict[str, Fact]:
    types = (fact.type.item or fact.type for _, fact in walk(game.schema))
    entities = [each for each in types if each.kind == "entity"]
    facts = {name: fact for entity in entities for name, fact in entity.fields.items()}
    # The classes may list different choices for the same fact.
    return {"place": Fact(PLACE)} | {
        name: Fact(replace(fact.type, choices=())) if fact.type.choices else fact
        for name, fact in facts.items()
    }


class UnknownMember(Mistake):
    """`known` are the members that there are, which is how an editor learns them."""

    known: Mapping[str, object]


def choose_member(owner: str, member: str, known: Mapping[str, object]) -> str:
    if member not in known:
        hint = did_you_mean(member, known) or f"nothing is declared in '{owner}'"
        mistake = UnknownMember(f"unknown name '{owner}.{member}'", hint, code="unknown-name")
        mistake.known = known
        raise mistake
    return member


def subscript(compiler: Compiler, node: ast.Subscript, expected: Type | None) -> Term:
    owner, scope = node.value, compiler.scope
    if (
        isinstance(owner, ast.Attribute)
        and compiler.show(owner.value) in scope.keyed
        and (namespace := _namespace(compiler, owner))
    ):
        key = compiler.guess(node.slice, TEXT)
        return namespace(Member(owner.attr, expected, scope, compiler.spot(node), key))
    if isinstance(node.slice, ast.Slice):
        return cut(
            compiler,
            compiler.term(owner, expected if expected and expected.item else ANY_LIST),
            node.slice,
        )
    items, index = compiler.term(owner, ANY_LIST), compiler.term(node.slice, NUMBER)
    compiler.reads.pop(compiler.show(owner), None)
    return compiler.apply("item({}, {})", [items, index], items.type.item or NONE, certain=False)
