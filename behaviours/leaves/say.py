from __future__ import annotations

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...engine.expressions import Key, Number, Scope, Seconds, Template, reads, spoken
from ...engine.expressions.template import read_template
from ...engine.nodes import SUCCESS, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration, Document, Items, Mistake
from ...engine.reading.mistakes import read_each
from ..party.speech import Line, note_silence
from .leaf import Leaf

_LEAST_SECONDS = 2
_LETTERS_READ_A_SECOND = 20


def _lines(written: Document, scope: Scope) -> Template | tuple[Template, ...]:
    given, callers = (
        scope.follow(written) if written in list(scope.parameters) else (written, scope)
    )
    if not isinstance(given, Items):
        return read_template(written, scope)
    if not given:
        raise Mistake("this list has no lines", "write 'say: [Hello, Howdy]'", code="empty")
    return tuple(read_each(given, lambda line: read_template(line, callers)))


class Say(Leaf):
    """Shows a speech bubble, and succeeds. Each `{expression}` is replaced by its value.

    From a list, the party uses every line before any repeats, and none twice running. With a list
    or any of the keys below, it takes turns: it stays silent while a line of no lower `priority` is
    being said, and cuts a lower one off. Of several companions with a line, the one who spoke
    longest ago says it. It succeeds even if it stays silent.

    ```yaml
    say: ["I am {me.name}.", Still here., All quiet.]
    topic: small_talk
    every: 30s
    ```
    """

    key = "say"
    outlook = CERTAIN

    class Params(Declaration):
        say: Annotated[Template | tuple[Template, ...], reads(_lines)]
        priority: Number | None = None
        """The higher, the more urgent (0)."""
        for_: Seconds | None = Field(None, alias="for")
        """How long it is shown (as long as it takes to read)."""
        topic: Key | None = None
        """A name for what it is about, which several nodes may share."""
        every: Seconds | None = None
        """Once it is said, nobody speaks on its topic for this long."""

        @model_validator(mode="after")
        def _topic_has_a_pause(self) -> Self:
            if self.topic is not None and self.every is None:
                raise Mistake("a 'topic' needs 'every'", "add 'every: 30s'", code="missing-key")
            return self

    def update(self) -> Status:
        agent, params, floor = self.context, self.params, self.context.services.floor
        if isinstance(params.say, Template) and len(params.model_fields_set) == 1:
            text, values = params.say.render(agent)
            floor.say(self, Line(text, self._ends(text), written=params.say.written, values=values))
            return SUCCESS
        priority = 0 if params.priority is None else self.value(params.priority)
        topic = spoken(self.value(params.topic)) if params.topic else params.every and self._wording
        if reason := floor.objection(priority, topic):
            note_silence(self, reason)
            return SUCCESS
        template, pool = params.say, None
        if isinstance(template, tuple):
            pool = self._wording
            template = template[floor.next_of(pool, len(template))]
        text, values = template.render(agent)
        reopens = self.seconds_from_now(params.every) if params.every else 0
        line = Line(
            text, self._ends(text), priority, topic, reopens, pool, template.written, values
        )
        floor.offer(self, line)
        return SUCCESS

    @cached_property
    def _wording(self) -> str:
        """Unlike its place in the file, this outlasts an edit elsewhere."""
        lines = self.params.say if isinstance(self.params.say, tuple) else [self.params.say]
        return " / ".join("".join(map(str, line.parts)) for line in lines)

    def _ends(self, text: str) -> int:
        if self.params.for_ is not None:
            return self.seconds_from_now(self.params.for_)
        return self.context.clock.after(_LEAST_SECONDS + len(text) / _LETTERS_READ_A_SECOND)
