"""The one fast path. Most of a tree does on most ticks just what it did on the tick before.

When a branch has done so once, and each node in it can say what that depended on (`repeats_if`),
those tests are compiled into one function, which stands in for the branch's `step`. While they
hold, every node is as it should be already. When one does not, the function takes itself away and
the nodes tick as usual. So a shortcut never changes what happens, or what a trace says.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from py_trees.common import Status

from .expressions import Expression
from .expressions.runtime import HELPERS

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
# Any error is left for the usual tick to meet and report.
_FUNCTION = """
def make(c, branch, status, path, results, {names}):
    visit, notebook = c.visited.extend, c.notebook
    def step():
        incoming, work = c.plan, c.work
        try:
            holds = incoming is None{tests}
        except Exception:
            holds = False
        if holds:
            c.plan = None
            if notebook is not None and not results <= notebook.witnessed.items():
                witness(c, results)
            visit(path)
            return status
        c.plan, c.work = incoming, work
        branch.drop_shortcuts()
        return branch.step()
    return step
"""


class Proviso(NamedTuple):
    """Python source over the context `c` and the node `$`, with the functions that it calls. It
    may be run twice in a tick, so a second run must change nothing."""

    code: str
    calls: Mapping[str, Callable[[Any], Any]] = {}

    @classmethod
    def that(cls, test: Expression, is_true: bool, form: str = "{}") -> Provisos:
        """None if it draws a random number."""
        code = form.format(f"({test.term.code})".replace("$", "\\x24"))
        return None if test.is_random else [cls(code if is_true else f"not ({code})", test.calls)]


Provisos = list[Proviso] | None


class _Branch(NamedTuple):
    """`tests` are in the order of ticking, and `path` as `visited` has it."""

    tests: list[tuple[Node, list[Proviso]]]
    path: list[Node]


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
    if children and node.plan is not None and node.status is _RUNNING:
        provisos = [Proviso("not setattr(c, 'plan', $.plan)"), *provisos]
    whole = _Branch([(node, provisos)] if provisos else [], [])
    for branch in filter(None, branches):
        whole.tests.extend(branch.tests)
        whole.path.extend(branch.path)
    whole.path.append(node)
    return whole


def _offer(node: Node, branch: _Branch | None, steps: list[tuple[Node, _Step]] | None) -> None:
    if branch is None or steps is None:
        return
    tests, calls = [], {}
    for at, (_, provisos) in enumerate(branch.tests):
        for code, called in provisos:
            tests.append(code.replace("$", f"n{at}"))
            calls.update(called)
    nodes = [each for each, _ in branch.tests]
    results = {each: each.held for each in nodes if each.held is not None}
    make = _compiled(tuple(tests), len(nodes), tuple(calls.items()))
    steps.append(
        (node, make(node.context, node, node.status, branch.path, results.items(), *nodes))
    )


@functools.lru_cache(maxsize=1024)
def _compiled(tests: tuple[str, ...], nodes: int, calls: tuple[Any, ...]) -> Callable[..., Any]:
    source = _FUNCTION.format(
        names=", ".join(f"n{at}" for at in range(nodes)),
        tests="".join(f" and ({test})" for test in tests),
    )
    builtins = {**HELPERS, "Exception": Exception, "setattr": setattr, "witness": _witness}
    names: dict[str, Any] = {"__builtins__": builtins, **dict(calls)}
    exec(compile(source, "<shortcut>", "exec"), names)
    return names["make"]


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
