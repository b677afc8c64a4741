"""The `orders` section, and `order.NAME` in expressions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from ...engine.contract import Game
from ...engine.contract.facts import NUMBER, PLACE, Type
from ...engine.expressions import Member, Scope, Term
from ...engine.expressions.names import choose_member
from ...engine.reading import Declaration, Document, Report, Scalar, Word, validate

# What Pardner's window keeps for itself. It gives up H, since F1 shows the help too.
WINDOW_KEYS = "bjklmnopy"


class WrittenOrder(Declaration):
    """Something that the player can tell a companion to do. The tree reads `order.name`,
    `order.place` and `order.age`, which are absent while there is none.

    ```yaml
    orders:
      hold: {key: h, at: place, reply: Holding.}
    tree:
      while: order.name == hold
      sequence: [wait: 20, order_done]
    ```
    """

    key: str = ""
    """The letter or digit that gives it."""
    at: Annotated[Literal["place"], Word] | None = None
    """With `place`, the player says where."""
    label: str = ""
    """What the menu calls it (its name)."""
    reply: str = "OK."
    """What a companion says as it hears it."""
    note: str = ""


@dataclass(frozen=True)
class Order:
    """An order that a tree declares, as a menu shows it. `key` is a letter, a digit or empty."""

    name: str
    key: str
    needs_place: bool
    label: str
    reply: str


def key_owner(key: str, game: Game) -> str | None:
    """What has a letter or a digit already, if anything does."""
    if key in game.keys:
        return game.name
    return "the window" if game.playable and key in WINDOW_KEYS else None


def _member(member: Member) -> Term:
    names = Type("text", choices=tuple(member.scope.sections["orders"]))
    types = {"name": names, "place": PLACE, "age": NUMBER}
    name = choose_member("order", member.name, types)
    member.scope.used.update(("order", each) for each in names.choices)
    return Term(f"getattr(c.order, {name!r}, None)", types[name])


class OrdersSection:
    """What the player can tell a companion to do."""

    key = "orders"
    entry: Any = WrittenOrder
    noun = "an order"

    def announce(self, entries: Mapping[Scalar, Document], scope: Scope) -> None:
        if entries:
            scope.namespaces["order"] = _member

    def read(self, name: Scalar, entry: Document, scope: Scope, report: Report) -> Order | None:
        written = validate(WrittenOrder, entry, report, scope)
        if written is None:
            return None
        key = written.key.lower()
        others = [each for each in scope.sections["orders"].values() if each and each.key == key]
        if key and not (len(key) == 1 and key.isascii() and key.isalnum()):
            report.error(
                entry.spot, "range", f"'{written.key}' is not one letter or digit", "write 'key: h'"
            )
        elif key and others:
            message = f"the order '{others[0].name}' has the key '{key}' already"
            report.error(entry.spot, "repeated-key", message, "choose another")
        elif key and (owner := key_owner(key, scope.game)):
            message = (
                f"{owner} uses the key '{key}', so it gives '{name}' only in the menu of orders"
            )
            free = [each for each in ascii_lowercase if not key_owner(each, scope.game)]
            scope.warn(entry.spot, "key-taken", message, f"the free letters are {' '.join(free)}")
        label = str(written.label) or name.replace("_", " ").capitalize()
        return Order(str(name), key, written.at is not None, label, str(written.reply))
