"""Finds the entities that nodes and variables hold, which a tape must go on reading after they have
left the facts."""

from __future__ import annotations

import functools
from collections import deque
from collections.abc import Iterable, Iterator, Set
from typing import Any

from ...engine.contract import Place
from ...engine.nodes import Node
from ...engine.saving.schema import ATOMS, declared

# Where a plan, a job, an event and the like keep an entity.
_HOLDERS = ("target", "intent", "plan", "params", "fields")
_EMPTY = ATOMS | {Place}


def held(classes: Set[type], owners: Iterable[Any], *variables: Any) -> Iterator[Any]:
    """Those of these `classes`, in the state that `owners` declare and in `variables`."""
    waiting = [vars(owner).get(name) for owner in owners for name in _state(type(owner))]
    waiting += variables
    # By id, as every node of a branch holds the same plan.
    while found := {id(each): each for each in waiting if type(each) not in _EMPTY}:
        waiting = []
        for value in found.values():
            if (kind := type(value)) in classes:
                yield value
            elif kind in (list, tuple, deque, dict):
                waiting += value.values() if kind is dict else value
            elif _may_hold(kind):
                waiting += [getattr(value, name, None) for name in _HOLDERS]


@functools.cache
def _state(kind: type) -> tuple[str, ...]:
    return declared(kind) + declared(kind, "lasting_state")


@functools.cache
def _may_hold(kind: type) -> bool:
    return not issubclass(kind, Node)
