"""The keys of a test file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from ...behaviours.learning.abilities import Without
from ...behaviours.sections.fields import ActionNames, FixedShare
from ...engine.expressions import reads
from ...engine.expressions.events import event_fields
from ...engine.reading import Declaration, Entries, Holds, Mistake, Spot, Word, fold
from ...engine.reading.mistakes import Mistakes
from ...games.kit.level import MAX_COMPANIONS
from .endings import AtEnd
from .facts import Facts, Settings, read_settings
from .signs import Sign
from .tiles import Targets, Tiles
from .values import Opinions, Seeds, Text, Ticks, Variables, Where

TEST_FORMAT = 1
MAX_TIMES = 1000


class Located(Declaration):
    """It remembers where it and each of its keys were written."""

    _written: Entries = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _locate(cls, written: Any, validate: Any) -> Any:
        if not isinstance(written, Entries):
            raise Mistake("expected 'key: value' lines here", cls._hint())
        declared = validate(written)
        declared._written = written
        declared._check()
        return declared

    @classmethod
    def _hint(cls) -> str:
        return "start with 'name: ...'"

    def _check(self) -> None:
        """Raises `Mistake` if its keys don't go together."""

    def spot(self, key: str = "") -> Spot:
        keys = (each.spot for each in self._written if fold(each) == fold(key))
        return next(keys, self._written.spot)

    def has(self, key: str) -> bool:
        return any(fold(each) == fold(key) for each in self._written)


class Expectation(Located):
    """One line of a list. It has one main key, and the keys that go with that."""

    MAIN_KEYS: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    expect: Sign | None = None
    within: Ticks | None = None
    never: Sign | None = None
    always: Sign | None = None
    for_: Ticks | None = Field(None, alias="for")

    @property
    def kind(self) -> str:
        return next(key for key in self.MAIN_KEYS if self.has(key))

    @classmethod
    def _hint(cls) -> str:
        return f"start it with one of: {', '.join(cls.MAIN_KEYS)}"

    def _check(self) -> None:
        main = sorted(filter(self.has, self.MAIN_KEYS), key=lambda key: self.spot(key).line)
        if not main:
            raise Mistake("this line does not say what to do", self._hint())
        if len(main) > 1:
            message = f"'{main[0]}' and '{main[1]}' can't be in one entry"
            raise Mistake(message, f"put '- ' before '{main[1]}'", self.spot(main[1]))
        for key in filter(self.has, self.keys().values()):
            if key != main[0] and key not in self.MAIN_KEYS[main[0]]:
                fitting = " or ".join(f"'{each}'" for each in self.MAIN_KEYS[main[0]])
                hint = f"use {fitting}" if fitting else "remove it"
                raise Mistake(f"'{key}' does not go with '{main[0]}'", hint, self.spot(key))


class Step(Expectation):
    MAIN_KEYS = {  # noqa: RUF012
        "facts": (),
        "tiles": (),
        "opinions": (),
        "event": ("with", "times"),
        "player_does": ("at", "times", "ago", "for"),
        "answer": (),
        "correct": (),
        "order": ("at", "to"),
        "impossible": ("refusal",),
        "wait": (),
        "expect": ("within",),
        "never": ("for",),
        "always": ("for",),
    }

    facts: Facts = Field(default_factory=Settings)
    tiles: Tiles = Field(default_factory=list)
    opinions: Opinions = Field(default_factory=dict)
    event: Annotated[
        str, reads(lambda name, scope: scope.pick(name, "event", scope.game.events))
    ] = ""
    with_: Settings = Field(default_factory=Settings, alias="with")
    player_does: ActionNames = ()
    at: Where = None
    ago: Ticks = 0
    times: int = Field(1, ge=1, le=MAX_TIMES)
    answer: Annotated[Literal["yes", "not_now", "never"], Word] = "yes"
    correct: Text | None = None
    order: Annotated[
        str, reads(lambda name, scope: scope.pick(name, "order", scope.sections["orders"]))
    ] = ""
    to: Text | None = None
    impossible: ActionNames = ()
    refusal: Annotated[
        str | None, reads(lambda word, scope: str(scope.pick(word, "refusal", scope.game.refusals)))
    ] = None
    wait: Ticks = 0

    @field_validator("with_", mode="plain")
    @classmethod
    def _event_fields(cls, written: Any, info: ValidationInfo) -> Settings:
        event = info.context.game.events.get(info.data.get("event"))  # pyright: ignore[reportOptionalMemberAccess]
        return read_settings(written, event_fields(event), "field") if event else Settings()

    def _check(self) -> None:
        super()._check()
        if self.kind in ("never", "always") and self.for_ is None:
            raise Mistake(f"'{self.kind}' needs a length of time", "add 'for: 5s' below it")
        if self.kind == "player_does" and not self.player_does:
            raise Mistake("'player_does' needs an action", "name one, or a list of them")


class MatchCheck(Expectation):
    MAIN_KEYS = {  # noqa: RUF012
        "expect": ("within", "in_seeds"),
        "never": ("for", "in_seeds"),
        "always": ("for", "in_seeds"),
        "at_end": ("in_seeds",),
    }

    at_end: AtEnd | None = None
    in_seeds: FixedShare = 1

    def _check(self) -> None:
        super()._check()
        if self.in_seeds == 0:
            hint = "give a share above 0, or use 'never'"
            raise Mistake("with 0% this could not fail", hint, self.spot("in_seeds"))


class Case(Located):
    """One test. With `steps` it is scripted, and with `checks` it is played."""

    name: Text
    note: str = ""
    level: Text | None = None
    seeds: Seeds = (0,)
    companions: int | None = Field(None, ge=1, le=MAX_COMPANIONS)
    opinions: Opinions = Field(default_factory=dict)
    variables: Variables = Field(default_factory=dict)
    history: Text | None = None
    without: Without = ()

    facts: Facts = Field(default_factory=Settings)
    tiles: Tiles = Field(default_factory=list)
    targets: Targets = Field(default_factory=dict)
    jobs_take: Ticks | None = None
    steps: list[Step] = Field(default_factory=list)

    player: Text | None = None
    seconds: Ticks | None = None
    checks: list[MatchCheck] = Field(default_factory=list)

    def _check(self) -> None:
        if bool(self.steps) == bool(self.checks):
            hint = "give 'steps' to script it with no game, or 'checks' to play a level"
            raise Mistake("a test has either 'steps' or 'checks'", hint)
        misfits = (
            ("player", "seconds") if self.steps else ("facts", "tiles", "targets", "jobs_take")
        )
        for key in filter(self.has, misfits):
            message = f"'{key}' is for a test with '{'checks' if self.steps else 'steps'}'"
            raise Mistake(message, "remove it", self.spot(key))
        if any(about is not None for _, about in self.opinions):
            hint = "set one of its values in a step: '- opinions: ...'"
            raise Mistake("an opinion starts at one value for all", hint, self.spot("opinions"))
        if "opinions" in self.without and any(step.opinions for step in self.steps):
            message, hint = "without opinions, no step can move one", "set them beside 'name'"
            raise Mistake(message, hint, self.spot("without"))
        if self.steps and not any(step.expect or step.never or step.always for step in self.steps):
            hint = "add a step with 'expect', 'never' or 'always'"
            raise Mistake("this test expects nothing, so it could not fail", hint)


class Suite(Declaration):
    """A whole file. `format` and `tree` have been read before it is checked."""

    format: str = ""
    tree: Annotated[str, Holds("file")] = ""
    description: str = ""
    facts: Facts = Field(default_factory=Settings)
    tests: list[Case]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if not self.tests:
            raise Mistake("this file has no tests", "add one under 'tests'")
        names = [case.name for case in self.tests]
        repeats = [name for index, name in enumerate(names) if name in names[:index]]
        if repeats:
            raise Mistakes(
                [Mistake(f"two tests are called '{n}'", "rename one", n.spot) for n in repeats]
            )
        return self
