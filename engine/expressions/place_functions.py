"""The functions that ask about places: shapes of tiles, and what the game says of them."""

from __future__ import annotations

import ast

from ..contract.facts import BOOLEAN, NUMBER, PLACE, Type
from ..reading import Mistake, Scalar, did_you_mean
from .compiler import Compiler
from .expression import Term
from .functions import Function, name_of, wrong_count

# In `Tree.used`, if companions must keep track of headings.
HEADING = ("function", "heading")
_PLACES = Type("list", item=PLACE)
_ACTION = Type("text")
_LACKS = "use 'distance', or have the game supply it; see 'Places' in the manual"


def _asks(doc: str, pattern: str, takes: tuple[Type, ...], gives: Type | None) -> Function:
    """With no `gives`, the result is the game's facts about a place."""
    usage = doc.partition(":")[0]

    def translate(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        game, name = compiler.scope.game, usage.partition("(")[0]
        supplied = {"tile": game.tile, "sees": game.sight, "walk": game.walking}
        if not supplied.get(name, True):
            raise Mistake(f"{game.name} does not supply '{name}'", _LACKS, code="not-supplied")
        if len(arguments) != len(takes):
            raise wrong_count(usage, arguments)
        terms = [
            _action(compiler, node) if type_ is _ACTION else compiler.term(node, type_)
            for node, type_ in zip(arguments, takes, strict=True)
        ]
        compiler.is_constant = False
        compiler.is_costly |= gives is _PLACES
        result = gives or Type("group", fields=dict(game.place_facts))
        return compiler.apply(pattern, terms, result, certain=gives is _PLACES)

    translate.__doc__ = doc
    return translate


def _action(compiler: Compiler, node: ast.expr) -> Term:
    scope = compiler.scope
    placed = [name for name, action in scope.game.actions.items() if action.place]
    if isinstance(node, ast.Name) and node.id not in scope.parameters:
        if node.id in placed:
            return Term(repr(node.id), _ACTION, False)
        if node.id in scope.game.actions:
            raise compiler.mistake(node, f"'{node.id}' does not happen at a place", "remove this")
        if compiler.is_bare_word(node):
            hint = did_you_mean(node.id, placed) or f"{scope.game.name} has none"
            raise compiler.mistake(node, f"unknown action '{node.id}'", hint, "unknown-name")
    return compiler.term(node, Type("text", choices=tuple(placed)))


def _heading(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """heading(me) or heading(player): The way that it last moved, as a step of length 1."""
    if len(arguments) != 1:
        raise wrong_count("heading(me) or heading(player)", arguments)
    who = compiler.scope.follow(Scalar(compiler.show(arguments[0])))[0]
    if who not in ("me", "player"):
        hint = "for any other, keep its last place in a variable, and use 'direction'"
        raise compiler.mistake(arguments[0], "only 'me' and 'player' have a heading", hint)
    compiler.is_constant = False
    compiler.scope.used.add(HEADING)
    return Term(f"c.heading({str(who)!r})", PLACE)


PLACE_FUNCTIONS = {
    name_of(function): function
    for function in (
        _heading,
        _asks(
            "around(centre, radius): The places within that distance, nearest first.",
            "c.ground.ring({}, 0, {})",
            (PLACE, NUMBER),
            _PLACES,
        ),
        _asks(
            "ring(centre, inner, outer): The places between those distances, nearest first.",
            "c.ground.ring({}, {}, {})",
            (PLACE, NUMBER, NUMBER),
            _PLACES,
        ),
        _asks(
            "line(a, b): The tiles from one place to the other, with both ends.",
            "c.ground.line({}, {})",
            (PLACE, PLACE),
            _PLACES,
        ),
        _asks("legal(action): Where it is legal now.", "c.ground.legal({})", (_ACTION,), _PLACES),
        _asks(
            "can(action, place): Whether the action is legal there now.",
            "c.ground.can({}, {})",
            (_ACTION, PLACE),
            BOOLEAN,
        ),
        _asks(
            "sees(a, b): Whether there is a line of sight.",
            "c.ground.sees({}, {})",
            (PLACE, PLACE),
            BOOLEAN,
        ),
        _asks(
            "walk(a, b): The length of the way; absent if there is none.",
            "c.ground.walk({}, {})",
            (PLACE, PLACE),
            NUMBER,
        ),
        _asks("tile(place): The game's facts about a place.", "c.ground.tile({})", (PLACE,), None),
    )
}
