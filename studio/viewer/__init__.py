"""The trace viewer: one HTML file, made of the modules in web/ and a trace's data."""

from .export import export
from .page import edition, page
