"""Names and numbers as a player reads them."""

import math
from collections import Counter
from collections.abc import Mapping


def spoken(name: str) -> str:
    return name.replace("_", " ")


def heading(name: str) -> str:
    return spoken(name[:1].upper() + name[1:])


def tally(counts: Mapping[str, int], most: int) -> str:
    commonest = Counter(counts).most_common(most)
    return ", ".join(f"{spoken(name)} ×{count}" for name, count in commonest) or "nothing"


def minutes(seconds: float) -> str:
    whole = max(int(seconds), 0)
    return f"{whole // 60}:{whole % 60:02}"


def knocked_out(seconds: float) -> str:
    return f"knocked out for {math.ceil(seconds)} s"
