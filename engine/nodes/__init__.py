"""The base of every node, and the composites."""

from .guard import Guard
from .node import FAILURE, INVALID, RUNNING, SUCCESS, Node, Status
from .parallel import Parallel
from .pursue import Pursue
from .random_selector import RandomSelector
from .selector import Selector
from .sequence import Sequence
from .spec import NodeSpec
from .states import States
from .subtree import Subtree
from .utility import Utility

COMPOSITES = (Selector, Sequence, Parallel, Utility, RandomSelector, States, Pursue, Subtree)
