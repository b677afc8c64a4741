"""How far each of a companion's nodes has got, by path, so that it can go on in another build of
the tree: after a load, or a reload."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..modifiers import MODIFIERS, Modifier
from ..nodes import FAILURE, INVALID, RUNNING, SUCCESS, Node, NodeSpec
from ..saving import put_back, record, state_of
from ..saving.schema import declared
from .spec import Tree

# A path, and a modifier's key or else nothing.
Address = tuple[str, str]
_LASTING = "lasting_state"
_STATUSES = {each.name: each for each in (RUNNING, SUCCESS, FAILURE, INVALID)}
_WITH_STATE = {each.key for each in MODIFIERS if declared(each) != declared(Node)}


@record
class Progress(NamedTuple):
    """`version` is how the node was written, or None if its state could not be saved."""

    version: str | None
    status: str
    running: Mapping[str, Any]
    lasting: Mapping[str, Any]


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Parents first."""
    waiting = list(nodes)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def address(node: Node) -> Address:
    return node.spec.path, node.key if isinstance(node, Modifier) else ""


def progress_of(roots: Iterable[Node]) -> dict[Address, Progress]:
    """Nodes that are as they were built are left out."""
    found = {}
    for node in walk(roots):
        is_running, lasting = node.status is RUNNING, state_of(node, _LASTING)
        is_in_use = isinstance(node.parent, Node) and node.parent.status is RUNNING
        if is_running or any(lasting.values()) or (is_in_use and node.status is not INVALID):
            where = address(node)
            version = _version(node.spec, where[1]) if node.can_be_saved else None
            running = state_of(node) if is_running else {}
            found[where] = Progress(version, node.status.name, running, lasting)
    return found


def stop_what_is_not_in(tree: Tree, roots: Iterable[Node]) -> None:
    """Interrupt the nodes that could not go on in `tree`, while they can still clean up."""
    versions = {
        (spec.path, key): _version(spec, key)
        for root in tree.roots
        for spec in root.enabled()
        for key in ("", *spec.modifiers)
    }
    for node in walk(roots):
        if node.status is RUNNING:
            where = address(node)
            if not node.can_be_saved or versions.get(where) != _version(node.spec, where[1]):
                node.interrupt(None)


def take_up(roots: Iterable[Node], progress: Mapping[Address, Progress]) -> dict[Address, str]:
    """Put newly built nodes where others had got to. Gives what was dropped, and why."""
    nodes = {address(node): node for node in walk(roots)}
    dropped, restored = {}, []
    for where, (version, status, running, lasting) in progress.items():
        node = nodes.get(where)
        if node is not None and version == _version(node.spec, where[1]):
            node.status = _STATUSES[status]
            put_back(node, lasting, _LASTING)
            put_back(node, running)
            restored.append(node)
        elif status == RUNNING.name or any(lasting.values()):
            changed = "has changed" if version else "declares no running_state"
            dropped[where] = f"{changed}, so it starts again" if node else "is gone"
    for node in reversed(restored):
        if not node.go_on() and node.status is RUNNING:
            node.status = INVALID
            dropped[address(node)] = "has lost its place, so it starts again"
    for node in nodes.values():
        for child in node.children if node.status is not RUNNING else ():
            if child.status is RUNNING:
                child.interrupt(None)
                dropped[address(child)] = "is under a node that starts again"
    return dropped


def _version(spec: NodeSpec, modifier: str) -> str:
    """What an edit must leave alone, for the node's state still to mean the same."""
    if modifier:
        return f"{modifier}: {spec.written[modifier]}" if modifier in _WITH_STATE else modifier
    others = {"enabled", *spec.modifiers, *(type(spec.role).model_fields if spec.role else ())}
    others |= {"resume"} if spec.children else set()  # it is no modifier while it is false
    own = sorted(f"{key}: {text}" for key, text in spec.written.items() if key not in others)
    return ", ".join([spec.label, *own, *(each.target.name for each in spec.opening)])
