"""The functions that tell a tree what the player does, and what they object to."""

from __future__ import annotations

import ast
from collections.abc import Callable

from ...engine.contract.facts import BOOLEAN, NUMBER, PLACE, Type
from ...engine.expressions import Scope, Term
from ...engine.expressions.compiler import Compiler
from ...engine.expressions.functions import wrong_count
from ...engine.reading import Scalar

_EXPECTED = "c.services.expected"


def _word(compiler: Compiler, node: ast.expr) -> Scalar:
    word = str(node.value) if isinstance(node, ast.Constant) else compiler.show(node)
    return Scalar.at(compiler.spot(node), word)


def _action(compiler: Compiler, node: ast.expr) -> Term:
    """An action's name comes before a fact of that name. Any text may stand for one."""
    scope, word = compiler.scope, _word(compiler, node)
    compiler.is_constant = False
    is_action = word in scope.game.actions and word not in (*scope.parameters, *scope.bound)
    type_ = Type("text", choices=tuple(scope.game.actions))
    if is_action or compiler.is_bare_word(node):
        return Term(repr(str(scope.pick(word, "action", scope.game.actions))), type_, False)
    return compiler.term(node, type_)


def _share(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """player_share(action): Its share of the player's last 20 actions."""
    if len(arguments) != 1:
        raise wrong_count("player_share(action)", arguments)
    return compiler.apply(f"{_EXPECTED}.share({{}})", [_action(compiler, arguments[0])], NUMBER)


def _last(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """player_last(action): The seconds since the player did it; absent if never."""
    if len(arguments) != 1:
        raise wrong_count("player_last(action)", arguments)
    action = _action(compiler, arguments[0])
    return compiler.apply(f"{_EXPECTED}.since({{}})", [action], NUMBER, certain=False)


def _corrections(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """corrections(action): How often the player has corrected it, or any, in two minutes."""
    if len(arguments) > 1:
        raise wrong_count("corrections(action) or corrections()", arguments)
    if not arguments:
        compiler.is_constant = False
        return Term("c.services.corrections.count()", NUMBER, False)
    action = _action(compiler, arguments[0])
    return compiler.apply("c.services.corrections.count({})", [action], NUMBER)


def _allowed(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """allowed(action, place): Whether it is free of bans, corrections and late failures there."""
    if len(arguments) not in (1, 2):
        raise wrong_count("allowed(action) or allowed(action, place)", arguments)
    terms = [
        _action(compiler, arguments[0]),
        *(compiler.term(each, PLACE) for each in arguments[1:]),
    ]
    return compiler.apply(f"c.services.allows({', '.join(['{}'] * len(terms))})", terms, BOOLEAN)


def announce(scope: Scope, classifier: Callable[[Scalar, Scope], str]) -> None:
    def next_(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        """player_next(classifier, action): The chance that this is the player's next action."""
        if len(arguments) != 2:
            raise wrong_count("player_next(classifier, action)", arguments)
        name = classifier(_word(compiler, arguments[0]), compiler.scope)
        action = _action(compiler, arguments[1])
        compiler.scope.used.add(("function", "player_next"))
        return compiler.apply(f"c.player_next({name!r}, {{}})", [action], NUMBER, certain=False)

    scope.functions.update(player_next=next_, player_share=_share, player_last=_last)
    scope.functions.update(corrections=_corrections, allowed=_allowed)
