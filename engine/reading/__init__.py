"""Reads the YAML files that designers write, keeping the place of every value."""

from .converting import read_document
from .declaration import Declaration, Holds, Word
from .document import Document, Entries, Items, Scalar
from .mistakes import Mistake
from .problems import LoadError, Problem, Report, Source, Spot
from .validation import read_declared, validate
from .words import did_you_mean, fold, printable
