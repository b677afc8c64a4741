"""Shows the changes that were set aside, and carries out the user's choice for each."""

from __future__ import annotations

import difflib
import functools
from typing import Any, Literal

from ..splicing import Refused
from .drafts import Drafts
from .keeping import Offer
from .merging import merged

Choice = Literal["use", "leave", "discard"]


def shown(drafts: Drafts, offer: Offer) -> dict[str, Any]:
    name, lines = drafts.named(offer.path), [f"+{each}" for each in offer.text.split("\n")]
    if offer.base is not None:
        lines = _difference(offer.base, offer.text)
        if offer.is_open and not drafts.why_locked(name):
            # A question is put in terms of what the file holds now.
            now = drafts.text(name)
            lines = _difference(now, merged(offer.base, offer.text, now).text) or lines
    return {
        "id": offer.id,
        "file": name,
        "reason": offer.reason,
        "isOpen": offer.is_open,
        "canUse": offer.base is not None,
        "lines": lines,
    }


@functools.lru_cache(maxsize=64)
def _difference(base: str, text: str) -> list[str]:
    """Each line that would go or come, after its sign, between the lines that stay."""
    lines = difflib.unified_diff(base.split("\n"), text.split("\n"), lineterm="", n=1)
    return [" ⋯" if line.startswith("@@") else line for line in list(lines)[3:]]


def settle(drafts: Drafts, id_: str, choice: Choice) -> None:
    """What an offer replaces goes on offer in its turn."""
    offer = next((each for each in drafts.offers if each.id == id_), None)
    if offer is None:
        raise Refused("that has been settled in another window")
    if choice != "use" or offer.base is None:
        closed = offer.model_copy(update={"is_open": False})
        drafts.change({}, [offer], [] if choice == "discard" else [closed])
        return
    drafts.open([name := drafts.named(offer.path)])
    now = drafts.text(name)
    text = merged(offer.base, offer.text, now).text
    is_loss = any(line.startswith("-") for line in _difference(now, text))
    loser = Offer(path=offer.path, base=text, text=now, reason="You chose another version.")
    drafts.change({name: text}, [offer], [loser] * is_loss)
