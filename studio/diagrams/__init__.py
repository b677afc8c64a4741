"""Draws a tree's outline as text, SVG, dot or Mermaid."""

from .graphs import as_dot, as_mermaid
from .svg import as_svg
from .text import as_text

FORMATS = {"text": as_text, "svg": as_svg, "dot": as_dot, "mermaid": as_mermaid}
