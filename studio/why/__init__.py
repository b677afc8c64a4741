"""Says why a companion did what it did, and why a node did not run, from a trace alone.

All wording is done here, as pieces that change only when the trace does. `Biography` puts them
together for one tick, and the viewer's `explain.js` does the same in the page.
"""

from .explanation import Explanation
from .story import Story
