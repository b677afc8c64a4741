from __future__ import annotations

from ...engine.expressions import Speech
from ...engine.nodes import SUCCESS, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration
from .leaf import Leaf

_LEAST_SECONDS = 2
_LETTERS_READ_A_SECOND = 20


class Say(Leaf):
    """Shows a speech bubble, and succeeds. Each `{expression}` is replaced by its value.

    ```yaml
    say: I am {me.name}, and it has been {round(time)} seconds.
    ```
    """

    key = "say"
    outlook = CERTAIN

    class Params(Declaration):
        say: Speech

    def update(self) -> Status:
        agent = self.context
        text = self.params.say.render(agent)
        if text != agent.speech or agent.clock.tick >= agent.speech_ends:
            agent.note("say", self, text=text)
        agent.speech = text
        agent.speech_ends = agent.clock.after(_LEAST_SECONDS + len(text) / _LETTERS_READ_A_SECOND)
        return SUCCESS
