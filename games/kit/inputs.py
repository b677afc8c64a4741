"""The inputs that are addressed to the companions rather than to the world."""

from __future__ import annotations

from collections.abc import Callable

from ...behaviours import Party
from ...behaviours.party.party import runtime_of
from ...behaviours.party.reloading import files_of, version_of
from ...engine.contract import Input
from ...engine.tree import Tree

# Any bytes survive this as text, so a file in UTF-16 is stored as exactly as one in UTF-8.
_CODEC = ("utf-8", "surrogateescape")


def reload_input(tree: Tree) -> Input:
    """It carries the files themselves, so a replay or a rewind needs nothing from the disk."""
    files = {name: data.decode(*_CODEC) for name, data in files_of(tree).items()}
    return {"kind": "reload", "tree": tree.name, "files": files, "keeps_running": True}


def _reload(party: Party, given: Input) -> None:
    files = {name: text.encode(*_CODEC) for name, text in given["files"].items()}
    runtime = runtime_of(party)
    runtime.reload(
        version_of(runtime.trees[given["tree"]], files), bool(given.get("keeps_running"))
    )


def _order(party: Party, given: Input) -> None:
    """A replay on another tree may lack the order or the companion, or want a place."""
    is_there = given.get("to") in (None, *(each.name for each in party.companions))
    orders = (each.name for each in party.orders if given.get("at") or not each.needs_place)
    if is_there and given["order"] in (None, *orders):
        party.order(given["order"], given.get("to"), given.get("at"))


def _correct(party: Party, given: Input) -> None:
    if given["companion"] in (each.name for each in party.companions):
        party.correct(given["companion"])


def _independence(party: Party, given: Input) -> None:
    """A replay on another tree may lack the variable."""
    if party.independence is not None:
        party.independence = given["value"]


FOR_PARTY: dict[str, Callable[[Party, Input], None]] = {
    "answer": lambda party, given: party.answer(given["request"], given["answer"]),
    "accept_all": lambda party, given: setattr(party, "accept_all", given["on"]),
    "wait_a_bit": lambda party, given: party.wait_a_bit(),
    "lift": lambda party, given: party.lift(given["action"]),
    "teach": lambda party, given: party.teach(**{k: v for k, v in given.items() if k != "kind"}),
    "companion_order": _order,
    "forget": lambda party, given: party.forget(given["demonstrations"]),
    "correct": _correct,
    "never": lambda party, given: party.never(given["action"]),
    "forget_correction": lambda party, given: party.forget_correction(given["id"]),
    "independence": _independence,
    "reload": _reload,
}


def hear_at_once(party: Party, given: Input) -> None:
    """When a match is over, no tick is left to take an input, but the profile should have it."""
    FOR_PARTY[given["kind"]](party, given)
    runtime_of(party).hear_player()
