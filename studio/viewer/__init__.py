"""The trace viewer: one HTML file, made of the modules in web/ and a trace's data."""

from .export import OBJECTS_BETWEEN_COLLECTIONS, export
from .page import edition, page
