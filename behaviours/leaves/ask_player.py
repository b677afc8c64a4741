from __future__ import annotations

from dataclasses import replace

from pydantic import Field

from ...engine.expressions import Expression, Seconds
from ...engine.nodes import RUNNING, SUCCESS, Status
from ...engine.reading import Declaration
from ..party.requests import Request, RequestNote
from ..sections.fields import ActionNames
from .leaf import Leaf


class AskPlayer(Leaf):
    """Asks the player about the plan. It fails on Not now or Never.

    It succeeds on Yes or when `patience` runs out; and at once for an action in `except`, or if
    the player has gone or accepts everything. Then `plan.answer` is `yes`, `silence` (which it is
    too if the player has gone) or `accept_all`. For an action in `except` it is absent.

    ```yaml
    game: towers
    tree:
      sequence:
        - propose: build_tower
        - ask_player:
          patience: 3s
          except: [mine]
        - perform
    ```
    """

    key = "ask_player"
    needs_plan = True
    running_state = ("_request",)
    _request: Request | None = None

    class Params(Declaration):
        patience: Seconds = Expression.of(5)
        """Seconds to wait for an answer before going ahead."""
        except_: ActionNames = Field((), alias="except")
        """Actions that need no asking."""

    def initialise(self) -> None:
        self.plan = self.incoming_plan()

    def update(self) -> Status:
        agent, plan, request = self.context, self.plan, self._request
        assert plan is not None
        requests = agent.services.requests
        # An answer to another companion's request can ban this plan too.
        if reason := requests.objection(plan.action, plan.place):
            return self.fail(reason)
        if plan.action in self.params.except_:
            return SUCCESS
        if request is not None and request.answer == "yes":
            return self.hand_on(replace(plan, answer="yes"))
        if requests.accept_all or requests.player_gone:
            answer = "accept_all" if requests.accept_all else "silence"
            return self.hand_on(replace(plan, answer=answer))
        if request is None:
            deadline = self.seconds_from_now(self.params.patience)
            self._request = request = requests.ask(self, plan, deadline)
        if request.answer is not None:
            return self.fail("the player refused")
        is_silence = agent.clock.tick >= request.deadline
        return self.hand_on(replace(plan, answer="silence")) if is_silence else RUNNING

    def go_on(self) -> bool:
        if self.plan is None:
            self._request = None
        elif self._request is not None:
            self.context.services.requests.ask_again(self._request)
        return self.plan is not None

    def recap(self) -> None:
        if (request := self._request) is not None:
            self.context.note(RequestNote(request.id, request.action, request.place, True), self)

    def terminate(self, new_status: Status) -> None:
        if self._request is not None:
            self.context.services.requests.withdraw(self._request)
        self._request = self.plan = None
