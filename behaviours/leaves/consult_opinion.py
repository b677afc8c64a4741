from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator, model_validator

from ...engine.expressions import Key, Number, plain, reads
from ...engine.nodes import SUCCESS, Guard, Status
from ...engine.nodes.outlook import TEST
from ...engine.reading import Declaration, Holds, Mistake
from ...engine.shortcuts import Provisos
from ..sections.opinion_names import outlines
from .leaf import Leaf

_OpinionName = Annotated[
    str, reads(lambda written, scope: str(scope.pick(written, "opinion", outlines(scope))))
]


_Pole = Annotated[Any, reads(lambda written, scope: scope.follow(written)[0]), Holds("pole")]


class ConsultOpinion(Leaf, Guard):  # pyright: ignore[reportIncompatibleVariableOverride]
    """Succeeds if the opinion leans to the pole in `is`, or is `above` or `below` a number.

    With `chance: true` it succeeds with probability value / 2, and keeps its roll for a second.
    `about` picks the value of an opinion that has `per`.

    ```yaml
    opinions:
      leader: {poles: [follow, lead], ask: "Shall I go first?"}
    tree:
      consult_opinion: leader
      is: lead
    ```
    """

    key = "consult_opinion"
    outlook = TEST
    lasting_state = ("_roll", "_next_roll")
    _roll = 0.0
    _next_roll = 0

    class Params(Declaration):
        consult_opinion: _OpinionName
        is_: _Pole = Field(None, alias="is")
        """The pole that it must lean to."""
        above: Number | None = None
        """The value must be above this."""
        below: Number | None = None
        """The value must be below this."""
        chance: bool = False
        """Succeed with probability value / 2."""
        about: Key | None = None
        """Which value, for an opinion with `per`."""

        @field_validator("is_")
        @classmethod
        def _is_a_pole(cls, pole: Any, info: ValidationInfo) -> str:
            name = info.data.get("consult_opinion")
            return outlines(info.context)[name].check_pole(str(pole)) if name else ""  # pyright: ignore[reportArgumentType]

        @model_validator(mode="after")
        def _asks_one_thing(self, info: ValidationInfo) -> Any:
            outline = outlines(info.context)[self.consult_opinion]  # pyright: ignore[reportArgumentType]
            if sum(map(bool, (self.is_, self.above, self.below, self.chance))) != 1:
                hint = f"for example 'is: {(outline.poles or ['...'])[-1]}', or 'above: 1.2'"
                raise Mistake("give one of 'is', 'above', 'below' or 'chance: true'", hint)
            outline.check_key(self.about is not None, "'about: ...'")
            return self

    def update(self) -> Status:
        agent, params, name = self.context, self.params, self.params.consult_opinion
        self.held = None
        about = () if params.about is None else (self.value(params.about),)
        self.held = self._holds(*about)
        if self.held is None:
            return self.fail(f"'{params.above or params.below}' is absent")
        if self.witness(self.held):
            return SUCCESS
        if params.is_:
            return self.fail(f"{name} leans to {agent.pole(name, *about)}")
        if params.chance:
            return self.fail(f"the roll went against {name}")
        side = "above" if params.above else "below"
        return self.fail(f"{name} is not {side} {params.above or params.below}")

    def _holds(self, *about: Any) -> bool | None:
        agent, params, name = self.context, self.params, self.params.consult_opinion
        if params.is_:
            return agent.pole(name, *about) == params.is_
        value = agent.opinion(name, *about)
        assert value is not None  # it is absent only if `about` is
        if params.chance:
            if agent.clock.tick >= self._next_roll:
                self._roll, self._next_roll = agent.rng.random(), agent.clock.after(1)
            return self._roll < value / 2
        limit = (params.above or params.below).evaluate(agent)
        return None if limit is None else bool(value > limit if params.above else value < limit)

    def repeats_if(self) -> Provisos:
        bound = self.params.above or self.params.below
        varies = self.params.about is not None or (bound and bound.is_random)
        return None if self.held is None or varies else [(self._is_as_before, True)]

    def _is_as_before(self) -> bool:
        return self._holds() is self.held

    def sample(self) -> dict[str, Any]:
        agent, params, name = self.context, self.params, self.params.consult_opinion
        about = () if params.about is None else (params.about,)
        values: dict[str, Any] = {}
        if not any(each.is_random for each in about):
            values[f"opinion.{name}"] = agent.opinion(
                name, *(each.evaluate(agent) for each in about)
            )
        if params.chance:
            values["roll"] = self._roll
        bound = params.above or params.below
        if bound and not (bound.is_constant or bound.is_random):
            values[bound.text] = plain(bound.evaluate(agent))
        for expression in filter(None, (params.about, bound)):
            values |= expression.sample(agent)
        return values
