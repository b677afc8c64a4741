"""YAML as text, lists and mappings that know where they stand.

No scalar is given a type here: the field that receives it decides, so `say: no` stays text.
"""

from __future__ import annotations

from .problems import Spot
from .words import fold


class Scalar(str):
    """`quoted` is true for quotes only; `block` for text under `|` or `>`.

    `mangled` marks one that YAML has changed. That has been reported, so it need not be checked.
    """

    spot: Spot
    quoted: bool = False
    block: bool = False
    mangled: bool = False

    @classmethod
    def at(cls, spot: Spot, text: str, style: str | None = None) -> Scalar:
        scalar = cls(text)
        scalar.spot = spot
        if style:
            scalar.quoted, scalar.block = style in "'\"", style in "|>"
        return scalar

    @property
    def blank(self) -> bool:
        """Nothing was written, as after a bare `key:`."""
        return not self.quoted and self.strip() in ("", "~", "null")


class Items(list["Document"]):
    spot: Spot


class Entries(dict[Scalar, "Document"]):
    """`flow` is true for a mapping in braces."""

    spot: Spot
    flow: bool = False

    @classmethod
    def at(cls, spot: Spot, entries: dict[Scalar, Document] | None = None) -> Entries:
        mapping = cls(entries or {})
        mapping.spot = spot
        return mapping


Document = Scalar | Items | Entries


def as_text(written: Document) -> str:
    """On one line, much as it was written."""
    if isinstance(written, Items):
        return f"[{', '.join(map(as_text, written))}]"
    if isinstance(written, Entries):
        return f"{{{', '.join([f'{key}: {as_text(value)}' for key, value in written.items()])}}}"
    return " ".join(written.split())


def is_blank(written: Document) -> bool:
    return isinstance(written, Scalar) and written.blank


def as_list(written: Document | None) -> list[Document]:
    """Where a list is expected, one value will do, and so will none."""
    if written is None or is_blank(written):
        return []
    return list(written) if isinstance(written, Items) else [written]


def folded(written: Document) -> dict[str, Document]:
    """A mapping's values by their folded keys. Anything else has no keys."""
    entries = written.items() if isinstance(written, Entries) else ()
    return {fold(key): value for key, value in entries}
