"""Plots and differences as parts of a report's page."""

from __future__ import annotations

from matplotlib.figure import Figure

from . import figures, plots
from .markup import Html, tag
from .results import Difference


def picture(figure: Figure, description: str) -> Html:
    return tag("img", src=plots.data_address(figure), alt=description)


def coloured(found: Difference | None, sign: int, text: str = "") -> Html:
    """The difference, or `text` in its colour. `sign` is 1 if more is better, and -1 if less."""
    interval = figures.estimate(found)
    return tag("span", text or interval, class_=figures.tone(found, sign), title=interval)
