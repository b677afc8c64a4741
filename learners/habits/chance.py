"""Tells a habit from a coincidence."""

from math import lgamma, log

# Beyond the number of statements tried. At most 1 log of pure noise in 30 then gives one.
MARGIN = log(30)


def surprise(agree: int, support: int, everywhere: int, rows: int) -> float:
    """How unlikely it is, in nats, that `support` of the `rows`, drawn blindly, would hold `agree`
    or more of an action that the rows have `everywhere` times. This is Fisher's exact test.
    """
    if agree * rows <= support * everywhere:
        return 0.0
    exactly = _ways(everywhere, agree) + _ways(rows - everywhere, support - agree)
    others = rows - everywhere - support + agree
    # Each further count is less likely than the one before, by this ratio or a smaller one.
    ratio = (everywhere - agree) * (support - agree) / ((agree + 1) * (others + 1))
    return _ways(rows, support) - exactly + log(1 - ratio)


def _ways(among: int, chosen: int) -> float:
    return lgamma(among + 1) - lgamma(chosen + 1) - lgamma(among - chosen + 1)
