"""From a tree file to a checked `Tree`, and from that to py_trees behaviours."""

from .build import build
from .files import Library
from .loading import read_tree
from .spec import EventRule, Tree
from .vocabulary import SANDBOX, Vocabulary
