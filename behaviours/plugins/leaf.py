"""Runs a plain py_trees behaviour as a leaf."""

from __future__ import annotations

import contextlib
import inspect
import re
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from py_trees.behaviour import Behaviour

from ...engine.nodes import FAILURE, INVALID, RUNNING, SUCCESS, Node, Status
from ...engine.writes import Write
from ..leaves.leaf import Leaf
from ..party.companion import Companion
from .errors import PluginError, described, short_path, summary, users_frames
from .params import Argument, arguments_of, declaration
from .state import Watch

Result = TypeVar("Result")
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def as_leaf(behaviour: type[Behaviour]) -> type[Node]:
    """The node type for a behaviour's class. Raises `TypeError` if it can't be one."""
    if not (isinstance(behaviour, type) and issubclass(behaviour, Behaviour)):
        raise TypeError(f"a leaf is a subclass of py_trees' Behaviour, not {behaviour!r}")
    if issubclass(behaviour, Node):
        return behaviour
    name = behaviour.__name__
    if inspect.isabstract(behaviour):
        raise TypeError(f"{name} needs an 'update' method")
    if behaviour.tick is not Behaviour.tick:
        raise TypeError(f"{name} has its own 'tick', so it is no leaf; write composites in YAML")
    key = _WORD_BOUNDARY.sub("_", name).lower().strip("_")
    arguments = arguments_of(behaviour, key)
    members = {
        "__doc__": behaviour.__doc__,
        "key": key,
        "Params": declaration(
            key, arguments, "companion" in inspect.signature(behaviour).parameters
        ),
        "behaviour_type": behaviour,
        "arguments": arguments,
        "can_be_saved": isinstance(getattr(behaviour, "running_state", None), tuple | list),
    }
    return type(name, (PluginLeaf,), members)


class PluginLeaf(Leaf):
    """It calls the behaviour's methods itself, as py_trees' `tick` may call `terminate` twice.

    The arguments are read each time the node starts. The behaviour is made on the first start,
    and made anew only when one of them has changed.
    """

    behaviour_type: ClassVar[type[Behaviour]]
    arguments: ClassVar[list[Argument]]

    lasting_state = ("_memory",)
    _behaviour: Behaviour | None = None
    _made_with: dict[str, Any] | None = None
    _watch: Watch | None = None
    _is_entered = False

    def initialise(self) -> None:
        behaviour = self._behaviour_for(self._values())
        self._is_entered = True
        self._call(behaviour.initialise)

    def _behaviour_for(self, values: dict[str, Any]) -> Behaviour:
        if self._behaviour is None or values != self._made_with:
            self.shutdown()
            behaviour = self._behaviour = self._call(self._make, values)
            self._made_with = values
            self._call(behaviour.setup)
            self._watch = Watch(behaviour) if self.can_be_saved else None
        return self._behaviour

    @property
    def _memory(self) -> tuple[Any, ...] | None:
        """The behaviour's arguments and state. Setting this makes the behaviour again."""
        if self._behaviour is None:
            return None
        if self._watch is None:
            return ({}, {})
        return self._made_with, self._watch.state(self.context.services.journal.warn)

    @_memory.setter
    def _memory(self, memory: tuple[Any, ...] | None) -> None:
        if memory is None:
            return
        saved, state = memory
        values = {}
        for argument in self.arguments:
            for given in argument.given(self.params):
                if saved.get(argument.name) is None and not argument.takes_none:
                    return  # it was an entity, which has gone
                values[argument.name] = argument.converted(saved.get(argument.name), given)
        # What its constructor draws or sets has been drawn and set once already.
        draws, variables = self.context.rng.getstate(), dict(self.context.variables)
        behaviour = self._behaviour_for(values)
        self.context.rng.setstate(draws)
        self.context.variables.update(variables)
        assert self._watch is not None
        self._watch.restore(state)
        self._is_entered = self.status is RUNNING
        behaviour.status = self.status

    def go_on(self) -> bool:
        return self._behaviour is not None

    def update(self) -> Status:
        behaviour = self._behaviour
        assert behaviour is not None
        status = self._call(behaviour.update)
        if not any(status is each for each in (SUCCESS, FAILURE, RUNNING)):
            hint = "update must return Status.SUCCESS, Status.FAILURE or Status.RUNNING"
            raise self._abandon(f"returned {status!r} from {self._definition('update')}", hint)
        if status is RUNNING:
            behaviour.status = RUNNING
        elif status is FAILURE:
            message = getattr(behaviour, "feedback_message", "")
            self.reason = str(message or f"{type(behaviour).__name__} failed")
        return status

    def terminate(self, new_status: Status) -> None:
        if self._is_entered and self._behaviour is not None:
            self._is_entered = False
            self._call(self._behaviour.terminate, new_status)
            self._behaviour.status = new_status

    def shutdown(self) -> None:
        if self.status is RUNNING:  # or it has ended, or goes on in a reloaded tree
            self.terminate(INVALID)
        behaviour, self._behaviour = self._behaviour, None
        if behaviour is not None:
            self._call(behaviour.shutdown)

    def _values(self) -> dict[str, Any]:
        values = {}
        for argument in self.arguments:
            for given in argument.given(self.params):
                value = given.evaluate(self.context) if argument.takes_none else self.value(given)
                values[argument.name] = argument.converted(value, given)
        return values

    def _make(self, values: dict[str, Any]) -> Behaviour:
        supplied = {"name": self.name, "companion": Companion(self.context, self)}
        wanted = inspect.signature(self.behaviour_type).parameters
        if any(each.kind is each.VAR_KEYWORD for each in wanted.values()):
            values = {"name": self.name, **values}
        given = {name: value for name, value in supplied.items() if name in wanted}
        return self.behaviour_type(**{**given, **values})

    def _call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        """Run some of the plug-in's code, and let the trace see the variables that it sets."""
        agent = self.context
        before = dict(agent.variables)
        try:
            result = method(*arguments)
        except Exception as error:
            frames = users_frames(error)
            name = "__init__" if method == self._make else method.__name__
            where = described(*frames[-1]) if frames else self._definition(name)
            raise self._abandon(f"raised {summary(error)} at {where}") from error
        if agent.variables.keys() != before.keys():
            changed = ", ".join(sorted(map(repr, agent.variables.keys() ^ before.keys())))
            agent.variables.clear()
            agent.variables.update(before)
            raise self._abandon(
                f"added or removed the variable {changed}", "declare it in the tree"
            )
        for name, value in agent.variables.items():
            if value is not before[name]:
                write = Write(
                    self.spec.index, agent.variables, name, lambda value=value: value, before[name]
                )
                agent.written.append(write)
        return result

    def _abandon(self, what: str, hint: str = "") -> PluginError:
        """The error to raise, once the behaviour has had its `terminate`."""
        with contextlib.suppress(PluginError):
            self.terminate(INVALID)
        self.status = INVALID
        title = self.key if not self.spec.name else f"{self.spec.name} ({self.key})"
        message = f"the leaf '{title}' {what}, on tick {self.context.clock.tick}"
        return PluginError([self.spec.spot.problem("plugin", message, hint)])

    def _definition(self, method: str) -> str:
        name = f"{self.behaviour_type.__name__}.{method}"
        code = getattr(getattr(self.behaviour_type, method, None), "__code__", None)
        return f"{short_path(code.co_filename)}:{code.co_firstlineno} ({name})" if code else name
