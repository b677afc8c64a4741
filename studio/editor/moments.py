"""The value of an expression at one tick of the last run. A trace holds only what the tree read,
so the match is played again as far as that tick."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable
from random import Random
from typing import Any

from ...engine.expressions import Expression, Fault, Scope, compile_expression, plain
from ...engine.expressions.template import read_template
from ...engine.nodes import Subtree
from ...engine.reading import Mistake, Report, Scalar
from ...engine.reading.words import shortened
from ...engine.tree import Tree
from ...engine.tree.subtrees import bind
from ...games.kit.match import Match, Setup
from ..assist.slots import NOWHERE
from ..output import shown

_LONGEST = 60


class Moments:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._run: Callable[[], Setup] | None = None
        # The match that is being played again, and the run that it is of.
        self._match: Match | None = None
        self._played: Callable[[], Setup] | None = None
        self._wanted = 0

    def follow(self, run: Callable[[], Setup] | None) -> None:
        """`run` gives the setup of the match that the page shows, afresh each time."""
        self._run = run

    def value(
        self, text: str, is_speech: bool, scope: Scope, path: str | None, name: str, tick: int
    ) -> dict[str, Any] | None:
        """`path` is that of the node it is in. There is none for what is fixed, or has a value
        only while its node runs, or if a question about another tick has overtaken this."""
        self._wanted = tick
        if (run := self._run) is None:
            return None
        with self._lock:
            match = self._match
            if match is None or self._played is not run or match.ticks > tick + 1:
                if match:
                    match.close()
                match = self._match = Match(run(), headless=True)
                self._played = run
            parts = _compiled(text, is_speech, _scope_of(path, match.setup.tree, scope))
            while parts and match.ticks <= tick and not match.over and tick == self._wanted:
                match.step()
            agent = next((each for each in match.runtime.agents if each.name == name), None)
            if not parts or agent is None or tick != self._wanted:
                return None
            return _evaluated(parts, agent)


def _scope_of(path: str | None, tree: Tree, scope: Scope) -> Scope:
    """With the arguments of each subtree on the way to that node."""
    for spec in tree.nodes():
        if spec.type is Subtree and path and path.startswith(f"{spec.path}/"):
            definition = scope.sections["subtrees"].get(spec.params.subtree)
            scope = bind(definition, spec, scope, Report()) if definition else scope
            for parameter in scope.parameters.values():
                parameter.fixed = None
    return scope


def _compiled(text: str, is_speech: bool, scope: Scope) -> list[str | Expression]:
    written = Scalar.at(NOWHERE, text)
    try:
        parts = (
            read_template(written, scope).parts
            if is_speech
            else [compile_expression(written, None, scope)]
        )
    except Mistake:
        return []
    expressions = [each for each in parts if isinstance(each, Expression)]
    needs_plan = any("c.plan" in each.term.code for each in expressions)
    return [] if needs_plan or all(each.is_constant for each in expressions) else list(parts)


def _evaluated(parts: list[str | Expression], agent: Any) -> dict[str, Any] | None:
    # A copy with dice of its own, so that asking changes nothing in the match.
    view = copy.copy(agent)
    view.rng, view.facts, view.work, view.once = Random(0), agent.body.facts, 0, {}
    try:
        words = [each if isinstance(each, str) else _word(each.evaluate(view)) for each in parts]
        expressions = (each for each in parts if isinstance(each, Expression))
        reads = {
            k: v for each in expressions for k, v in each.sample(view).items() if k != each.text
        }
    except Fault as fault:
        return {"value": fault.message, "reads": []}
    except KeyError:
        return None  # it names something that was declared after this run
    return {"value": "".join(words), "reads": [f"{k} = {_word(v)}" for k, v in reads.items()]}


def _word(value: Any) -> str:
    return shortened(shown(plain(value)), _LONGEST)
