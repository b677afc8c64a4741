"""The keys that any node may carry. Each wraps the node in a py_trees decorator."""

from .at_most import AtMost
from .conditions import If, Until, While
from .finally_ import Finally
from .for_each import ForEach
from .loops import Repeat, Retry
from .modifier import Modifier
from .result import Result
from .resume import Resume
from .timers import Cooldown, Timeout

# Outermost first.
MODIFIERS: tuple[type[Modifier], ...] = (
    Result,
    If,
    While,
    Until,
    Cooldown,
    AtMost,
    Timeout,
    Resume,
    Repeat,
    ForEach,
    Retry,
    Finally,
)
