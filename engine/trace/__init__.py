"""The trace: one SQLite file that holds a run. See docs/reference/traces.md."""

from .format import TraceError
from .reader import Step, Trace
from .ticks import TickRecorder
from .writer import TraceWriter
