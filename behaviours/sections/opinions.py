"""The `opinions` section."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import model_validator

from ...engine.expressions import Expression, Number, Scope, Share
from ...engine.expressions.fields import AsWritten, read_key
from ...engine.expressions.parse import quantity
from ...engine.reading import (
    Declaration,
    Document,
    Holds,
    Items,
    Mistake,
    Report,
    Scalar,
    validate,
)
from ...engine.reading.declaration import describe
from ...engine.reading.document import folded
from ...engine.reading.mistakes import attempt
from ...engine.tree.events import OnEvent, event_scope
from ...learners import LearningError, OpinionSettings
from . import opinion_names


class Observation(OnEvent):
    """`change` adds to the opinion; `toward` moves it the share `rate` of the way."""

    change: Number | None = None
    """Added to the opinion."""
    toward: Number | None = None
    """The value to move toward."""
    rate: Share | None = None
    """The share of the way to move."""
    note: str = ""
    """The cause shown for the change, in place of the event's name."""

    @model_validator(mode="after")
    def _moves_one_way(self) -> Observation:
        if (self.change is None) == (self.toward is None):
            raise Mistake("a rule has either 'change' or 'toward'", "give one of them")
        if (self.toward is None) != (self.rate is None):
            raise Mistake("'toward' and 'rate' go together", "write 'toward: 2' with 'rate: 0.1'")
        return self


class WrittenOpinion(Declaration):
    """A number from 0 to 2, with a pole at each end, that says what the player is like.

    ```yaml
    game: towers
    opinions:
      care:
        poles: [reckless, cautious]
        observe:
          - {event: player_heals, toward: 2 * event.health, rate: 0.05}
    ```
    """

    poles: tuple[str, str]
    """The names of the low end and the high end."""
    start: Annotated[AsWritten, Holds("pole")] = None
    """Its first value (1), or a pole to start at."""
    min: float = 0
    """Its floor."""
    max: float = 2
    """Its ceiling."""
    default: Annotated[str | None, Holds("pole")] = None
    """The pole that it leans to at exactly 1, before any change (the first)."""
    ask: str = ""
    """The question that teaches it."""
    answers: tuple[str, str] | None = None
    """The answers to `ask`, low pole first."""
    per: AsWritten = None
    """Keep a separate value for each of these, such as `me.name` or `event.enemy`."""
    observe: Annotated[AsWritten, Holds(like=list[Observation])] = None
    """Rules that move it when an event happens."""
    note: str = ""


@dataclass(frozen=True)
class OpinionDeclaration:
    """Each rule comes with the key that it changes, if the opinion has `per`.

    `own_key` is the key that a reader means when it gives none; there is none if `per` depends
    on the event. A `personal` opinion is observed once for each companion.
    """

    settings: OpinionSettings
    ask: str
    """The question that teaches it."""
    answers: tuple[str, str]
    """The answers to `ask`, low pole first."""
    rules: tuple[tuple[Observation, Expression | None], ...]
    own_key: Expression | None
    is_keyed: bool
    is_personal: bool


class OpinionsSection:
    """What the party makes of the player."""

    key = "opinions"
    entry: Any = WrittenOpinion
    noun = "an opinion"

    def announce(self, entries: Mapping[Scalar, Document], scope: Scope) -> None:
        opinion_names.announce(entries, scope)

    def read(
        self, name: Scalar, entry: Document, scope: Scope, report: Report
    ) -> OpinionDeclaration | None:
        outline, errors = opinion_names.outlines(scope)[name], report.error_count
        keys = folded(entry)
        per, observe = keys.get("per"), keys.get("observe")
        if per is not None and re.search(r"\bopinion\.|\bleans\b", outline.per, re.IGNORECASE):
            report.error(per.spot, "cycle", "'per' can't read an opinion", "use a fact or an event")
            per = None
        rules, is_personal = [], bool(re.search(r"\bme\.", outline.per))
        for written in observe if isinstance(observe, Items) else filter(None, [observe]):
            inside = event_scope(written, scope)
            rule = validate(Observation, written, report, inside)
            key = None if per is None else attempt(report, per.spot, read_key, per, inside)
            rules.append((rule, key))
            if rule and not is_personal:
                _refuse_companion_names(rule, report)
        own_key = None
        if per is not None and not outline.depends_on_event:
            own_key = attempt(report, per.spot, read_key, per, scope)
        declared = validate(WrittenOpinion, entry, report, scope)
        settings = declared and attempt(report, entry.spot, _settings, declared, keys)
        if declared is None or settings is None or report.error_count > errors:
            return None
        if not rules and not declared.ask and settings.min < settings.max:
            message = f"nothing teaches or observes the opinion '{name}', so it never moves"
            report.warn(name.spot, "idle-opinion", message, "add 'observe' or 'ask'")
        answers = declared.answers or declared.poles
        return OpinionDeclaration(
            settings, declared.ask, answers, tuple(rules), own_key, per is not None, is_personal
        )


def _refuse_companion_names(rule: Observation, report: Report) -> None:
    for expression in filter(None, (rule.if_, rule.change, rule.toward, rule.rate)):
        for name in sorted(expression.reads & {"me.name", "me.index"}):
            message = f"the whole party holds this opinion, so '{name}' has no value here"
            hint = "add 'per: me.name' to give each companion its own"
            report.error(expression.spot, "no-companion", message, hint)


def _start(declared: WrittenOpinion) -> float:
    written = declared.start
    if written is None:
        return max(declared.min, min(declared.max, 1))
    if written in declared.poles:
        return (declared.min, declared.max)[declared.poles.index(written)]
    number = quantity(written) if isinstance(written, Scalar) else None
    if number is None or number[1]:
        hint = f"give 0 to 2, {declared.poles[0]} or {declared.poles[1]}"
        raise Mistake(f"an opinion can't start at {describe(written)}", hint, written.spot)
    return number[0]


def _settings(declared: WrittenOpinion, keys: Mapping[str, Document]) -> OpinionSettings:
    start = _start(declared)
    try:
        return OpinionSettings(declared.poles, start, declared.min, declared.max, declared.default)
    except LearningError as error:
        culprit = keys.get(error.cause.split()[0], keys["poles"])
        raise Mistake(error.cause, "change this value", culprit.spot, "range") from None
