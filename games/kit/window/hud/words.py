"""Names and numbers as a player reads them."""

from __future__ import annotations


def spoken(name: str) -> str:
    return name.replace("_", " ")


def heading(name: str) -> str:
    return spoken(name[:1].upper() + name[1:])


def minutes(seconds: float) -> str:
    whole = max(int(seconds), 0)
    return f"{whole // 60}:{whole % 60:02}"
