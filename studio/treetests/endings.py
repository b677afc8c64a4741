"""Conditions on how a match ended: its score, its metrics and what the companions got done."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from ...engine.contract import Game
from ...engine.contract.facts import NUMBER
from ...engine.expressions import Expression, Member, Scope, Term, reads
from ...engine.expressions.functions import FUNCTIONS
from ...engine.expressions.names import choose_member
from ...engine.reading import Document, Mistake, did_you_mean
from ...engine.reading.words import nearest
from .values import condition


@dataclass
class _Facts:
    score: float
    seconds: float
    outcome: str


_MATCH = Game("a match", _Facts)
_USUAL_OUTCOMES = ("won", "lost", "stopped")
_OUTCOME_TEST = re.compile(r"\boutcome ?[!=]= ?['\"]?(\w+)")


class _Metrics(dict[str, float]):
    """A game names its metrics only as it runs, so a wrong name can't be caught sooner."""

    def __missing__(self, name: str) -> float:
        raise ValueError(f"there is no metric '{name}' ({did_you_mean(name, self)})")


class Ending:
    """What an `at_end` expression reads, from the result of a match."""

    work = 0

    def __init__(self, result: Mapping[str, Any], watched: Container[str | None]) -> None:
        self.facts = _Facts(result["score"], result["seconds"], result["outcome"])
        self.time = result["seconds"]
        self.metrics = _Metrics(result["metrics"])
        done = (each["actions"] for each in result["companions"] if each["name"] in watched)
        self.actions = sum(map(Counter, done), Counter())


def _read(written: Document, subject: Scope) -> Expression:
    def actions(member: Member) -> Term:
        name = choose_member("actions", member.name, subject.game.actions)
        return Term(f"c.actions[{name!r}]", NUMBER, False)

    def metrics(member: Member) -> Term:
        return Term(f"c.metrics[{member.name!r}]", NUMBER)

    names = {"actions": actions, "metrics": metrics}
    try:
        expression = condition(written, Scope(_MATCH, namespaces=names, functions=dict(FUNCTIONS)))
        if any(name.startswith("me.") for name in expression.reads):
            raise Mistake("there is no 'me' at the end of a match", code="unknown-name")
    except Mistake as mistake:
        if mistake.code == "unknown-name" and not mistake.hint.startswith(("did you", "choose")):
            mistake.hint = "use score, seconds, outcome, metrics.NAME or actions.NAME"
        raise
    # A game may have outcomes of its own, so only a near miss of a usual one is refused.
    for word in _OUTCOME_TEST.findall(expression.text):
        if (meant := nearest(word, _USUAL_OUTCOMES)) not in (None, word):
            raise Mistake(f"unknown outcome '{word}'", f"did you mean '{meant}'?")
    return expression


AtEnd = Annotated[Expression, reads(_read)]
