"""The one fast path. Most of a tree does on most ticks just what it did on the tick before.

When a branch has done so once, and each node in it can say what that depended on (`repeats_if`),
a run through those tests stands in for the branch's `step`. While they hold, every node is as it
should be already. When one does not, the shortcut takes itself away and the nodes tick as usual.
So a shortcut never changes what happens, or what a trace says.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from types import MethodType
from typing import TYPE_CHECKING, Any, NamedTuple

from py_trees.common import Status

from .expressions import Fault

if TYPE_CHECKING:
    from .nodes.node import Node

_MOST_PATTERNS = 128
_Pattern = tuple[object, ...]
_Step = Callable[[], Status]
_RUNNING, _INVALID = Status.RUNNING, Status.INVALID
# A byte for each way that a node can stand: by its status, its `held`, and whether it has no plan.
_numbers = itertools.count()
_LOOKS = {
    id(status): {held: (next(_numbers), next(_numbers)) for held in (None, False, True)}
    for status in Status
}

# A test, with what it must find. One may be run twice in a tick, so a second run must change
# nothing.
Proviso = tuple[Callable[[], object], bool]
Provisos = list[Proviso] | None


class _Branch(NamedTuple):
    """`tests` are in the order of ticking, and `path` as `visited` has it. `results` are
    what the guards that it tests have found."""

    tests: list[Proviso]
    path: list[Node]
    results: dict[Node, bool]


class Shortcuts:
    """Those of one companion's nodes. A tree goes round a few patterns, so each is kept."""

    def __init__(self, is_on: bool = True) -> None:
        self.is_on = is_on
        # How each root was last ticked.
        self.last: dict[Node, _Pattern] = {}
        self._known: dict[_Pattern, list[tuple[Node, _Step]]] = {}

    def review(self, visited: list[Node]) -> None:
        """Call when a root, the last of these, has been ticked with no shortcut of its own."""
        looks = [_LOOKS[id(each.status)][each.held][each.plan is None] for each in visited]
        pattern = (bytes(looks), *visited)
        steps, root = self._known.get(pattern), visited[-1]
        if steps is None and self.last.get(root) == pattern and self.is_on:
            if len(self._known) >= _MOST_PATTERNS:
                self._known.clear()
            steps = self._known[pattern] = []
            _offer(root, _steady(root, set(visited), steps), steps)
        self.last[root] = pattern
        for node, step in steps or ():
            node.step, node.has_shortcut = step, True


def _steady(
    node: Node, visited: set[Node], steps: list[tuple[Node, _Step]] | None
) -> _Branch | None:
    """None unless the whole branch is steady. Shortcuts for its parts are added to `steps`."""
    steps = steps if node.plan is None else None  # a shortcut starts with no plan
    children = [child for child in node.children if child in visited]
    branches = [_steady(child, visited, steps) for child in children]
    provisos = node.repeats_if() if node.status is not _INVALID and all(branches) else None
    if provisos is None:
        for child, branch in zip(children, branches, strict=True):
            _offer(child, branch if branch and len(branch.path) > 1 else None, steps)
        return None
    results = {node: node.held} if provisos and node.held is not None else {}
    whole = _Branch(list(provisos), [], results)
    if children and node.plan is not None and node.status is _RUNNING:
        whole.tests.insert(0, (MethodType(_hand_on_plan, node), False))
    for branch in filter(None, branches):
        whole.tests.extend(branch.tests)
        whole.path.extend(branch.path)
        whole.results.update(branch.results)
    whole.path.append(node)
    return whole


def _hand_on_plan(node: Node) -> None:
    node.context.plan = node.plan


def _offer(node: Node, branch: _Branch | None, steps: list[tuple[Node, _Step]] | None) -> None:
    if branch is None or steps is None:
        return
    context, status, tests, path = node.context, node.status, branch.tests, branch.path
    visit, notebook = context.visited.extend, context.notebook
    results = branch.results.items()

    def step() -> Status:
        incoming, work = context.plan, context.work
        if incoming is None:
            try:
                for test, expected in tests:
                    if (not test()) is expected:
                        break
                else:
                    context.plan = None
                    if notebook is not None and not results <= notebook.witnessed.items():
                        _witness(context, results)
                    visit(path)
                    return status
            except Fault:
                pass  # the usual tick meets it too, and reports it
        context.plan, context.work = incoming, work
        node.drop_shortcuts()
        return node.step()

    steps.append((node, step))


def _witness(context: Any, results: Iterable[tuple[Any, bool]]) -> None:
    """The trace wants fresh values from a guard, which must see the plan that it is handed."""
    witnessed = context.notebook.witnessed
    for guard, result in results:
        if witnessed.get(guard) is not result:
            above = guard.parent
            while getattr(above, "context", None) is context and context.plan is None:
                context.plan, above = above.plan if above.status is _RUNNING else None, above.parent
            guard.witness(result)
            context.plan = None
