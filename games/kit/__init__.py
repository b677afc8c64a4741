"""What the games share: levels, grids, paths, the match loop and the window."""

import os

# pygame greets on standard output as it loads, which would spoil a command's results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
