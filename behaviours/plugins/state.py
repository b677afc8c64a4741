"""The running state of a plug-in's behaviour, and finding any that it has not declared."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any

from py_trees.behaviour import Behaviour

from ...engine.contract.facts import as_word
from ...engine.saving import SaveError, put_back, state_of

_PY_TREES_OWN = ("status", "feedback_message", "iterator")
_CONTAINERS = (list, dict, set, deque)


class Watch:
    """It keeps what a behaviour held when it had just been set up."""

    def __init__(self, behaviour: Behaviour) -> None:
        self._behaviour = behaviour
        self._at_first = {
            name: copy.copy(value) if isinstance(value, _CONTAINERS) else value
            for name, value in vars(behaviour).items()
        }

    def state(self, warn: Callable[[str], None]) -> dict[str, Any]:
        owner, state = type(self._behaviour).__name__, state_of(self._behaviour)
        for name, value in vars(self._behaviour).items():
            if name not in state and name not in _PY_TREES_OWN and self._has_changed(name, value):
                warn(f"{owner} changes '{name}', which its running_state does not list")
        for name, value in state.items():
            if isinstance(value, Enum) and type(self._first(name)) is not type(value):
                hint = f"give it a {type(value).__name__} in __init__, to show which class it is of"
                raise SaveError(f"{owner}.{name} can't be saved", hint)
        return state

    def restore(self, state: Mapping[str, Any]) -> None:
        """An `Enum`'s member was saved as its word."""
        members = {
            name: member
            for name, value in state.items()
            if isinstance(first := self._first(name), Enum)
            for member in type(first)
            if as_word(member) == value
        }
        put_back(self._behaviour, {**state, **members})

    def _first(self, name: str) -> Any:
        return self._at_first.get(name, getattr(type(self._behaviour), name, None))

    def _has_changed(self, name: str, value: Any) -> bool:
        first = self._at_first.get(name, ...)
        is_plain = isinstance(value, (int, float, str, tuple, *_CONTAINERS))
        try:
            return value is not first and not (is_plain and value == first)
        except ValueError:  # it holds arrays
            return True
